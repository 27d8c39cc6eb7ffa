// Lists and changes a POD car's physics by field name.
import { type Advice, action, advice, option } from '../../base/advice.ts';
import { readAssignments } from '../../base/assignments.ts';
import { commaAdvice, parseDecimal } from '../../base/decimal.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { isRecord } from '../../base/is-record.ts';
import { formatSome } from '../../base/words.ts';
import type { Car } from '../../formats/pod/car.ts';
import { WHEELS } from '../../formats/pod/car-physics.ts';
import { describeStop } from '../../formats/pod/sections.ts';

export interface PhysicsField {
  /** As in `chassisMass`, `frontLeft.radius` or `speedFactors.0`. */
  name: string;
  value: number;
}

/** Names for several wheels at once, as in `wheels.stiffness`. */
const GROUPS: Record<string, readonly string[]> = {
  wheels: WHEELS,
  front: ['frontRight', 'frontLeft'],
  rear: ['rearRight', 'rearLeft'],
};

const DRIVES: Record<string, number> = { '4wd': 1, awd: 1, four: 1, front: 2, fwd: 2, rear: 3, rwd: 3 };

/** A field's value as it can be typed: the drive is a word. */
export function physicsValueText(name: string, value: number): string {
  const word = name === 'drive' && Object.keys(DRIVES).find((each) => DRIVES[each] === value);
  return word || String(value);
}

/** Only the sections after the physics can show which edition's layout it has. */
function editablePhysics(
  { content: { physics, engineCurve, bodywork }, stopped }: Car,
  isEditionGiven: boolean,
) {
  if (physics && (bodywork || isEditionGiven)) return { ...physics, engineCurve };
  const problem = `Reading stopped too early to be sure of the physics, at ${stopped && describeStop(stopped)}`;
  throw new PaddockError(problem, {
    code: 'pod/no-physics',
    remedy: physics && advice`If you know its edition, give ${option('edition')}.`,
  });
}

function fieldsIn(value: unknown, name: string): PhysicsField[] {
  if (typeof value === 'number') return [{ name, value }];
  if (!Array.isArray(value) && !isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => fieldsIn(field, name ? `${name}.${key}` : key));
}

export function physicsFieldsOf(car: Car, isEditionGiven = false): PhysicsField[] {
  return fieldsIn(editablePhysics(car, isEditionGiven), '');
}

function fieldsMeant(fields: readonly PhysicsField[], given: string): PhysicsField[] {
  const [first, ...rest] = given
    .replace(/\[(\d+)\]/g, '.$1')
    .replace(/[-_]/g, '')
    .split('.');
  const starts = Object.hasOwn(GROUPS, first.toLowerCase()) ? GROUPS[first.toLowerCase()] : [first];
  const meant = fields.filter(({ name }) =>
    starts.some((start) => sameName(name, [start, ...rest].join('.'))),
  );
  if (meant.length > 0) return meant;
  const lastWord = (rest.at(-1) ?? first).toLowerCase();
  const alike = fields.map(({ name }) => name).filter((name) => name.toLowerCase().includes(lastWord));
  const remedy =
    alike.length > 0 ? `It has ${formatSome(alike, 6)}.` : advice`${action('pod physics list')} shows them.`;
  throw new PaddockError(`A POD car has no field "${given}".`, { code: 'field/unknown', remedy });
}

function numberFor(field: string, text: string): number {
  if (field === 'drive' && Object.hasOwn(DRIVES, text.toLowerCase())) return DRIVES[text.toLowerCase()];
  const refuse = (remedy: Advice) =>
    new PaddockError(`"${text}" is not a value for this.`, { code: 'field/invalid', field, remedy });
  const advice = commaAdvice(text);
  if (advice) throw refuse(advice);
  const value = parseDecimal(text);
  if (field === 'drive' && ![1, 2, 3].includes(value)) throw refuse('Give 4wd, front or rear.');
  if (field === 'speedFactorCount' && !(value >= 0 && value <= 9)) throw refuse('There are 9 speed factors.');
  if (!Number.isFinite(value)) throw refuse("Give a plain number: the game's units are not known.");
  return value;
}

function withField(holder: unknown, [key, ...rest]: string[], value: number): unknown {
  const fields = holder as Record<string, unknown>;
  const changed = rest.length > 0 ? withField(fields[key], rest, value) : value;
  return Array.isArray(holder) ? holder.with(Number(key), changed) : { ...fields, [key]: changed };
}

/** `assignments` are as typed: `name=value`. */
export function withPhysicsChanged(car: Car, assignments: readonly string[], isEditionGiven = false) {
  const fields = physicsFieldsOf(car, isEditionGiven);
  const changes = readAssignments(assignments, 'chassisMass=900').flatMap(([given, text]) =>
    fieldsMeant(fields, given).map(({ name, value }) => ({
      name,
      before: value,
      value: numberFor(name, text),
    })),
  );
  let { content } = car;
  for (const { name, value } of changes) {
    const path = name.startsWith('engineCurve') ? name : `physics.${name}`;
    content = withField(content, path.split('.'), value) as Car['content'];
  }
  return { car: { ...car, content }, changes };
}
