import { type Infer, array, bytes, described, f32, fixedString, struct } from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const load = described(f32, 'on the tyre', 'lb');
const replaced = "replaced by the car's";

const layout = struct({
  label: fixedString(32),
  referenceWidth: described(f32, "the load rating is scaled by the car's width over this; not 0", 'mm'),
  aspect: described(f32, replaced, '%'),
  rim: described(f32, replaced, 'in'),
  mass: described(f32, 'of the wheel', 'lb'),
  inertia: described(f32, 'of the wheel', 'lb·ft²'),
  pacejka: described(array(f32, 4), 'the coefficients B, C, D and E'),
  friction: array(struct({ load, coefficient: f32 }), 2),
  cornering: array(struct({ load, stiffness: described(f32, 'in cornering', 'lb/degree') }), 2),
  camberStiffnessScale: f32,
  longitudinalStiffnessScale: f32,
  longitudinalFrictionScale: f32,
  bestCamber: described(f32, 'for grip', 'degrees'),
  bestCamberGain: described(f32, 'the grip gained there'),
  trailing: bytes(),
});

export type Tyre = Infer<typeof layout>;

/** `.tir`: a tyre model. */
export const tyreFormat = resourceFormat({
  id: 'viper/tyre',
  name: 'Viper Racing tyre model',
  extensions: ['.tir'],
  tag: 'ERIT',
  // The shipped version is not known, and the game does not check it.
  version: 0,
  layout,
  summarise: ({ label, referenceWidth, friction }) => ({ label, referenceWidth, friction }),
});
