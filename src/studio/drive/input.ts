export type Command = 'reset' | 'camera' | 'pause' | 'mute';

/** By place on the keyboard, so that WASD is the same four keys on every layout. */
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  throttle: ['ArrowUp', 'KeyW'],
  brake: ['ArrowDown', 'KeyS'],
  handbrake: ['Space'],
  reverse: ['KeyX'],
};
const COMMAND_KEYS: Record<string, Command | undefined> = { r: 'reset', c: 'camera', p: 'pause', m: 'mute' };

/** In the browser's standard mapping. */
const PAD = { handbrake: 0, reverse: 1, camera: 2, reset: 3, brake: 6, throttle: 7, pause: 9 } as const;

/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.1;

/** The keys and buttons that are down, and a gamepad's stick and triggers. */
export interface Held extends Record<keyof typeof KEYS, boolean> {
  axes: { steering: number; throttle: number; brake: number };
}

const stickSteering = (axis = 0) =>
  (Math.sign(axis) * Math.max(0, Math.abs(axis) - DEAD_ZONE)) / (1 - DEAD_ZONE);

/** The keyboard and the first gamepad, until `dispose`. */
export class Input {
  readonly #down = new Set<string>();
  readonly #padDown = new Set<Command>();
  readonly #listening = new AbortController();
  readonly #onCommand: (command: Command) => void;
  readonly #commandKeys: typeof COMMAND_KEYS;

  /** When nothing is driven, Space pauses. */
  constructor(isDriving: boolean, onCommand: (command: Command) => void) {
    const { signal } = this.#listening;
    this.#onCommand = onCommand;
    this.#commandKeys = isDriving ? COMMAND_KEYS : { ...COMMAND_KEYS, ' ': 'pause' };
    addEventListener('keydown', (event) => this.#press(event), { signal });
    addEventListener('keyup', ({ code }) => this.#down.delete(code), { signal });
    // A key that is let go in another window is never heard of again.
    addEventListener('blur', () => this.#down.clear(), { signal });
  }

  read(): Held {
    const key = (name: keyof typeof KEYS) => KEYS[name].some((code) => this.#down.has(code));
    // Outside a secure context there are no gamepads to ask for.
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === 'standard');
    const button = (name: keyof typeof PAD) => pad?.buttons[PAD[name]]?.value ?? 0;
    for (const command of ['reset', 'camera', 'pause'] as const) {
      if (button(command) === 0) this.#padDown.delete(command);
      else if (!this.#padDown.has(command)) {
        this.#padDown.add(command);
        this.#onCommand(command);
      }
    }
    return {
      left: key('left'),
      right: key('right'),
      throttle: key('throttle'),
      brake: key('brake'),
      handbrake: key('handbrake') || button('handbrake') > 0,
      reverse: key('reverse') || button('reverse') > 0,
      axes: { steering: stickSteering(pad?.axes[0]), throttle: button('throttle'), brake: button('brake') },
    };
  }

  dispose(): void {
    this.#listening.abort();
  }

  #press(event: KeyboardEvent): void {
    const { code, key, repeat, ctrlKey, metaKey, altKey, target } = event;
    // The toolbar keeps the keys that work it.
    const isForToolbar =
      target instanceof HTMLSelectElement ||
      (target instanceof HTMLButtonElement && code === 'Space') ||
      (target instanceof HTMLInputElement && code.startsWith('Arrow'));
    if (ctrlKey || metaKey || altKey || isForToolbar) return;
    const command = this.#commandKeys[key.toLowerCase()];
    if (command && !repeat) this.#onCommand(command);
    if (!Object.values(KEYS).flat().includes(code)) return;
    event.preventDefault();
    this.#down.add(code);
  }
}
