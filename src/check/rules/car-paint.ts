import { sameName } from '../../base/files.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { canvasFormat } from '../../formats/viper/canvas.ts';
import type { ViperMesh } from '../../formats/viper/mesh.ts';
import { TexelFormat, sideOf, textureFormat } from '../../formats/viper/texture.ts';
import { bodiesOf, wholeCar } from '../car.ts';
import { texturesOf } from '../meshes.ts';
import { family } from '../rule.ts';

const PAINT_KIT_SIDE = 256;
const UV_SLACK = 0.01;

function firstMaterialLeavesSkin({ materials: [first], vertices }: ViperMesh): boolean {
  const uvs = vertices.uvs.subarray(2 * first.vertexStart, 2 * first.vertexEnd);
  return uvs.some((value) => value < -UV_SLACK || value > 1 + UV_SLACK);
}

export const carPaint = family(
  wholeCar,
  {
    'paint/skin-missing': {
      severity: 'warning',
      when: 'A body has a material named `<car>.tex`, and the car has no `<car>1.tex`.',
      effect:
        "The player's car is flat red there until the Paint Kit has saved a skin, even if `<car>.tex` is a member.",
      evidence: 'engine',
      remedy: 'Add the skin under this name.',
    },
    'paint/foreign-slot': {
      severity: 'note',
      when: 'A body still has a material named `viper.tex`, and none named for its own car.',
      effect: 'The Paint Kit and scuffs do not change it.',
      evidence: 'derived',
      remedy: 'Name the material `<car>.tex`, and the skin `<car>1.tex`.',
    },
    'paint/slot-not-first': {
      severity: 'note',
      when: 'The paint slot is not the first material of the nearest body.',
      effect: 'Only the first material marks scuffs, so they show in the wrong places.',
      evidence: 'engine',
      remedy: 'Put the paint slot first.',
    },
    'paint/uv-outside': {
      severity: 'warning',
      when: 'The paint slot is first, and has texture coordinates outside 0 to 1.',
      effect: 'With damage on, a hit there marks cells outside the skin.',
      evidence: 'derived',
      remedy: 'Keep its texture coordinates within 0 to 1.',
    },
    'paint/damage-format': {
      severity: 'warning',
      when: 'The damage overlay is not a full-alpha texture.',
      effect: 'The game ignores it, and shows no scuffs.',
      evidence: 'engine',
      remedy: 'Make it from a picture with soft transparency.',
    },
    'paint/damage-size': {
      severity: 'error',
      when: 'The damage overlay is smaller than the skin.',
      effect: "With damage on, the game reads it at the skin's size: garbage or a crash.",
      evidence: 'engine',
      remedy: 'Make it as large as the skin.',
    },
    'paint/canvas-size': {
      severity: 'warning',
      when: `The car's canvas is not ${PAINT_KIT_SIDE} x ${PAINT_KIT_SIDE}.`,
      effect: 'The Paint Kit works at that size, so the picture does not fit the car.',
      evidence: 'derived',
      remedy: 'Resize it.',
    },
  },
  (car, report) => {
    const { name, names, has, read } = car;
    const bodies = bodiesOf(car);
    const textures = texturesOf(bodies.filter((body) => body !== undefined));
    const hasSlot = textures.has(names.paintSlot.toLowerCase());
    // The Viper's skins are in the game's paint packs.
    if (hasSlot && !has(names.skin) && !sameName(name, PRIMARY_CAR)) {
      report('paint/skin-missing', 'The car does not have this skin.', { member: names.skin });
    }

    const [body] = bodies;
    const at = { member: names.body(0) };
    if (!hasSlot && textures.has(`${PRIMARY_CAR}.tex`))
      report('paint/foreign-slot', "It has the Viper's paint slot.", at);
    const slot = body?.materials.findIndex(({ texture }) => sameName(texture, names.paintSlot)) ?? -1;
    if (slot > 0) report('paint/slot-not-first', `The paint slot is material ${slot}.`, at);
    if (body && slot === 0 && firstMaterialLeavesSkin(body))
      report('paint/uv-outside', 'The paint slot tiles its skin.', at);

    const [skin, damage] = [names.skin, names.damage].map((member) => read(member, textureFormat));
    if (damage && damage.format !== TexelFormat.alpha) {
      report('paint/damage-format', `Its format is ${damage.format}, not 2.`, { member: names.damage });
    } else if (damage && skin && sideOf(damage) < sideOf(skin)) {
      report('paint/damage-size', `Its side is ${sideOf(damage)}, and the skin's is ${sideOf(skin)}.`, {
        member: names.damage,
      });
    }
    const canvas = read(names.canvas, canvasFormat);
    if (canvas && (canvas.width !== PAINT_KIT_SIDE || canvas.height !== PAINT_KIT_SIDE)) {
      report('paint/canvas-size', `It is ${canvas.width} x ${canvas.height}.`, { member: names.canvas });
    }
  },
);
