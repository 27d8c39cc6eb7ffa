import { describe, expect, test } from 'vitest';
import { boundsOf } from '../../../src/geometry/vector.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { paintedImage } from '../../../src/media/image.ts';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { axesToward } from '../../../src/geometry/camera.ts';
import { trianglesOfSolid } from '../../../src/track/solids/shapes.ts';
import {
  FIELD,
  band,
  block,
  flipped,
  mesh,
  oval,
  plainCircuit,
  quad,
  road,
} from '../../support/track-models.js';
import { imported, roughly } from './judge.js';

const on = (...objects) => imported([...plainCircuit(), ...objects]);
const card = (x, z, top = 2) => quad([x - 1, top, z], [x + 1, top, z], [x + 1, 0, z], [x - 1, 0, z]);

describe('solids', () => {
  test('a finely cut wall becomes few boxes, open at their joints, where it is drawn', async () => {
    const wall = band(oval, [-10, 0], [-10, 1], { steps: 600, to: 0.5 });
    const { scene, isSolid } = await on(mesh('wall', wall));
    const boxes = scene.solids.filter(({ halfExtents }) => halfExtents[1] === 0.5);
    expect(boxes.length).toBeLessThan(45);
    expect(
      boxes.flatMap(({ openFront, openBack }) => [openFront, openBack]).filter((isOpen) => !isOpen),
    ).toHaveLength(2);
    for (let angle = 0; angle < 3; angle += 0.01) {
      expect(isSolid([190 + 59.5 * Math.sin(angle), 0.5, 59.5 * Math.cos(angle)])).toBe(true);
    }
    expect([isSolid([0, 0.5, 58]), isSolid([0, 2, 59.6]), isSolid([0, 0.5, -59.6])]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('a wall across the lap is opened, with a warning', async () => {
    const { isSolid, warnings } = await on(
      mesh('wall', quad([0, 2, 20], [0, 2, 80], [0, 0, 80], [0, 0, 20])),
    );
    expect([50, 54, 70].map((z) => isSolid([0.4, 0.5, z]))).toEqual([false, false, true]);
    expect(warnings).toMatch(/across the lap.*"wall" at \(/);
  });

  test('the world is closed where the ground ends, and nowhere else', async () => {
    const { scene, isSolid } = await on();
    for (let x = -195; x < 280; x += 3) expect(isSolid([x, 1, 99.6])).toBe(true);
    const [west, south, east, north] = FIELD;
    for (const {
      centre: [x, , z],
    } of scene.solids) {
      expect(Math.min(x - west, z - south, east - x, north - z)).toBeCloseTo(-0.3);
    }
  });

  test('boxes, spheres and tubes are fitted, and hidden ones are not drawn', async () => {
    const sphere = { kind: 'sphere', centre: [10, 1, 0], radius: 1.5 };
    const tube = { kind: 'tube', from: [20, 0, 0], to: [20, 5, 0], radius: 0.3 };
    const { scene } = await on(
      mesh('solid', block([0, 0, 0], [2, 1, 9], [0.6, 0, 0.8])),
      mesh('solid sphere hidden', trianglesOfSolid(sphere)),
      mesh('collision_tube', trianglesOfSolid(tube)),
    );
    expect(scene.solids.slice(0, 3)).toMatchObject([
      { kind: 'box', centre: roughly([0, 0.5, 0], 2), halfExtents: roughly([1, 0.5, 4.5], 2) },
      { kind: 'sphere', centre: roughly(sphere.centre, 2), radius: expect.closeTo(1.5) },
      { kind: 'tube', from: roughly(tube.from, 2), to: roughly(tube.to, 2), radius: expect.closeTo(0.3) },
    ]);
    expect(scene.visuals).toHaveLength(3);
  });
});

describe('props', () => {
  test('signs, obstacles, billboards and cameras', async () => {
    const eastward = { axes: axesToward([1, 0, 0]) };
    const { scene, notes } = await on(
      mesh('Sign_50', card(30, 60)),
      mesh('sign over road', block([0, 6, 50], [1, 1, 5])),
      ...[0, 5].map((x) =>
        mesh('obstacle_ball_7,5kg', block([x, 0, 20], [1, 2, 3], [1, 0, 0]), undefined, eastward),
      ),
      mesh('billboards', [...card(0, 0, 5), ...card(10, 0, 5)]),
      newObject('Camera.001', [], { position: [1, 9, 2], isCamera: true, ...eastward }),
      newObject('camera', [], { position: [3, 9, 4] }),
    );
    expect(scene.signs).toMatchObject([{ foot: [30, 0, 60], height: 2 }]);
    expect(notes).toMatch(/"sign over road" \(not standing on the ground\) at/);

    const [first, second] = scene.obstacles;
    expect(second).toMatchObject({
      shape: 'ball',
      massKilograms: 7.5,
      position: [5, 20],
      yawDegrees: 90,
      model: first.model,
    });
    expect(boundsOf([second.visuals[0].positions]).max).toEqual([0.5, 1, 1.5]);

    expect(scene.billboards.map(({ position }) => position)).toEqual([
      [0, 0, 0],
      [10, 0, 0],
    ]);
    // Modelled facing south, and stored facing +z: so turned half round, not mirrored.
    expect([...scene.billboards[1].visuals[0].positions.slice(0, 3)]).toEqual(roughly([1, 5, 0], 2));
    expect(scene.cameras).toEqual([{ position: [1, 9, 2], direction: [1, 0, 0] }, { position: [3, 9, 4] }]);
  });

  test('obstacles that the game has no room for become scenery', async () => {
    const cones = Array.from({ length: 40 }, (_, i) => mesh('obstacle', block([i, 0, 0], [1, 1, 1])));
    expect((await on(...cones)).scene.obstacles).toHaveLength(32);
  });
});

describe('what is drawn', () => {
  const pictured = (name, red, side = 4) =>
    newMaterial('a', { texture: { name, image: filledImage(side, side, [red, 0, 0]) } });

  test('open two-sided meshes get backs, and closed ones that are inside out are turned', async () => {
    const twoSided = newMaterial('a', { doubleSided: true });
    const cube = block([0, 0, 0], [2, 2, 2]);
    const { scene, notes } = await on(
      mesh('a', card(0, 0), twoSided),
      mesh('b', card(0, 0)),
      mesh('c', cube, twoSided),
      mesh('d', flipped(cube)),
    );
    expect(scene.visuals.slice(2).map(({ indices }) => indices.length / 3)).toEqual([4, 2, 12, 12]);
    expect(notes).toMatch(/Turned 12 flipped faces the right way out: "d" at/);
  });

  test('textures get short names of their own, and equal pictures share one', async () => {
    const materials = [
      pictured('maps/Very Long Näme one.png', 1, 512),
      pictured('Very Long Näme two.png', 2),
      pictured('sky1.png', 3),
      pictured('copy.png', 3),
    ];
    const { scene, notes } = await on(...materials.map((material) => mesh('a', card(0, 0), material)));
    expect(scene.visuals.slice(2).map(({ texture }) => texture)).toEqual([
      'verylongnam.tex',
      'verylongn_2.tex',
      't_sky1.tex',
      't_sky1.tex',
    ]);
    expect(notes).toMatch(/Shrank .* verylongnam.tex \(512 x 512\)/);
  });

  describe('past the texture budget', () => {
    /** A card whose picture is red by its number, with a green right half, `repeats` times across. */
    function poster(number, { height, repeats = 1, transparency = 'opaque' }) {
      const alpha = transparency === 'keyed' ? 0 : 255;
      const image = paintedImage(8, 8, (x) => (x < 4 ? [number, 0, 0] : [number, 255, 0, alpha]));
      const object = mesh(
        'a',
        card(0, 0, height),
        newMaterial('a', { texture: { name: `t${number}.png`, image }, transparency }),
      );
      const [part] = object.parts;
      part.uvs = Float32Array.of(0, 0, repeats, 0, repeats, 1, 0, 1);
      return object;
    }

    /** The texel that a card shows, a share of the way across it. */
    function shown({ textures }, { texture, uvs }, share) {
      const { width, height, data } = textures.get(texture).image;
      const [u, v] = [uvs[0] + share * (uvs[2] - uvs[0]), (uvs[1] + uvs[5]) / 2];
      const at = 4 * (Math.floor(v * height) * width + Math.floor((u % 1) * width));
      return [...data.subarray(at, at + 4)];
    }

    test('the least seen share sheets, and every picture still shows', async () => {
      const posters = Array.from({ length: 100 }, (_, i) =>
        poster(i, { height: 1 + i, transparency: i === 1 ? 'keyed' : 'opaque', repeats: i === 2 ? 3 : 1 }),
      );
      const { scene, notes } = await on(...posters);
      const cards = scene.visuals.slice(2);
      expect(scene.textures.size).toBeLessThanOrEqual(77);
      expect(cards.map((visual) => shown(scene, visual, 0.1))).toEqual(posters.map((_, i) => [i, 0, 0, 255]));
      expect([shown(scene, cards[0], 0.9), shown(scene, cards[1], 0.9)[3]]).toEqual([[0, 255, 0, 255], 0]);
      expect([0, 2, 99].map((i) => cards[i].texture)).toEqual(['pdsheet1.tex', 't2.tex', 't99.tex']);
      expect(notes).toMatch(/share sheets, at 128 pixels each: "t0.png"/);
    });

    test('a picture that repeats does so on its sheet too', async () => {
      const { scene } = await on(
        ...Array.from({ length: 90 }, (_, i) => poster(i, { height: 1 + i, repeats: 2 })),
      );
      const [smallest] = scene.visuals.slice(2);
      expect(smallest.texture).toBe('pdsheet1.tex');
      expect([1, 3, 5, 7].map((eighths) => shown(scene, smallest, eighths / 8)[1])).toEqual([0, 255, 0, 255]);
    });
  });
});

test('a model is scaled, mirrored, and moved only when it lies outside the world', async () => {
  const mirrored = await imported(plainCircuit(), { scale: 2, mirror: true });
  expect([mirrored.shift, mirrored.at(-480, 0).surface, mirrored.at(320, 0).surface]).toEqual([
    [0, 0, 0],
    0,
    0,
  ]);
  const far = await imported([
    mesh(
      'road',
      road().map((face) => face.map(([x, y, z]) => [x + 20_000, y, z])),
    ),
  ]);
  expect([far.shift, far.at(200, 0).surface]).toEqual([[-20_040, 0, 0], 0]);
  await expect(imported(plainCircuit(), { scale: 100 })).rejects.toThrow(/world is 9,600 m across/);
});
