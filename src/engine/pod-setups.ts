// What POD keeps of a car's saved set-ups when it loads them (docs/formats/pod.md).
import type { ReadOptions } from '../formats/format.ts';
import {
  SETUP_VALUES,
  type Setup,
  type SetupValues,
  UNUSED,
  UNUSED_NAME,
  scanSetups,
  setupValues,
  valuesOf,
} from '../formats/pod/setups.ts';

const MOST_POINTS_EACH = 100;
const MOST_POINTS = 300;

export const pointsOf = (setup: SetupValues): number => valuesOf(setup).reduce((sum, value) => sum + value);

/** The game raises negative values to 0 as it reads them. */
const raised = (setup: SetupValues) => setupValues((name) => Math.max(0, setup[name]));

/** Why time attack would not take these values, if it would not. */
export function timeAttackFault(setup: SetupValues): string | undefined {
  const high = SETUP_VALUES.find((name) => setup[name] > MOST_POINTS_EACH);
  if (high) return `${high} is ${setup[high]}, and the most is ${MOST_POINTS_EACH}`;
  const points = pointsOf(raised(setup));
  return points > MOST_POINTS ? `the values add up to ${points}, and the most is ${MOST_POINTS}` : undefined;
}

export interface KeptSetup extends SetupValues {
  /** From 1. */
  row: number;
  name: string;
  used: boolean;
  usedInTimeAttack: boolean;
  /** Each way in which this differs from what the file says, or from what time attack allows. */
  remarks: string[];
}

function keptOf(setup: Setup, row: number, dropped: string | undefined): KeptSetup {
  const used = !dropped && setup.flag !== UNUSED;
  const fault = used ? timeAttackFault(setup) : undefined;
  const remarks = [
    ...(dropped ? [`dropped: ${dropped}`] : []),
    ...SETUP_VALUES.filter((name) => setup[name] < 0).map(
      (name) => `${name} is ${setup[name]}, and becomes 0`,
    ),
    ...(fault ? [`unused in time attack: ${fault}`] : []),
  ];
  return {
    row: row + 1,
    name: dropped ? UNUSED_NAME : setup.name,
    used,
    usedInTimeAttack: used && !fault,
    ...raised(setup),
    remarks,
  };
}

/** The five rows as the garage would have them. It takes damaged files too, as the game does. */
export function setupsKeptFrom(bytes: Uint8Array, options?: ReadOptions) {
  const { file, longNames } = scanSetups(bytes, options);
  const isWrong = typeof file.checkWord === 'number';
  const isMissing = file.checkWord === 'none' && file.edition === 'retail';
  function whyDropped(row: number): string | undefined {
    const long = longNames.find((each) => each.row === row);
    if (long) return `its name's length is ${long.length}`;
    return isWrong || isMissing ? `the check word is ${isWrong ? 'wrong' : 'missing'}` : undefined;
  }
  const setups = file.setups.map((setup, row) => keptOf(setup, row, whyDropped(row)));
  return { edition: file.edition, setups };
}
