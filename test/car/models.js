// Small cars as OBJ text, in the file's own right-handed frame: y up, the nose at +z, the road at y = 0.
import { inputAmong } from '../../src/base/files.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { fitModel } from '../../src/car/model.ts';
import { readCarSource } from '../../src/car/source.ts';
import { findMember } from '../../src/formats/viper/archive.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { textFile } from '../support/bytes.js';
import { listener } from '../support/reporter.js';

/** An outline of [z, y] points, anticlockwise with z to the right, drawn out from `left` to `right`. */
export function prism(name, material, [left, right], outline) {
  const count = outline.length;
  const points = [left, right].flatMap((x) => outline.map(([z, y]) => [x, y, z]));
  const ring = [...outline.keys()];
  const sides = ring.map((i) => [i, i + count, ((i + 1) % count) + count, (i + 1) % count]);
  return { name, material, points, faces: [ring, ring.map((i) => i + count).reverse(), ...sides] };
}

export const box = (name, material, across, [low, high], [back, front]) =>
  prism(name, material, across, [
    [back, low],
    [front, low],
    [front, high],
    [back, high],
  ]);

export function disc(name, material, across, [z, y], radius, sides = 12) {
  const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  return prism(
    name,
    material,
    across,
    angles.map((angle) => [z + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
  );
}

/** 4.2 m by 1.8 m, with its underside at 0.2 m, a low bonnet and an upright tail. */
export const shell = (name = 'body') =>
  prism(
    name,
    'paint',
    [-0.9, 0.9],
    [
      [-2, 0.2],
      [2.2, 0.2],
      [2.2, 0.6],
      [0.9, 0.8],
      [0.3, 1.4],
      [-1.9, 1.4],
      [-2, 0.8],
    ],
  );

/** Wheelbase 2.6 m about z = 0.1, tracks 1.6 and 1.5 m, radius 0.33 m. */
export function wheels(name = () => 'thing', make = disc) {
  return [
    [1.4, 0.8, 'front'],
    [-1.2, 0.75, 'rear'],
  ].flatMap(([z, x, axle]) =>
    [-x, x].map((middle) => make(name(axle), 'black', [middle - 0.12, middle + 0.12], [z, 0.33], 0.33)),
  );
}

export const estate = () => [shell(), ...wheels()];

const MATERIALS =
  'newmtl paint\nKd 0.1 0.5 0.2\nnewmtl black\nKd 0.1 0.1 0.1\nnewmtl red\nKd 1 0 0\nnewmtl white\nKd 1 1 1\nnewmtl glass\nKd 0.2 0.3 0.4\n';

/** `move` is applied to every point. With `isMerged`, all pieces are one unnamed object. */
export function objFiles(pieces, { move = (point) => point, isMerged = false, materials = MATERIALS } = {}) {
  let first = 1;
  const blocks = pieces.map(({ name, material, points, faces }) => {
    const lines = [
      ...(isMerged ? [] : [`o ${name}`]),
      `usemtl ${material}`,
      ...points.map((point) => `v ${move(point).join(' ')}`),
      ...faces.map((face) => `f ${face.map((corner) => first + corner).join(' ')}`),
    ];
    first += points.length;
    return lines.join('\n');
  });
  return [
    textFile('model.obj', `mtllib model.mtl\n${blocks.join('\n')}\n`),
    textFile('model.mtl', materials),
  ];
}

export const sourceOf = ([model, ...others], options) => readCarSource(inputAmong(model, others), options);

export const fitted = async (files, options) => fitModel(await sourceOf(files, options), listener());

export async function built(files, options, name = 'test') {
  const reporter = listener();
  const car = await buildCar(await sourceOf(files, options), name, reporter);
  return { ...car, ...reporter, file: { name: `${name}.car`, bytes: car.bytes } };
}

export const memberNames = ({ members }) => members.map(({ name }) => name);
export const contentOf = (archive, name, format) => format.fromMember(findMember(archive, name));
export const meshOf = (archive, name) => contentOf(archive, name, meshFormat);
export const texturesOf = (archive, name) => meshOf(archive, name).materials.map(({ texture }) => texture);

/** The pixels of a picture that pass `test(red, green, blue)`, as [x, y]. */
export function pixelsWhere({ width, data }, test) {
  const found = [];
  for (let at = 0; at < data.length; at += 4) {
    if (test(data[at], data[at + 1], data[at + 2]))
      found.push([(at / 4) % width, Math.floor(at / 4 / width)]);
  }
  return found;
}
