// A car's sound members: the engine's bands and their loops, the idle and the horn.
import { namedFile } from '../../base/beside.ts';
import { maxBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, type ReadBeside, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { carMembers } from '../../engine/car-members.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { type EngineBand, engineSoundFormat, newEngineSound } from '../../formats/viper/engine-sound.ts';
import { MIXER_RATE, soundFormat } from '../../formats/viper/sound.ts';
import { resampled } from '../../media/resample.ts';
import { decodeSound } from '../../media/sound-file.ts';
import { soundToEffect } from '../../assets/sound.ts';
import type { Specification } from '../physics/specification.ts';
import type { SoundOptions } from '../project.ts';
import { cleanLoop, peakNormalised } from './loop.ts';
import { synthesiseEngine } from './synthesis.ts';

const ASSUMED_RPM = 3000;
const VOLUME = { low: 0.8, high: 1 };

/** The engine at steady revs, at the mixer's rate. */
interface Loop {
  rpm: number;
  samples: Float32Array;
}

/** One band for each loop, from low revs to high. Each fades into the next around the revs midway between them. */
function engineBands(rpms: readonly number[], redline: number): EngineBand[] {
  const handOver = (lower: number) =>
    [0.35, 0.65].map((share) => rpms[lower] + share * (rpms[lower + 1] - rpms[lower]));
  const top = Math.max(redline, ...rpms);
  return rpms.map((referenceRpm, band) => {
    const [rpmOn, rpmFull] = band === 0 ? [0, Math.min(900, 0.9 * referenceRpm)] : handOver(band - 1);
    const [rpmPeak, rpmOff] = band === rpms.length - 1 ? [1.05 * top, 1.5 * top] : handOver(band);
    const volumeAt = (rpm: number) => VOLUME.low + (VOLUME.high - VOLUME.low) * Math.min(1, rpm / redline);
    return {
      referenceRpm,
      lowVolume: volumeAt(rpmFull),
      highVolume: volumeAt(rpmPeak),
      rpmOn,
      rpmFull,
      rpmPeak,
      rpmOff,
    };
  });
}

/** A recording as a clean loop at the mixer's rate. */
export function readLoop(file: NamedFile): Promise<Float32Array> {
  return within({ file: file.name }, async () =>
    cleanLoop(resampled(await decodeSound(file), MIXER_RATE).samples),
  );
}

/** The revs in a name such as `v8_4500.wav`. Sample rates are not taken for them. */
function rpmInName(file: string): number | undefined {
  const numbers = stemOf(file).match(/\d+(?!\d|\s*k?hz)/gi) ?? [];
  return numbers.map(Number).findLast((value) => value >= 500 && value <= 20_000 && value % 50 === 0);
}

async function recordedLoops(engine: NonNullable<SoundOptions['engine']>, job: SoundJob): Promise<Loop[]> {
  const loops: Loop[] = [];
  for (const recording of [engine].flat()) {
    const { file, rpm: given } =
      typeof recording === 'string' ? { file: recording, rpm: undefined } : recording;
    const rpm = given ?? rpmInName(file) ?? ASSUMED_RPM;
    if (!given)
      job.reporter.note(
        `${file} is taken to be the engine at ${rpm} rpm; its "rpm" in a project sets the pitch.`,
        { code: 'sound/rpm-assumed' },
      );
    if (loops.some((loop) => loop.rpm === rpm)) {
      throw new PaddockError(`Two recordings are of ${rpm} rpm.`, {
        code: 'sound/rpm-repeated',
        field: 'sound.engine',
        remedy: 'Give each its own "rpm".',
      });
    }
    loops.push({ rpm, samples: await readLoop(await namedFile(job.beside, file)) });
  }
  return loops.sort((a, b) => a.rpm - b.rpm);
}

/** The game plays the idle as it is, so a recording has to be brought down to that pitch beforehand. */
function slowedTo(idleRpm: number, { samples, rpm }: Loop): Float32Array {
  const sampleRate = Math.round(MIXER_RATE * Math.min(1, idleRpm / rpm));
  return resampled({ samples, sampleRate }, MIXER_RATE, { loops: true }).samples;
}

interface SoundJob {
  car: string;
  specification: Pick<Specification, 'cylinders' | 'idleRpm' | 'redline'>;
  beside: ReadBeside;
  reporter: Reporter;
}

export async function soundMembers({ engine, idle, horn }: SoundOptions, job: SoundJob): Promise<Member[]> {
  const { cylinders, idleRpm, redline } = job.specification;
  const names = carMembers(job.car);
  const synthesised = (rpm: number): Loop => ({
    rpm,
    samples: peakNormalised(synthesiseEngine(cylinders, rpm)),
  });
  const loops = engine
    ? await recordedLoops(engine, job)
    : [0.36, 0.75].map((share) => synthesised(Math.round(share * redline)));
  // Other cars have a single band, so they get the loop that needs the least change of pitch.
  const distant = maxBy(loops, ({ rpm }) => -Math.abs(rpm - 0.7 * redline));
  const rpms = loops.map(({ rpm }) => rpm);
  const bands = [...engineBands([distant.rpm], redline), ...engineBands(rpms, redline)];
  const recorded = async (path: string) => readLoop(await namedFile(job.beside, path));
  const madeIdle = () => (engine ? slowedTo(idleRpm, loops[0]) : synthesised(idleRpm).samples);

  const member = (name: string, samples: Float32Array) =>
    soundFormat.toMember(name, soundToEffect({ sampleRate: MIXER_RATE, samples }, { loops: true }));
  return [
    engineSoundFormat.toMember(names.soundBands, newEngineSound(bands)),
    ...[distant, ...loops].map(({ samples }, band) => member(names.bandSound(band), samples)),
    member(names.idleSound, idle ? await recorded(idle) : madeIdle()),
    ...(horn ? [member(names.horn, await recorded(horn))] : []),
  ];
}
