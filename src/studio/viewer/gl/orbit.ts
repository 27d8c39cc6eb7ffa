import { PerspectiveCamera, type Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { mix, smoothStep } from '../../../geometry/scalar.ts';
import { lerp } from '../../../geometry/vector.ts';
import type { Camera } from '../../../geometry/camera.ts';
import { mirrored } from './screen.ts';

const FLIGHT_MILLISECONDS = 600;
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 0.25, '=': 0.25, '-': -0.33 };

/** Lets the mouse, fingers and keys move a camera round what it looks at. */
export class Orbit {
  readonly #camera = new PerspectiveCamera();
  readonly #controls: OrbitControls;
  readonly #listening = new AbortController();
  readonly #onMove: (camera: Camera) => void;
  #flight = 0;

  constructor(host: HTMLElement, onMove: (camera: Camera) => void) {
    this.#onMove = onMove;
    this.#controls = new OrbitControls(this.#camera, host);
    Object.assign(this.#controls, { zoomToCursor: true, zoomSpeed: 2, keyPanSpeed: 30, keyRotateSpeed: 20 });
    this.#controls.listenToKeyEvents(host);
    this.#controls.addEventListener('change', () => onMove(this.camera));
    this.#controls.addEventListener('start', () => cancelAnimationFrame(this.#flight));
    host.addEventListener('keydown', (event) => this.#zoomBy(event), { signal: this.#listening.signal });
  }

  get camera(): Camera {
    const inGameFrame = (point: Vector3) => mirrored(point.toArray());
    return {
      position: inGameFrame(this.#camera.position),
      target: inGameFrame(this.#controls.target),
      fieldOfViewDegrees: this.#camera.fov,
    };
  }

  /** Over land, panning slides along the ground. */
  set isOverLand(isOverLand: boolean) {
    this.#controls.screenSpacePanning = !isOverLand;
    this.#controls.zoomToCursor = isOverLand;
    this.#controls.maxPolarAngle = isOverLand ? 0.499 * Math.PI : Math.PI;
  }

  jumpTo({ position, target, fieldOfViewDegrees = 45 }: Camera): void {
    cancelAnimationFrame(this.#flight);
    this.#camera.position.set(...mirrored(position));
    this.#camera.fov = fieldOfViewDegrees;
    this.#camera.updateProjectionMatrix();
    this.#controls.target.set(...mirrored(target));
    this.#controls.update();
    this.#onMove(this.camera);
  }

  flyTo(to: Camera): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return this.jumpTo(to);
    const [from, start] = [this.camera, performance.now()];
    const step = () => {
      const share = smoothStep(0, FLIGHT_MILLISECONDS, performance.now() - start);
      this.jumpTo({
        position: lerp(from.position, to.position, share),
        target: lerp(from.target, to.target, share),
        fieldOfViewDegrees: mix(from.fieldOfViewDegrees ?? 45, to.fieldOfViewDegrees ?? 45, share),
      });
      if (share < 1) this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  dispose(): void {
    cancelAnimationFrame(this.#flight);
    this.#listening.abort();
    this.#controls.dispose();
  }

  #zoomBy({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    const share = ZOOM_KEYS[key];
    const { camera } = this;
    if (share && !ctrlKey && !metaKey)
      this.jumpTo({ ...camera, position: lerp(camera.position, camera.target, share) });
  }
}
