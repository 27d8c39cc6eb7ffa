import { blankCanvas, canvasFormat } from '../../../src/formats/viper/canvas.ts';
import { newEngineSound } from '../../../src/formats/viper/engine-sound.ts';
import { textureFormat } from '../../../src/formats/viper/texture.ts';
import { band, body, car, texture } from '../good.js';

const physics = (fields) => car().edit('comet.cf', fields);
const secondBand = (fields) => car().edit('comete.ens', ({ bands }) => Object.assign(bands[1], fields));
const cell = (table, row, column, text) => car().edit(table, ({ rows }) => (rows[row][column] = text));
const movedVertex = (axis, metres) =>
  car().edit('comet0.mod', ({ vertices }) => (vertices.positions[axis] = metres));
const withBodies = (mod, mesh) => [0, 1, 2, 3, 4].reduce((_, lod) => mod.put(`comet${lod}.mod`, mesh), mod);

export const brokenCars = {
  'car/renamed': () => car().named('meteor.car'),
  'car/name-has-dot': () => car().named('comet.old.car'),
  'car/name-too-long': { make: () => car('elevenchars'), also: ['member/name-too-long'] },
  'car/name-characters': () => car('co-met'),
  'car/member-missing': () => car().remove('comet1.sfx'),
  'car/upgrades-missing': () => car('viper'),

  'car/table-size': () => car().edit('cometL.tab', ({ rows }) => rows.pop()),
  'car/wheel-set': () => cell('cometL.tab', 2, 1, '3'),
  'car/lod-order': () => cell('cometL.tab', 2, 0, '12'),
  'car/lod-flags': () => cell('cometL.tab', 0, 2, 'Alpha Spec'),
  'car/spec-overrun': () => cell('comet1.tab', 6, 1, 'x'.repeat(32)),
  'car/spec-number': () => cell('comet1.tab', 8, 1, '12345678'),
  'car/spec-speed': () => cell('comet1.tab', 5, 1, '185'),
  'car/eye-ahead': () => cell('cockpit.tab', 0, 3, '0.2'),
  'car/gauge-scale': () => cell('cockpit.tab', 5, 3, '0'),

  'physics/not-finite': () => physics({ caster: NaN }),
  'physics/divisor': () => physics({ torque_rpm: 5200 }),
  'physics/impossible': () => physics({ mass: -3500 }),
  'physics/aeroplane': () => physics({ rtrack: -10 }),
  'physics/curve-upside-down': () => physics({ power_max: 600 }),
  'physics/stalls': () => physics({ idle_speed: 300 }),
  'physics/power-understated': () => physics({ power_max: 320, idle_speed: 2000 }),
  'physics/no-gears': () => physics({ gear_ratio1: -1 }),
  'physics/gears-ignored': () => physics({ gear_ratio2: 2 }),
  'physics/gears-lost': () => physics({ gear_ratio1: 3 }),
  'physics/gear-step': () => physics({ gear_ratio1: 22, gear_ratio2: 2, num_gears: 2 }),
  'handling/bottoms-out': () => physics({ rear_lift: -4 }),
  'handling/shakes': () => physics({ mx: 3000, my: 3000, mz: 1200 }),
  'handling/chatters': () => physics({ ftyre_stiffness_scale: 2 }),
  'handling/cannot-stop': () => physics({ fbrake1: 200, rbrake1: 200, fbrake2: 300 }),
  'handling/lifts-rear': () => physics({ cm_height: 22, weight_distribution: 80 }),
  'handling/lifts-front': () =>
    physics({ cm_height: 30, weight_distribution: 30, rgrip_scale: 1.5, mx: 90000, mz: 20000 }),
  'handling/rolls': () => physics({ cm_height: 30, power_max: 150, torque_max: 163 }),

  'bands/too-many': () => car().put('comete.ens', newEngineSound(new Array(8).fill(band()))),
  'bands/divisor': () => secondBand({ referenceRpm: 0 }),
  'bands/order': () => secondBand({ rpmOn: 2000 }),
  'bands/too-few': () => car().put('comete.ens', newEngineSound([band()])),
  'bands/silent-at-redline': () => secondBand({ rpmPeak: 5000, rpmOff: 5500 }),
  'sound/short-loop': () =>
    car().edit('comet0.sfx', (sound) => (sound.samples = sound.samples.subarray(0, 512))),
  'sound/loop-gap': () => car().edit('comet0.sfx', { tail: new Uint8Array(4096) }),

  'car/body-empty': () => car().put('comet0.mod', body('comet.tex', 0)),
  'car/body-drags': () => movedVertex(1, -0.15),
  'car/body-scale': () => movedVertex(2, -40),
  'car/body-wide': () => movedVertex(0, 2.5),
  'car/slow-load': { make: () => withBodies(car(), body('comet.tex', 72)), also: ['mesh/too-many-vertices'] },

  'paint/skin-missing': () => car().set('comet1.tex', { name: 'comet.tex' }),
  'paint/foreign-slot': () =>
    withBodies(car(), body('VIPER.tex')).add(textureFormat.toMember('viper.tex', texture())),
  'paint/slot-not-first': () =>
    car().edit('comet0.mod', ({ materials }) => materials.unshift({ ...materials[0], texture: '' })),
  'paint/uv-outside': () => car().edit('comet0.mod', ({ vertices }) => (vertices.uvs[0] = 1.5)),
  'paint/damage-format': () => car().put('cometd.tex', texture(32)),
  'paint/damage-size': () => car().put('cometd.tex', texture(16, { format: 2 })),
  'paint/canvas-size': () => car().add(canvasFormat.toMember('comet.cvs', blankCanvas(64, 64))),
  'mods/replaces-shared': () => car().add({ ...car().member('cometi.sfx'), name: 'horn.sfx' }),
};
