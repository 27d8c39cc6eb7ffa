// The names that the game asks a car for, all formed from its file name (docs/formats/viper-cars.md).
import { baseName } from '../base/files.ts';

export const carLimits = {
  /** Past this the game cannot find the members. */
  nameLength: 10,
  /** Leaves room for textures named like `viperd1.tex`. */
  advisedNameLength: 9,
  carFiles: 32,
  leastLods: 5,
  mostLods: 8,
  soundBands: 7,
  gears: 7,
  /** Only so many of a mesh's first materials get the reflection pass. */
  shinyMaterials: 10,
  specSheetRows: 13,
  cockpitRows: 6,
  /** From further ahead, the car's origin is behind the camera and the game skips the interior. */
  foremostEyeZ: 0.1,
  /** Allows for the camera's tilt. */
  advisedEyeZ: -0.1,
} as const;

/** The car that the AI and careers always drive. */
export const PRIMARY_CAR = 'viper';

/** The AI's drivers, each with a paint of its own. */
export const AI_DRIVERS = 7;

/** What Paddock keeps in a car for itself, under names that the game never asks for. */
export const recordMembers = { credits: 'credits.tab', levels: 'levels.tab', unpainted: 'unpainted.tex' };

export const isRecordMember = (name: string): boolean =>
  Object.values(recordMembers).includes(name.toLowerCase());

/** The name that the game knows a car file by: it cuts at the first dot. */
export function carNameOf(path: string): string {
  return baseName(path).split('.')[0];
}

export function carMembers(car: string) {
  return {
    physics: `${car}.cf`,
    setup: `${car}.ccs`,
    upgrades: `${car}.ugs`,
    canvas: `${car}.cvs`,
    lodTable: `${car}L.tab`,
    specSheet: `${car}1.tab`,
    body: (lod: number) => `${car}${lod}.mod`,
    brakeGlow: `${car}b.mod`,
    wing: `${car}s.mod`,
    cockpitTable: 'cockpit.tab',
    cockpit: `${car}c.mod`,
    steeringWheel: `${car}w.mod`,
    needle: 'needle.mod',
    /** A material with this name takes the skin. It need not be a member. */
    paintSlot: `${car}.tex`,
    skin: `${car}1.tex`,
    /** For drivers 0 to 6. The first is also the skin. */
    aiPaint: (driver: number) => `${car}${driver + 1}.tex`,
    damage: `${car}d.tex`,
    soundBands: `${car}e.ens`,
    bandSound: (band: number) => `${car}${band}.sfx`,
    idleSound: `${car}i.sfx`,
    horn: `${car}h.sfx`,
    frontTyre: `${car}f.tir`,
    rearTyre: `${car}r.tir`,
  };
}
export type CarMembers = ReturnType<typeof carMembers>;

/** Whether the game itself forms this member's name from the car's. */
export function isFormedName(car: string, member: string): boolean {
  const suffixes =
    /^(\.(cf|ccs|ugs|cvs)|[l1]\.tab|[0-7bscw]\.mod|[1-7d]?\.tex|e\.ens|[0-6ih]\.sfx|[fr]\.tir)$/;
  const name = member.toLowerCase();
  return name.startsWith(car.toLowerCase()) && suffixes.test(name.slice(car.length));
}

/** Something of the game's own that a car replaces, for every car in the race, by carrying its name. */
export interface SharedAsset {
  name: string;
  role: string;
  /** The member that does the same for one car alone. */
  ownForm?: 'brakeGlow' | 'damage' | 'horn' | 'setup' | 'frontTyre';
}

const assets = (role: string, names: string, ownForm?: SharedAsset['ownForm']): SharedAsset[] =>
  names.split(' ').map((name) => ({ name, role, ownForm }));

/** `needle.mod` is not here, because every car with a cockpit has to carry it. */
export const sharedAssets: readonly SharedAsset[] = [
  ...assets('the road wheels', 'wheel_1.mod wheel_2.mod wheel_3.mod'),
  ...assets('the blurred road wheels', 'fwheel_1.mod fwheel_2.mod fwheel_3.mod'),
  ...assets('the X-ray suspension', 'arm_ul.mod arm_ur.mod arm_ll.mod arm_lr.mod arm_sl.mod arm_sr.mod'),
  ...assets('the X-ray view', 'spin_l.mod spin_r.mod diskglow.mod xray.mod xray.tex'),
  ...assets('the default brake glow', 'brakelt.mod', 'brakeGlow'),
  ...assets('the horn ball', 'ball.mod'),
  ...assets('the underside', 'ucar.tex'),
  ...assets('the wheel texture and the shadow', 'wheels.tex'),
  ...assets('glass, lights and dust', 'effects.tex effectsx.tex'),
  ...assets('the skid marks', 'skid.tex'),
  ...assets('the water splash', 'splash.tex splash.sfx'),
  ...assets('the default damage overlay', 'damage.tex', 'damage'),
  ...assets('the reflection', 'envmap.tex'),
  ...assets('the default tyre', 'def_tire.tir', 'frontTyre'),
  ...assets('the default set-up', 'default.ccs', 'setup'),
  ...assets("the AI's set-up", 'aidef.ccs'),
  ...assets('the default horn', 'horn.sfx', 'horn'),
  ...assets('a driving sound', 'road1.sfx road2.sfx scrape.sfx shift1.sfx squeal.sfx'),
  ...assets('the starter', 'start.sfx'),
  ...assets('a crash sound', 'crash1.sfx crash2.sfx crash3.sfx'),
  ...assets('the countdown', 'ready.sfx go.sfx'),
  ...assets('the spotter', 'cboth.sfx cclear.sfx cleft.sfx cright.sfx'),
  ...assets('the tachometer picture', 'rpm.stp'),
];

export function sharedAsset(name: string): SharedAsset | undefined {
  return sharedAssets.find((asset) => asset.name === name.toLowerCase());
}
