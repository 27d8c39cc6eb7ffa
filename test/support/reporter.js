/** A reporter that keeps what it is told: all of it in `heard`, and apart in `notes` and `warnings`. */
export function listener() {
  const [heard, notes, warnings] = [[], [], []];
  const keepIn = (list) => (text) => {
    list.push(text);
    heard.push(text);
  };
  return { heard, notes, warnings, step() {}, note: keepIn(notes), warn: keepIn(warnings) };
}

/** The words of a plan's notes, warnings or conflicts. */
export const textsOf = (remarks) => remarks.map(({ text }) => text);
