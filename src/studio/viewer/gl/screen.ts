import {
  Color,
  Group,
  LinearSRGBColorSpace,
  NoBlending,
  NormalBlending,
  PerspectiveCamera,
  Scene,
  WebGLRenderTarget,
  WebGLRenderer,
} from 'three';
import { CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { PaddockError } from '../../../base/error.ts';
import { type Viewpoint, isBillboard, reachedMeshes, showsBillboard } from '../../../engine/draw-walk.ts';
import type { MeshNode } from '../../../formats/viper/graphics.ts';
import { clamp } from '../../../geometry/scalar.ts';
import { type Vec3, distance, addScaled, normalised, scale } from '../../../geometry/vector.ts';
import { type Camera, cameraAxes, halfViewSlope } from '../../../geometry/camera.ts';
import type { Transform } from '../../../mesh/transform.ts';
import type { Batch, Display, Layer } from '../display/display.ts';
import { BatchMeshes, newViewUniforms } from './batch-meshes.ts';
import { LayerObject } from './layer-object.ts';
import { PICKED_OCTAVES } from './shader.ts';

interface View extends Camera {
  /** With the sky, and only what the game would draw from here. Otherwise all is drawn, at full detail. */
  isInGame?: boolean;
}

interface Picked {
  texture?: string;
  position: Vec3;
}

interface Shown {
  display: Display;
  scenery: BatchMeshes;
  sky: BatchMeshes;
  /** Those that the last walk of the track's tree reached. */
  nodes?: MeshNode[];
}

const FARTHEST_METRES = 20_000;
const HIGHLIGHT = 0.45;
const ANISOTROPY = 8;

/** Between the game's left-handed frame and that of three.js, either way. */
export const mirrored = ([x, y, z]: Readonly<Vec3>): Vec3 => [x, y, -z];

/** Whether WebGL is drawn by the processor, where smooth edges cost half of the frames. */
function probeForSoftware(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  if (!context)
    throw new PaddockError('This browser cannot draw in 3D.', {
      code: 'view/no-webgl',
      remedy: 'Turn on its graphics acceleration, or WebGL.',
    });
  const details = context.getExtension('WEBGL_debug_renderer_info');
  const name = String(context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|basic render/i.test(name);
}

/** Asked once, as making a context is slow. */
let isSoftware: boolean | undefined;

/** A canvas that fills `host` and shows a display. It draws only when something has changed. */
export class Screen {
  readonly host: HTMLElement;
  /** Whatever is put in here is in the game's frame. */
  readonly #world = new Group();
  readonly #scene = new Scene().add(this.#world);
  readonly #camera = new PerspectiveCamera();
  readonly #uniforms = newViewUniforms();
  readonly #isSoftware = (isSoftware ??= probeForSoftware());
  readonly #renderer = new WebGLRenderer({ alpha: true, antialias: !this.#isSoftware });
  readonly #labels = new CSS2DRenderer();
  readonly #layers = new Map<Layer, LayerObject>();
  readonly #observer = new ResizeObserver(() => this.#resize());
  /** Kept until their successors have been drawn, which then find their shaders already compiled. */
  readonly #retired: BatchMeshes[] = [];
  #shown?: Shown;
  #view: View = { position: [0, 0, -1], target: [0, 0, 0] };
  #frame?: number;

  constructor(host: HTMLElement) {
    this.host = host;
    this.#world.scale.z = -1;
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    // As in the game, blended surfaces come last and nothing is sorted by depth.
    this.#renderer.sortObjects = false;
    // Asking for a shader's log makes the page wait for the card.
    this.#renderer.debug.checkShaderErrors = false;
    this.#labels.domElement.className = 'screen-labels';
    host.append(this.#renderer.domElement, this.#labels.domElement);
    this.#renderer.domElement.addEventListener('webglcontextrestored', () => this.redraw());
    this.#observer.observe(host);
    this.#resize();
  }

  get aspect(): number {
    return this.#camera.aspect;
  }

  /** Adds batches that the caller moves about, and disposes of. */
  add(batches: readonly Batch[]): BatchMeshes {
    const meshes = new BatchMeshes(batches, this.#uniforms, this.#isSoftware ? 1 : ANISOTROPY);
    this.#world.add(meshes);
    return meshes;
  }

  show(display: Display | undefined): void {
    const before = this.#shown;
    this.#shown = display && {
      display,
      sky: this.add(display.sky?.batches ?? []),
      scenery: this.add(display.batches),
    };
    for (const { material } of this.#shown?.sky.meshes.values() ?? []) material.depthWrite = false;
    if (before) this.#retired.push(before.scenery.removeFromParent(), before.sky.removeFromParent());
    this.redraw();
  }

  showLayers(layers: readonly Layer[]): void {
    for (const [layer, object] of this.#layers) {
      if (layers.includes(layer)) continue;
      object.dispose();
      this.#layers.delete(layer);
    }
    for (const layer of layers)
      if (!this.#layers.has(layer)) this.#layers.set(layer, new LayerObject(layer, this.#uniforms));
    for (const object of this.#layers.values()) this.#world.add(object);
    this.redraw();
  }

  placeProps(places: ReadonlyMap<string, Transform>): void {
    this.#shown?.scenery.placeProps(places);
  }

  /** Tints every surface that has this texture. */
  highlight(name: string | undefined): void {
    for (const [{ texture }, { material }] of this.#pickable())
      material.uniforms.highlight.value = name && texture === name ? HIGHLIGHT : 0;
    this.redraw();
  }

  look(view: View): void {
    this.#view = view;
    this.redraw();
  }

  redraw(): void {
    this.#frame ??= requestAnimationFrame(() => this.draw());
  }

  /** Draws at once, for a caller that is already in an animation frame. */
  draw(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    this.#aim();
    const background = this.#view.isInGame ? this.#shown?.display.sky?.background : undefined;
    this.#renderer.setClearColor(new Color().fromArray(background ?? [0, 0, 0]), background ? 1 : 0);
    this.#renderer.render(this.#scene, this.#camera);
    this.#labels.render(this.#scene, this.#camera);
    this.#disposeOfRetired();
    this.host.ariaBusy = String(!this.#shown);
  }

  /** What shows at a point of the window. The card is asked, so that clear texels and billboards count as seen. */
  pick(clientX: number, clientY: number): Picked | undefined {
    const { left, top, width, height } = this.host.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const pickable = this.#pickable();
    const setPicking = (isPicking: boolean) => {
      this.#uniforms.isPicking.value = isPicking;
      for (const object of this.#layers.values()) object.visible = !isPicking;
      pickable.forEach(([, { material }], index) => {
        material.uniforms.batchNumber.value = index + 1;
        material.blending = isPicking ? NoBlending : NormalBlending;
      });
    };
    setPicking(true);
    const pixel = this.#drawPixel(x, y, width, height);
    setPicking(false);

    const batch = pickable[pixel.getUint16(0) - 1]?.[0];
    if (!batch) return undefined;
    const [right, up, forward] = cameraAxes(this.#view);
    const slope = halfViewSlope(this.#view) / height;
    const ray = addScaled(addScaled(forward, right, slope * (2 * x - width)), up, slope * (height - 2 * y));
    const metres = 2 ** ((PICKED_OCTAVES * pixel.getUint16(2)) / 0xffff) - 1;
    return { texture: batch.texture, position: addScaled(this.#view.position, normalised(ray), metres) };
  }

  dispose(): void {
    this.show(undefined);
    this.showLayers([]);
    this.#disposeOfRetired();
    cancelAnimationFrame(this.#frame ?? 0);
    this.#observer.disconnect();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.host.replaceChildren();
  }

  #disposeOfRetired(): void {
    for (const meshes of this.#retired.splice(0)) meshes.dispose();
  }

  #pickable() {
    return this.#shown ? [...this.#shown.sky.meshes, ...this.#shown.scenery.meshes] : [];
  }

  #drawPixel(x: number, y: number, width: number, height: number): DataView {
    const target = new WebGLRenderTarget(1, 1);
    const pixel = new Uint8Array(4);
    this.#aim();
    this.#camera.setViewOffset(width, height, x, y, 1, 1);
    this.#renderer.setRenderTarget(target);
    this.#renderer.setClearColor(0, 0);
    this.#renderer.render(this.#scene, this.#camera);
    this.#renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    this.#renderer.setRenderTarget(null);
    this.#camera.clearViewOffset();
    target.dispose();
    return new DataView(pixel.buffer);
  }

  #resize(): void {
    const [width, height] = [this.host.clientWidth || 1, this.host.clientHeight || 1];
    this.#renderer.setPixelRatio(Math.min(this.#isSoftware ? 1 : 2, devicePixelRatio));
    this.#renderer.setSize(width, height, false);
    this.#labels.setSize(width, height);
    this.#camera.aspect = width / height;
    this.draw();
  }

  #aim(): void {
    const { position, target, fieldOfViewDegrees = 45, isInGame } = this.#view;
    const [right, up, forward] = cameraAxes(this.#view);
    const away = distance(position, target);
    const camera = this.#camera;
    camera.position.set(...mirrored(position));
    camera.up.set(...mirrored(up));
    camera.lookAt(...mirrored(target));
    // Depth is told apart best when the near plane is as far off as the view allows.
    const near = clamp(away / 30, 0.02, isInGame ? 1 : Infinity);
    Object.assign(camera, { fov: fieldOfViewDegrees, near, far: away + FARTHEST_METRES });
    camera.updateProjectionMatrix();
    this.#uniforms.eye.value.set(...position);
    this.#uniforms.facingEye.value.fromArray([...scale(right, -1), ...up, ...scale(forward, -1)]);
    if (!this.#shown) return;
    this.#shown.sky.visible = !!isInGame;
    this.#shown.sky.position.set(...position);
    this.#walk(this.#shown, isInGame ? { position, forward } : undefined);
  }

  #walk(shown: Shown, viewpoint: Viewpoint | undefined): void {
    const { graphics } = shown.display;
    if (!graphics) return;
    const nodes = reachedMeshes(graphics, viewpoint).filter(
      (node) => !viewpoint || !isBillboard(node) || showsBillboard(node, viewpoint),
    );
    if (nodes.length === shown.nodes?.length && shown.nodes.every((node, i) => node === nodes[i])) return;
    shown.nodes = nodes;
    shown.scenery.showOnly(new Set(nodes));
  }
}
