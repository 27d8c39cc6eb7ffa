import { type Advice, type Wording, worded } from './advice.ts';

export interface RemarkDetails {
  /** Stable, as in `outline/default-width`. */
  code: string;
  remedy?: Advice;
}

/** A note or a warning, kept for later. */
export interface Remark extends RemarkDetails {
  text: string;
}

/** How long work talks to whoever started it. */
export interface Reporter {
  /** A stage begins. */
  step(text: string): void;
  /** Something was assumed or changed on the user's behalf. */
  note(text: string, details: RemarkDetails): void;
  /** The result may not be what the user wants. */
  warn(text: string, details: RemarkDetails): void;
}

/** A reporter that says nothing. */
export const silent: Reporter = { step() {}, note() {}, warn() {} };

export const remark = (text: string, details: RemarkDetails): Remark => ({ text, ...details });

/** A reporter that adds what is said to two lists. */
export const collectRemarks = ({ notes, warnings }: { notes: Remark[]; warnings: Remark[] }): Reporter => ({
  step() {},
  note: (text, details) => notes.push(remark(text, details)),
  warn: (text, details) => warnings.push(remark(text, details)),
});

/** Keeps what is said about work that may be thrown away. */
export class HeldRemarks implements Reporter {
  private readonly said: ['note' | 'warn', string, RemarkDetails][] = [];
  step = () => {};
  note = (text: string, details: RemarkDetails) => void this.said.push(['note', text, details]);
  warn = (text: string, details: RemarkDetails) => void this.said.push(['warn', text, details]);

  tell(reporter: Reporter): void {
    for (const [kind, text, details] of this.said) reporter[kind](text, details);
  }
}

/** A note or a warning, followed by its remedy. */
export function describeRemark({ text, remedy }: Remark, wording?: Wording): string {
  return remedy ? `${text} ${worded(remedy, wording)}` : text;
}
