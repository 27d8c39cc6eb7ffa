// Numbers as people type them, and as programs write them that follow the computer's language.

/** With a decimal point or comma. Anything else is NaN, and so is a blank. */
export function parseDecimal(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replace(',', '.'));
}

/** For text such as `1,500`, whose comma may as well mark thousands, the way to say which is meant. */
export function commaAdvice(text: string): string | undefined {
  if (!/^\s*-?[1-9]\d{0,2},\d{3}\s*$/.test(text)) return undefined;
  return `Write ${text.replace(',', '')} or ${text.replace(',', '.')}, whichever you mean.`;
}
