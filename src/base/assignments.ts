import { PaddockError } from './error.ts';

export type Assignment = readonly [name: string, value: string];

/** `mass=1250 kg power = 300kW`, however a shell has split it into words. `example` is for the refusal. */
export function readAssignments(words: readonly string[], example = 'name=value'): Assignment[] {
  const [stray, ...pieces] = ` ${words.join(' ')}`
    .split(/\s([a-z][\w.[\]-]*)\s*=/i)
    .map((piece) => piece.trim());
  const assignments = pieces.flatMap((name, at): Assignment[] =>
    at % 2 === 0 ? [[name, pieces[at + 1]]] : [],
  );
  const unfinished = stray || assignments.find(([, value]) => value === '')?.[0];
  if (unfinished)
    throw new PaddockError(`"${unfinished}" has no value.`, {
      code: 'option/no-value',
      remedy: `Write it as in ${example}.`,
    });
  return assignments;
}
