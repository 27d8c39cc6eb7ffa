/** How long work talks to whoever started it. */
export interface Reporter {
  /** A stage begins. */
  step(text: string): void;
  /** Something was assumed or changed on the user's behalf. */
  note(text: string): void;
  /** The result may not be what the user wants. */
  warn(text: string): void;
}

export const silent: Reporter = { step() {}, note() {}, warn() {} };
