import { type Infer, type Layout, bytes, described, f32, i32, struct } from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

type Numbers<Name extends string> = Record<Name, Layout<number>>;

const quantity = (meaning: string, unit?: string) => described(f32, meaning, unit);

/** `fNAME`, then `rNAME`. */
function axles<Name extends string>(name: Name, meaning: string, unit?: string) {
  return Object.fromEntries<Layout<number>>([
    [`f${name}`, quantity(`front ${meaning}`, unit)],
    [`r${name}`, quantity(`rear ${meaning}`, unit)],
  ]) as Numbers<`${'f' | 'r'}${Name}`>;
}

function numbered<Name extends string, N extends number>(name: Name, numbers: N[], field: Layout<number>) {
  return Object.fromEntries(numbers.map((number) => [name + number, field])) as Numbers<`${Name}${N}`>;
}

/** One end of each range that the garage's sliders move across. */
function suspension<End extends 1 | 2>(end: End) {
  const slider = `at slider ${end - 1}`;
  return {
    ...axles(`springs${end}`, `spring rate ${slider}`, 'lb/in'),
    ...axles(`bump${end}`, `bump damping ${slider}`, 'lb/(in/s)'),
    ...axles(`rebound${end}`, `rebound damping ${slider}`, 'lb/(in/s)'),
    ...axles(`sway${end}`, `anti-roll rate ${slider}`, 'lb/in'),
    ...axles(`camber${end}`, `camber ${slider}`, 'degrees'),
    ...axles(`toe${end}`, `toe ${slider}`, 'degrees'),
  };
}

