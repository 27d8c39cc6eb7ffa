// A track and a car with no findings, and the means to break them in one way at a time.
import {
  lodTable,
  specSheetLabels,
  specSheetTable,
  stockLodRows,
  cockpitTable,
} from '../../src/engine/car-tables.ts';
import { besideLine, placeAtDistance, pointOnLine } from '../../src/engine/line-query.ts';
import { groundAt } from '../../src/engine/ground-query.ts';
import { findMember, newArchive, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { engineSoundFormat, newEngineSound } from '../../src/formats/viper/engine-sound.ts';
import { formatOfMember } from '../../src/formats/viper/index.ts';
import {
  faceColumns,
  meshFormat,
  plainMaterial,
  unusedMeshFields,
  vertexColumns,
} from '../../src/formats/viper/mesh.ts';
import { standInViper } from '../../src/engine/physics/stand-ins.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { newSoundEffect, soundFormat } from '../../src/formats/viper/sound.ts';
import { tableFormat } from '../../src/formats/viper/table.ts';
import { levelPlace, textureFormat } from '../../src/formats/viper/texture.ts';
import { silent } from '../../src/base/reporter.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { loopOf, ribbonScene } from '../support/ribbon-scene.js';

/** An archive that is being broken. Each method changes it and gives it back. */
export class Mod {
  constructor(name, bytes) {
    this.name = name;
    this.archive = readArchive(bytes.slice());
  }

  get bytes() {
    return writeArchive(this.archive);
  }

  member = (name) => findMember(this.archive, name);
  read = (name) => formatOfMember(this.member(name)).fromMember(this.member(name));

  /** `change` alters the content in place; an object is assigned to it. */
  edit(name, change) {
    const content = this.read(name);
    if (typeof change === 'function') change(content, this);
    else Object.assign(content, change);
    return this.put(name, content);
  }

  put(name, content) {
    return this.set(name, { payload: formatOfMember(this.member(name)).toMember(name, content).payload });
  }

  /** Changes the fields of a member's directory entry. */
  set(name, fields) {
    Object.assign(this.member(name), fields);
    return this;
  }

  header(fields) {
    Object.assign(this.archive, fields);
    return this;
  }

  add(...members) {
    return this.header(newArchive([...this.archive.members, ...members]));
  }

  remove(name) {
    return this.header(newArchive(this.archive.members.filter((member) => member !== this.member(name))));
  }

  named(name) {
    return Object.assign(this, { name });
  }

  /** The point on the ground so far round the lap, and so far to the right of the centre line. */
  spot(metres, right = 0) {
    const centre = this.read('track.ild');
    const [x, z] = besideLine(pointOnLine(centre, placeAtDistance(centre, metres)), right);
    return [x, groundAt(this.read('track.bpp'), x, z)?.height ?? 0, z];
  }
}

/** An upright rectangle that faces along z, with its foot at a point. */
export const board = ([x, y, z], width = 2, height = 2) => ({
  texture: 'tarmac.tex',
  positions: [-1, 1].flatMap((side) => [0, height].flatMap((up) => [x + (side * width) / 2, y + up, z])),
  uvs: [0, 1, 0, 0, 1, 1, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
});

// prettier-ignore
export const box = ([x, y, z], halfExtents = [1, 1, 0.1]) =>
  ({ kind: 'box', centre: [x, y + halfExtents[1], z], axes: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], halfExtents });

const loop = () =>
  loopOf(90, (angle) => [30 + 190 * Math.cos(angle), 2 * Math.sin(2 * angle), 120 * Math.sin(angle) - 20]);

/** A level place on the verge, at the east end of the loop. */
export const VERGE = [228.5, 0, -20];

/** The track's scene: an oval of 1 km with a wall, a sign and a cone beside it. */
function goodScene() {
  const scene = ribbonScene(loop());
  scene.visuals.push(board(VERGE));
  scene.solids.push(box(VERGE));
  scene.signs.push({ foot: [-168.5, 0, -20], height: 2, radius: 0.1, visuals: [board([0, 0, 0])] });
  const cone = {
    shape: 'cube',
    model: 'cone.mod',
    visuals: [board([0, 0, -0.2], 1, 1), board([0, 0, 0.2], 1, 1)],
    yawDegrees: 0,
    massKilograms: 5,
  };
  scene.obstacles.push({ ...cone, position: [30, 109] });
  return scene;
}

/** The track built from its scene after `change`. */
export function trackFrom(change = () => {}) {
  const scene = goodScene();
  change(scene);
  return new Mod('oval.tra', compileTrack(scene, silent).bytes);
}

let trackBytes;
export const track = () => new Mod('oval.tra', (trackBytes ??= trackFrom().bytes));

export function texture(side = 16, fields = {}, texel = 0x8410) {
  const levelCount = Math.log2(side) + 1;
  const texels = new Uint16Array(levelPlace(levelCount - 1).end).fill(texel);
  const header = { format: 0, useMipmaps: 1, wrap: 0, shrinkPriority: 0, colourKey: 0, unused: 0 };
  return { ...header, levelCount, texels, trailing: new Uint8Array(), ...fields };
}

/** A curved sheet of `side` x `side` vertices, the size of a car. */
export function body(textureName, side = 3) {
  const vertices = vertexColumns.create(side * side);
  const indices = [];
  for (let i = 0; i < side * side; i++) {
    const [u, v] = [(i % side) / (side - 1), Math.floor(i / side) / (side - 1)];
    vertices.positions.set([1.8 * u - 0.9, 4 * v * (1 - v), 4.4 * v - 2.2], 3 * i);
    vertices.normals.set([0, 1, 0], 3 * i);
    vertices.uvs.set([u, v], 2 * i);
    if (u < 1 && v < 1) indices.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  }
  const faces = { ...faceColumns.create(indices.length / 3), indices: Int16Array.from(indices) };
  const ranges = { vertexStart: 0, vertexEnd: side * side, faceStart: 0, faceEnd: indices.length / 3 };
  const materials = [{ ...plainMaterial, texture: textureName, ...ranges }];
  return { ...unusedMeshFields(), vertices, faces, materials, trailing: new Uint8Array() };
}

const physics = () => ({
  ...standInViper().physics,
  mass: 3500,
  width: 75,
  ftrack: 61,
  rtrack: 62,
  wheelbase: 96,
});

export const band = () => ({
  referenceRpm: 3000,
  lowVolume: 0.4,
  highVolume: 0.5,
  rpmOn: 0,
  rpmFull: 1000,
  rpmPeak: 6000,
  rpmOff: 10_000,
});

export function car(name = 'comet') {
  const hum = newSoundEffect(
    Int16Array.from({ length: 2048 }, (_, i) => (i % 64) * 400 - 12_800),
    { loops: true },
  );
  const gauge = { pivot: [0, 0.7, 0.5], zeroDegrees: -120, fullDegrees: 120, fullScale: 80 };
  const cockpit = {
    eye: [-0.4, 0.9, 0],
    steeringWheel: [-0.4, 0.7, 0.4],
    tachometer: gauge,
    speedometer: gauge,
  };
  const members = [
    physicsFormat.toMember(`${name}.cf`, physics()),
    tableFormat.toMember(`${name}L.tab`, lodTable(stockLodRows().slice(0, 5))),
    tableFormat.toMember(
      `${name}1.tab`,
      specSheetTable(Object.fromEntries(specSheetLabels.map((label) => [label, '9']))),
    ),
    tableFormat.toMember('cockpit.tab', cockpitTable(cockpit)),
    ...[0, 1, 2, 3, 4].map((lod) => meshFormat.toMember(`${name}${lod}.mod`, body(`${name}.tex`))),
    ...[`${name}c.mod`, `${name}w.mod`, 'needle.mod'].map((member) =>
      meshFormat.toMember(member, body('ucar.tex')),
    ),
    engineSoundFormat.toMember(`${name}e.ens`, newEngineSound([band(), band()])),
    ...['i', 0, 1].map((sound) => soundFormat.toMember(`${name}${sound}.sfx`, hum)),
    textureFormat.toMember(`${name}1.tex`, texture(32)),
    textureFormat.toMember(`${name}d.tex`, texture(32, { format: 2 })),
  ];
  return new Mod(`${name}.car`, writeArchive(newArchive(members)));
}

/** The distinct codes of some findings, sorted. */
export const codesOf = (findings) => [...new Set(findings.map(({ code }) => code))].sort();
