import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { defaultEngine, engineNamed, engines } from '../../src/engine/builds.ts';
import { recogniseEngine } from '../../src/engine/executable.ts';
import { raw } from '../support/bytes.js';
import { replaced } from '../support/small-game.js';

describe('recognising an engine', () => {
  it.each([
    ['1.0', 'exe-1.0', 'Viper Racing 1.0', 1500, 13, false],
    ['1.0-bin', 'bin-1.0', 'Viper Racing 1.0 (race.bin)', 1000, 13, false],
    ['1.1', 'bin-1.1', 'Viper Racing 1.1', 1000, 13, false],
    ['1.2.4', 'bin-1.2', 'Viper Racing 1.2.4', 30_000, 17, false],
    ['1.2.5', 'bin-1.2', 'Viper Racing 1.2.5', 30_000, 17, true],
    ['1.2.6', 'bin-1.2', 'Viper Racing 1.2.6', 30_000, 17, true],
  ])('knows %s', (standIn, build, name, meshVertices, selectableCars, hasModernFixes) => {
    const limits = { meshVertices, selectableCars };
    expect(recogniseEngine(standInEngine(standIn).bytes)).toMatchObject({
      build,
      name,
      limits,
      hasModernFixes,
      isKnownOriginal: false,
    });
  });

  it('reads the vertex limit from the code, not from the version', () => {
    expect(recogniseEngine(standInEngine('1.1', { vertices: 5000 }).bytes).limits.meshVertices).toBe(5000);
  });

  it('calls another link time unknown', () => {
    expect(recogniseEngine(standInEngine('1.1', { timeStamp: 1 }).bytes).build).toBe('unknown');
  });

  it('takes no other file for an engine', () => {
    const { bytes } = standInEngine();
    const nameless = replaced(replaced(bytes, 'ghostcar', raw.zeros(1)), 'IdealLineRes', raw.zeros(1));
    const for64Bits = replaced(bytes, raw.text('PE\0\0\x4c\x01'), raw.text('PE\0\0\x64\x86'));
    for (const file of [nameless, for64Bits, raw.zeros(600_000)])
      expect(recogniseEngine(file)).toBeUndefined();
  });

  it('defaults to the strictest build, and takes versions as people write them', () => {
    expect(defaultEngine.limits.meshVertices).toBe(
      Math.min(...Object.values(engines).map(({ limits }) => limits.meshVertices)),
    );
    expect(['v1.0', '1,1', '1.2.6', '2'].map((name) => engineNamed(name)?.id)).toEqual([
      '1.0',
      '1.1',
      '1.2.5',
      undefined,
    ]);
  });
});