/** All 138 numbers in file order, four bytes each, under the names that modders know from other tools. */
export const physicsFields = {
  mass: quantity('of the whole car', 'lb'),
  mx: quantity('inertia in pitch', 'lb·ft²'),
  my: quantity('inertia in yaw', 'lb·ft²'),
  mz: quantity('inertia in roll', 'lb·ft²'),
  width: quantity('picks the body vertices that the wheels follow', 'in'),
  height: quantity('not read by the game', 'in'),
  ftrack: quantity('front track', 'in'),
  rtrack: quantity('rear track; a negative one makes an aeroplane', 'in'),
  fground_clearance1: quantity('front ride height at slider 0', 'in'),
  fground_clearance2: quantity('front ride height at slider 1', 'in'),
  rground_clearance1: quantity('rear ride height at slider 0', 'in'),
  rground_clearance2: quantity('rear ride height at slider 1', 'in'),
  wheelbase: quantity('between the axles', 'in'),
  weight_distribution: quantity('on the front axle', '%'),

  power_max: quantity('peak power', 'hp'),
  power_rpm: quantity('engine speed of peak power', 'rpm'),
  torque_max: quantity('peak torque; also sizes the clutch', 'lb·ft'),
  torque_rpm: quantity('engine speed of peak torque', 'rpm'),
  idle_speed: quantity('the engine stalls at 400', 'rpm'),
  redline: quantity('a hard cut', 'rpm'),
  engine_inertia: quantity('of the turning parts', 'lb·ft²'),
  engine_drag: quantity('engine braking', 'lb·ft/rpm'),
  fuel_consumption: quantity('its unit is not known'),
  fuel_capacity: quantity('of the tank', 'US gal'),
  ...numbered('power_mult', [1, 2, 3, 4, 5, 6], quantity('multiplies power; 0 means unused')),
  ...numbered('power_add', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], quantity('added to power', 'hp')),
  ...numbered('mass_add', [1, 2, 3, 4, 5, 6, 7, 8], quantity('added to mass', 'lb')),

  rear_end_ratio1: quantity('final drive at slider 0'),
  rear_end_ratio2: quantity('final drive at slider 1'),
  torque_balance: quantity('below 0.01 front drive, above 0.99 rear drive, else all wheels'),
  ...axles('diff_stiff', 'limited slip', 'lb·ft/rpm'),
  cdiff_stiff: quantity('centre limited slip', 'lb·ft/rpm'),
  trans_inertia: quantity('not used'),
  trans_drag: quantity('gearbox drag; 0 means 0.002 N·m/rpm', 'lb·ft/rpm'),
  ...numbered(
    'gear_ratio',
    [1, 2, 3, 4, 5, 6, 7, 8],
    quantity("replaces the set-up's gear if the first is not 0"),
  ),
  num_gears: described(i32, 'clears gears 5, 6 and 7 when below those'),

  ...suspension(1),
  ...suspension(2),
  caster: quantity('of the front wheels', 'degrees'),
  anti_dive: quantity('at the front, as a fraction'),
  anti_squat: quantity('at the rear, as a fraction'),
  ...axles('bump_camber', 'camber change with travel', 'degrees/in'),
  ...axles('bump_toe', 'toe change with travel', 'degrees/in'),
  ...axles('toe_compliance', 'toe change with side force', 'degrees/1000 lb'),
  ...axles('camber_compliance', 'camber change with side force', 'degrees/1000 lb'),
  cm_height: quantity("centre of mass above the model's y = 0", 'in'),
  wheel_lock: quantity('steering lock at slider 1', 'degrees'),

  ftyre_width: quantity('front tyre width', 'mm'),
  ftyre_aspect: quantity('front sidewall height, of the width', '%'),
  ftyre_rim: quantity('front rim diameter', 'in'),
  rtyre_width: quantity('rear tyre width', 'mm'),
  rtyre_aspect: quantity('rear sidewall height, of the width', '%'),
  rtyre_rim: quantity('rear rim diameter', 'in'),
  ...axles('grip_scale', 'grip factor'),
  ...axles('tyre_stiffness_scale', 'tyre stiffness factor'),
  ...axles('brake1', "least brake force at each tyre's tread", 'lb'),
  fbrake2: quantity('greatest brake force, for both axles', 'lb'),
  rbrake2: quantity('never read; write the same as `fbrake2`', 'lb'),
  rolling_resistance: quantity('of the whole car', 'lb/(ft/s)'),
  static_rolling_resistance: quantity('of the whole car', 'lb'),

  frontal_area: quantity('scales every air force', 'ft²'),
  cp_height: quantity('height of the centre of pressure', 'in'),
  cp_long: quantity('centre of pressure behind the front axle', 'in'),
  drag_coefficient: quantity('along the car'),
  lat_drag: quantity('drag coefficient across the car'),
  vert_drag: quantity('vertical drag coefficient, applied at half strength'),
  front_lift: quantity('coefficient; negative is downforce'),
  rear_lift: quantity('coefficient; negative is downforce'),
  ...axles('spoiler1', 'added lift coefficient at slider 0'),
  ...axles('spoiler2', 'added lift coefficient at slider 1'),
  ...axles('spoiler_drag', 'drag coefficient per unit of spoiler'),
  ...axles('spoiler_low_drag', 'spoiler of aero kit 1; unused if the front one is 0'),
  ...axles('spoiler_downforce', 'spoiler of aero kit 2; unused if the front one is 0'),
};

export type PhysicsField = keyof typeof physicsFields;

/** Field n lies at offset 4n. */
export const physicsFieldNames = Object.keys(physicsFields) as PhysicsField[];

const layout = struct({ ...physicsFields, trailing: bytes() });

/** A car's mass, engine, gearbox, suspension, tyres and air forces, in the game's own units. */
export type Physics = Infer<typeof layout>;

/** `.cf`: a car's physics. */
export const physicsFormat = resourceFormat({
  id: 'viper/physics',
  name: 'Viper Racing car physics',
  extensions: ['.cf'],
  tag: 'FRAC',
  version: 6,
  layout,
  summarise: (car) => ({
    massPounds: car.mass,
    powerHp: car.power_max,
    powerRpm: car.power_rpm,
    torquePoundFeet: car.torque_max,
    torqueRpm: car.torque_rpm,
    redlineRpm: car.redline,
    gears: car.num_gears,
    drive: car.torque_balance < 0.01 ? 'front' : car.torque_balance > 0.99 ? 'rear' : 'all wheels',
    wheelbaseInches: car.wheelbase,
  }),
});
