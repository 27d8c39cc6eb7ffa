// Changes a saved set-up in a `.prb` file, or the default one in a car.
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { timeAttackFault } from '../../engine/pod-setups.ts';
import type { Car } from '../../formats/pod/car.ts';
import { describeStop } from '../../formats/pod/sections.ts';
import {
  type Setup,
  type SetupValues,
  type Setups,
  UNUSED,
  UNUSED_NAME,
  freshSetups,
  setupValues,
} from '../../formats/pod/setups.ts';

export type SetupChanges = Partial<SetupValues & { name: string }>;

function changedValues(old: SetupValues, changes: SetupChanges, reporter: Reporter): SetupValues {
  const values = setupValues((name) => changes[name] ?? old[name]);
  const fault = timeAttackFault(values);
  if (fault)
    reporter.warn(`Time attack will not offer this set-up: ${fault}.`, { code: 'pod/setup-not-offered' });
  return values;
}

function withRow(file: Setups, row: number, setup: Setup, reporter: Reporter): Setups {
  const setups = file.setups.with(row - 1, setup);
  if (typeof file.checkWord !== 'number') return { ...file, setups };
  reporter.note('The check word was wrong and is now right, so the game will keep the other rows again.', {
    code: 'pod/check-word-mended',
  });
  return { ...file, setups, checkWord: freshSetups(file.edition).checkWord };
}

/** `row` counts from 1. A row that was unused comes into use. */
export function withSetupChanged(
  file: Setups,
  row: number,
  changes: SetupChanges,
  reporter: Reporter,
): Setups {
  const old = file.setups[row - 1];
  const name = changes.name ?? (old.name === UNUSED_NAME ? `Set-up ${row}` : old.name);
  const flag = old.flag === UNUSED ? 0 : old.flag;
  return withRow(file, row, { ...old, name, flag, ...changedValues(old, changes, reporter) }, reporter);
}

export function withSetupCleared(file: Setups, row: number, reporter: Reporter): Setups {
  return withRow(file, row, freshSetups(file.edition).setups[0], reporter);
}

export function defaultSetupOf({ content: { setup }, stopped }: Car): SetupValues {
  if (setup) return setupValues((name) => setup[name]);
  throw new PaddockError(
    `Reading stopped before the car's default set-up, at ${stopped && describeStop(stopped)}`,
    { code: 'pod/no-setup' },
  );
}

export function withDefaultSetupChanged(car: Car, changes: SetupChanges, reporter: Reporter): Car {
  const values = changedValues(defaultSetupOf(car), changes, reporter);
  const twin = car.content.setup?.again;
  const again = twin && setupValues((name) => changes[name] ?? twin[name]);
  return { ...car, content: { ...car.content, setup: { ...values, again } } };
}
