// What a style gives up when a lap is too long for all of its bands. Each edge of a band costs about as much as one of the road.
import type { Roadside } from './roadside.ts';

export type Plainer = (roadside: Roadside) => Roadside;

const plainer =
  (kerbs: Roadside['kerbs'], surfaces: Partial<Record<Roadside['surface'], Roadside['surface']>>): Plainer =>
  (roadside) => ({
    ...roadside,
    surface: surfaces[roadside.surface] ?? roadside.surface,
    kerbs: roadside.kerbs && kerbs,
    pavement: 0,
  });

/** Tried in turn. The last leaves one band on each side. */
export const PLAINER_ROADSIDES = [
  plainer('tightCorners', { gravel: 'wideGravel', bank: 'earthBank', ditch: 'earthDitch' }),
  plainer(false, { gravel: 'grass', apron: 'grass', bank: 'earthBank', ditch: 'earthBank' }),
];
