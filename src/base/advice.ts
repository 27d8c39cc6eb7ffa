// What to do about a problem, as plain data. The core names options and actions, and each front end words them.
import { capitalised } from './words.ts';

type Value = string | number;

/** An option of the job that is running, by its name in the library, with a value to try. */
export interface OptionReference {
  option: string;
  /** `false` turns a switch off. */
  value?: Value | false;
}

/** Another job, by its name as a command, as in `track lines`. */
export interface ActionReference {
  action: string;
  operand?: Value;
  options?: Record<string, Value | true>;
}

/** A field of a car's physics or set-up, by its name in `car set`. */
export interface FieldReference {
  field: string;
}

type Part = string | OptionReference | ActionReference | FieldReference;

export type Advice = string | readonly Part[];

export const option = (name: string, value?: Value | false): OptionReference =>
  value === undefined ? { option: name } : { option: name, value };

export const action = (name: string, details?: Omit<ActionReference, 'action'>): ActionReference => ({
  action: name,
  ...details,
});

export const field = (name: string): FieldReference => ({ field: name });

/** A template tag, as in advice`Set ${option('width', 12)}.` Other advice may be put into it. */
export function advice(texts: TemplateStringsArray, ...values: (Advice | Part | number)[]): Advice {
  const parts = texts.flatMap((text, index) => [text, values[index] ?? '']).flat();
  return parts.map((part) => (typeof part === 'number' ? String(part) : part)).filter((part) => part !== '');
}

/** How one front end names options and actions. */
export interface Wording {
  option(reference: OptionReference): string;
  action(reference: ActionReference): string;
  field?(reference: FieldReference): string;
}

/** `maxVerts` as `--max-verts`. */
export const flagOf = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const negatedFlagOf = (name: string): string => flagOf(name).replace('--', '--no-');

const quoted = (value: Value): string => (/^[\w+./:=-]+$/.test(String(value)) ? String(value) : `"${value}"`);

const flagWith = (name: string, value?: Value | true): string =>
  value === undefined || value === true ? flagOf(name) : `${flagOf(name)} ${quoted(value)}`;

/** As typed in a terminal. The library's messages use it too. */
export const commandWording: Wording = {
  option: ({ option, value }) => (value === false ? negatedFlagOf(option) : flagWith(option, value)),
  action({ action, operand, options = {} }) {
    const flags = Object.entries(options).map(([name, value]) => flagWith(name, value));
    return `\`${['paddock', action, ...(operand === undefined ? [] : [quoted(operand)]), ...flags].join(' ')}\``;
  },
};

/** A remedy as a sentence, as the command words it unless `wording` says otherwise. */
export function worded(remedy: Advice, wording = commandWording): string {
  if (typeof remedy === 'string') return remedy;
  const named = (part: Exclude<Part, string>) =>
    'option' in part
      ? wording.option(part)
      : 'action' in part
        ? wording.action(part)
        : (wording.field?.(part) ?? `\`${part.field}\``);
  return remedy.reduce<string>((text, part) => {
    if (typeof part === 'string') return text + part;
    const beginsSentence = text === '' || text.endsWith('. ');
    return text + (beginsSentence ? capitalised(named(part)) : named(part));
  }, '');
}
