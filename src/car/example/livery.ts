// The example car's paint, as a colour for each point of its body.
import { type Vec3, planLength } from '../../geometry/vector.ts';
import type { Colour } from '../../media/image.ts';

const colours = {
  paint: [18, 92, 178],
  stripe: [242, 240, 232],
  accent: [250, 140, 30],
  glass: [26, 36, 48],
  trim: [22, 22, 26],
  headlamp: [255, 246, 205],
  tailLamp: [215, 24, 24],
} satisfies Record<string, Colour>;

const isBetween = (value: number, least: number, most: number) => value > least && value < most;

function striped(x: number): Colour {
  if (isBetween(Math.abs(x), 0.04, 0.21)) return colours.stripe;
  return isBetween(Math.abs(x), 0.21, 0.245) ? colours.accent : colours.paint;
}

/** A 7 in a disc. `across` runs to the reader's right. */
function roundel(across: number, up: number): Colour | undefined {
  if (planLength(across, up) > 0.2) return undefined;
  const isBar = isBetween(up, 0.075, 0.125) && Math.abs(across) < 0.08;
  const isStroke = Math.abs(up) < 0.125 && Math.abs(across - 0.38 * up - 0.01) < 0.03;
  return isBar || isStroke ? colours.trim : colours.stripe;
}

/** `step` is as in `bodyPoint`. */
export function bodyColour([x, y, z]: Vec3, step: number): Colour {
  const out = Math.abs(step);
  if (out < 1.88 && (isBetween(z, 0.03, 0.6) || isBetween(z, -1.55, -0.85))) return colours.glass;
  if (isBetween(out, 2.14, 2.9) && isBetween(z, -0.95, 0.42) && !isBetween(z, -0.56, -0.5))
    return colours.glass;
  if (planLength((Math.abs(x) - 0.62) / 0.125, (z - 1.95) / 0.14) < 1 && out < 4) return colours.headlamp;
  if (out < 3) return striped(x);
  if (y < 0.21) return colours.trim;
  return (
    roundel(Math.sign(x) * (z - 0.05), y - 0.54) ??
    (isBetween(y, 0.25, 0.29) ? colours.accent : colours.paint)
  );
}

export function noseColour([x, y]: Vec3): Colour {
  return planLength(x / 0.52, (y - 0.35) / 0.085) < 1 ? colours.trim : striped(x);
}

export function tailColour([x, y]: Vec3): Colour {
  if ([0.46, 0.64].some((lamp) => planLength(Math.abs(x) - lamp, y - 0.72) < 0.07)) return colours.tailLamp;
  return y < 0.42 || (isBetween(y, 0.62, 0.82) && Math.abs(x) < 0.73) ? colours.trim : striped(x);
}
