import { describeRemark } from '../../src/base/reporter.ts';

/** A reporter that keeps what it is told, as the command words it: all in `heard`, and apart in `notes` and `warnings`. */
export function listener() {
  const [heard, notes, warnings] = [[], [], []];
  const keepIn = (list) => (text, details) => {
    list.push(describeRemark({ text, ...details }));
    heard.push(list.at(-1));
  };
  return { heard, notes, warnings, step() {}, note: keepIn(notes), warn: keepIn(warnings) };
}

/** The words of a plan's notes, warnings or conflicts. */
export const textsOf = (remarks) => remarks.map(({ text }) => text);
