// What a style gives up when a lap is too long for all of its bands. Each edge of a band costs about as much as one of the road.
import type { Roadside } from './roadside.ts';

export interface Plainer {
  /** What is left out, for the user. */
  loss: string;
  change: (roadside: Roadside) => Roadside;
}

type Surfaces = Partial<Record<Roadside['surface'], Roadside['surface']>>;

const plainer = (loss: string, kerbs: Roadside['kerbs'], surfaces: Surfaces): Plainer => ({
  loss,
  change: (roadside) => ({
    ...roadside,
    surface: surfaces[roadside.surface] ?? roadside.surface,
    kerbs: roadside.kerbs && kerbs,
    pavement: 0,
  }),
});

/** The last leaves one band on each side, so what fits in one style fits in about all. */
export const PLAINER_ROADSIDES = [
  plainer(
    'the narrow bands of the verges, the pavements and the kerbs of all but tight corners',
    'tightCorners',
    {
      gravel: 'wideGravel',
      bank: 'earthBank',
      ditch: 'earthDitch',
    },
  ),
  plainer('the kerbs, pavements, gravel traps, aprons and ditches', false, {
    gravel: 'grass',
    apron: 'grass',
    bank: 'earthBank',
    ditch: 'earthBank',
  }),
];
