// What was assumed about a model, in words, each with the option that corrects it.
import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Assumptions } from './fit.ts';
import { someNames } from './names.ts';

const metres = (value: number) => `${value.toFixed(2)} m`;

const noseReasons = {
  names: 'going by the names of its parts',
  lights: 'going by the colours of its lights',
  glass: 'going by its windscreen',
  mirrors: 'going by its mirrors',
  shape: 'going by its shape',
  tyres: 'going by the larger or twin wheels at its other end',
  symmetry: 'and both ends look alike',
};

function noseText({ nose, up, noseFrom }: Assumptions): string {
  const found = `The nose points along ${nose} in the model, and ${up} is up`;
  if (noseFrom === 'given') return `${found}.`;
  return `${found}, ${noseReasons[noseFrom]}.`;
}

function wheelText({
  wheelsFrom,
  axleCount,
  chassis: { wheelbase, front, rear, clearance },
}: Assumptions): string {
  const source = {
    model: `Found wheels on ${axleCount} axles and left them out of the body, as the game draws four of its own`,
    fused: 'Cut the wheels out of the body, as the game draws its own',
    arches: 'The model has no wheels, so they were fitted to its arches',
    proportions: 'The model has no wheels or arches, so they were estimated from its size',
    torcs: 'The wheels are placed as in TORCS',
  }[wheelsFrom];
  const pair = (a: number, b: number) =>
    metres(a) === metres(b) ? metres(a) : `${a.toFixed(2)} and ${metres(b)}`;
  const sizes = `wheelbase ${metres(wheelbase)}, track ${pair(front.track, rear.track)}, tyres ${pair(2 * front.tyreRadius, 2 * rear.tyreRadius)} tall, ride height ${metres(clearance)}`;
  return `${source}: ${sizes}.`;
}

export function reportAssumptions(assumed: Assumptions, reporter: Reporter): void {
  const { leftOut, turnedDegrees, modelLength, scale, lifted, chassis } = assumed;
  if (leftOut.length > 0)
    reporter.note(`Left out a floor, a stray piece or an odd wheel, in ${someNames(leftOut)}.`, {
      code: 'car/parts-left-out',
    });
  if (turnedDegrees !== 0)
    reporter.note(`Turned the model by ${turnedDegrees}° to square it up.`, { code: 'car/squared-up' });
  if (assumed.isNoseSure)
    reporter.note(noseText(assumed), {
      code: 'car/nose-assumed',
      remedy:
        assumed.noseFrom === 'given'
          ? undefined
          : advice`If it is the other end, add ${option('nose', 'flip')}.`,
    });
  const length = `The model is ${Number(modelLength.toPrecision(3))} units long`;
  reporter.note(
    `${length}${scale === 1 ? ', taken as metres' : `, and was scaled to ${metres(chassis.length)}`}.`,
    { code: 'car/size-assumed', remedy: advice`${option('length')} sets another size.` },
  );
  reporter.note(wheelText(assumed), {
    code: 'car/wheels-assumed',
    remedy: advice`To correct this, name them with ${option('wheels')}, or give sizes such as ${option('wheelbase')}.`,
  });
  if (lifted > 0.005)
    reporter.note(`The body was raised by ${metres(lifted)}, so that it does not drag on the road.`, {
      code: 'car/body-raised',
    });
}
