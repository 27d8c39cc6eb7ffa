/** The builds that a mod can be made for. `1.2.5` stands for the community builds 1.2.4 to 1.2.6. */
export const engineIds = ['1.0', '1.1', '1.2.5'] as const;
export type EngineId = (typeof engineIds)[number];

/** What differs from build to build (docs/formats/viper-engine.md). The rest is in `gameLimits`. */
export interface EngineLimits {
  /** The vertex buffer's size. A larger mesh overruns it when it is drawn. */
  meshVertices: number;
  /** The rows of the car list on the Hacks screen, which has no scroll bar. */
  selectableCars: number;
}

export interface Engine {
  id: EngineId;
  name: string;
  limits: EngineLimits;
}

export const engines: Readonly<Record<EngineId, Engine>> = {
  '1.0': { id: '1.0', name: 'Viper Racing 1.0', limits: { meshVertices: 1500, selectableCars: 13 } },
  '1.1': { id: '1.1', name: 'Viper Racing 1.1', limits: { meshVertices: 1000, selectableCars: 13 } },
  '1.2.5': { id: '1.2.5', name: 'Viper Racing 1.2.5', limits: { meshVertices: 30_000, selectableCars: 17 } },
};

/** The strictest build: what runs on it runs on the others. */
export const defaultEngine: Engine = engines['1.1'];

/** The build that a user names, as in `1.1`, `v1.0` or `1.2.6`. */
export function engineNamed(name: string): Engine | undefined {
  const version = name.trim().replace(/^v/i, '').replaceAll(',', '.');
  if (/^1\.2(\.[456])?$/.test(version)) return engines['1.2.5'];
  return Object.values(engines).find(({ id }) => id === version);
}
