// Every row of the registry as bytes and as JSON, whole tracks and cars, and unpacked folders.
import { readdirSync } from 'node:fs';
import { silent } from '../../src/base/reporter.ts';
import { dynoFile } from '../../src/car/dyno/dyno.ts';
import { addLevels } from '../../src/jobs/edit-car-body.ts';
import { renameCarFile } from '../../src/car/rename.ts';
import { readAssignments } from '../../src/base/assignments.ts';
import { setFields } from '../../src/jobs/tune-car.ts';
import { compareTracks } from '../../src/check/compare.ts';
import { readNamed } from '../../src/formats/format.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { formats } from '../../src/formats/registry.ts';
import { diffFiles } from '../../src/jobs/diff.ts';
import { fixFile } from '../../src/jobs/fix.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { redoLines } from '../../src/jobs/redo-lines.ts';
import { release } from '../../src/jobs/release.ts';
import { formOf } from '../../src/jobs/studio/form.ts';
import { listSurfaces } from '../../src/jobs/track-surface.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { LIST_FILE, MANIFEST_FILE, ORIGINAL_FILE } from '../../src/jobs/unpacked/manifest.ts';
import { car, track } from '../../test/check/good.js';
import { attempt, insist } from '../case.js';
import { check, convert, describe, inputOf, unpackAndPack, writeBack } from '../uses.js';

const samplesFolder = new URL('../../test/formats/samples/', import.meta.url);
const samples = {};
for (const file of readdirSync(samplesFolder))
  Object.assign(samples, (await import(new URL(file, samplesFolder))).samples);

const samplesOf = ({ id, extensions }) =>
  samples[id].map((bytes) => ({ name: `sample${extensions[0] ?? ''}`, bytes }));
const fileOf = ({ name, bytes }) => ({ name, bytes });

const asBytes = (format) => ({
  name: format.id,
  seeds: () => samplesOf(format).map((file) => [file]),
  async use([file], dice) {
    await describe(file);
    await check(file);
    await attempt(() => convert([file], dice));
    await attempt(() => diffFiles(samplesOf(format)[0], file));
    await attempt(() => unpackAndPack(file, dice));
    await writeBack(format, file);
    await attempt(() => formOf(format, readNamed(format, file)));
  },
});

const asJson = (format) => ({
  name: `json/${format.id}`,
  seeds: () =>
    samplesOf(format).map((file) => {
      const document = {
        ...JSON.parse(Buffer.from(toJson(format, readNamed(format, file)))),
        units: undefined,
        meanings: undefined,
      };
      return [{ name: 'sample.json', bytes: Buffer.from(JSON.stringify(document)) }];
    }),
  async use([{ bytes }]) {
    const written = fromJson(bytes);
    await insist(() => written.format.summarise(written.format.read(written.bytes)));
  },
});

const JOBS = [
  check,
  (file, dice) => convert([file], dice),
  (file, dice) => convert([file], dice),
  unpackAndPack,
  (file) => fixFile(file, { lossy: true }),
  (file) => release(inputOf([file])),
];
const TRACK_JOBS = [
  (file) => listSurfaces(file),
  (file) => redoLines(file, {}, silent),
  (file) => compareTracks(fileOf(track()), file),
];
const CAR_JOBS = [
  (file) => dynoFile(file),
  (file) => renameCarFile(file, 'meteor', { title: 'Meteor' }),
  (file) => setFields(file, readAssignments(['mass=1000kg'])),
  (file) => addLevels(file),
];

const asMod = (name, make, cost, jobs) => ({
  name: `mod/${name}`,
  cost,
  seeds: () => [[fileOf(make())]],
  async use([file], dice) {
    await describe(file);
    await dice.pick(jobs)(file, dice);
  },
});

/** The car unpacked, with the file called `first` in front. */
const asFolder = (name, first, { raw, firstShare, without = [] }) => ({
  name: `folder/${name}`,
  cost: 3,
  firstShare,
  async seeds() {
    const files = (await unpack(fileOf(car()), { raw })).files.filter((file) => !without.includes(file.name));
    return [files.toSorted((a, b) => (b.name === first) - (a.name === first))];
  },
  use: (files) => packFolder(folderOf(files), 'comet.car'),
});

export const targets = [
  ...formats.map(asBytes),
  ...formats.filter(({ write }) => write).map(asJson),
  asMod('track', track, 20, [...JOBS, ...TRACK_JOBS]),
  asMod('car', car, 8, [...JOBS, ...CAR_JOBS]),
  asFolder('edited', MANIFEST_FILE, { firstShare: 0 }),
  asFolder('manifest', MANIFEST_FILE, { firstShare: 1 }),
  asFolder('reslist', LIST_FILE, { raw: true, firstShare: 0.8, without: [MANIFEST_FILE, ORIGINAL_FILE] }),
];
