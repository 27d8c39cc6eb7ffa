import { clamp } from '../../geometry/scalar.ts';
import type { Controls } from './handling.ts';

type Command = 'recover' | 'camera';

/** By place on the keyboard, so that WASD is the same four keys on every layout. */
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  throttle: ['ArrowUp', 'KeyW'],
  brake: ['ArrowDown', 'KeyS'],
  handbrake: ['Space'],
};
const COMMAND_KEYS: Record<string, Command | undefined> = { r: 'recover', c: 'camera' };

/** In the browser's standard mapping. */
const PAD = { handbrake: 0, camera: 2, recover: 3, brake: 6, throttle: 7 } as const;
const DEAD_ZONE = 0.1;

/** A key turns the wheel at this many locks a second, and it comes back faster. */
const Turning = { in: 3.5, back: 7 } as const;

/** Finer near the middle. */
function stickSteering(axis = 0): number {
  const past = Math.max(0, Math.abs(axis) - DEAD_ZONE) / (1 - DEAD_ZONE);
  return Math.sign(axis) * past ** 1.5;
}

/** The keyboard and the first gamepad, until `dispose`. */
export class Input {
  readonly #down = new Set<string>();
  readonly #padDown = new Set<Command>();
  readonly #listening = new AbortController();
  readonly #onCommand: (command: Command) => void;
  #keySteering = 0;

  constructor(onCommand: (command: Command) => void) {
    const { signal } = this.#listening;
    this.#onCommand = onCommand;
    addEventListener('keydown', (event) => this.#press(event), { signal });
    addEventListener('keyup', ({ code }) => this.#down.delete(code), { signal });
    // A key that is let go in another window is never heard of again.
    addEventListener('blur', () => this.#down.clear(), { signal });
  }

  /** The controls, `seconds` after they were last read. */
  read(seconds: number): Controls {
    const key = (name: keyof typeof KEYS) => Number(KEYS[name].some((code) => this.#down.has(code)));
    // Outside a secure context there are no gamepads to ask for.
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === 'standard');
    const button = (name: keyof typeof PAD) => pad?.buttons[PAD[name]]?.value ?? 0;
    for (const command of ['recover', 'camera'] as const) {
      if (button(command) === 0) this.#padDown.delete(command);
      else if (!this.#padDown.has(command)) {
        this.#padDown.add(command);
        this.#onCommand(command);
      }
    }

    const wanted = key('right') - key('left');
    const reach = seconds * (wanted * this.#keySteering > 0 ? Turning.in : Turning.back);
    this.#keySteering += clamp(wanted - this.#keySteering, -reach, reach);
    return {
      steering: clamp(this.#keySteering + stickSteering(pad?.axes[0]), -1, 1),
      throttle: Math.max(key('throttle'), button('throttle')),
      brake: Math.max(key('brake'), button('brake')),
      handbrake: key('handbrake') + button('handbrake') > 0,
    };
  }

  dispose(): void {
    this.#listening.abort();
  }

  #press(event: KeyboardEvent): void {
    const { code, key, repeat, ctrlKey, metaKey, altKey, target } = event;
    // The toolbar keeps the keys that work it.
    const isForToolbar =
      target instanceof HTMLSelectElement || (target instanceof HTMLButtonElement && code === 'Space');
    if (ctrlKey || metaKey || altKey || isForToolbar) return;
    const command = COMMAND_KEYS[key.toLowerCase()];
    if (command && !repeat) this.#onCommand(command);
    if (!Object.values(KEYS).flat().includes(code)) return;
    event.preventDefault();
    this.#down.add(code);
  }
}
