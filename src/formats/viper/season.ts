import {
  type Infer,
  array,
  bytes,
  countOf,
  described,
  fixedString,
  i32,
  struct,
  u8,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const prizes = described(
  array(i32, 8),
  'by place; each needs the language key `Career:Money:<amount>`',
  'dollars',
);

const event = struct({
  track: fixedString(16),
  unknown10: described(u8, '0 or 1; meaning open'),
  padding: bytes(3),
  unknown14: described(i32, '2 to 16; meaning open'),
  prizes,
  points: described(array(i32, 8), 'by place'),
});

const layout = struct({
  eventCount: countOf('events', i32),
  prizes,
  events: array(event),
  trailing: bytes(),
});

/** The races of one class of the career. */
export type Season = Infer<typeof layout>;

/** A career's season: its events and prizes. */
export const seasonFormat = resourceFormat({
  id: 'viper/season',
  name: 'Viper Racing career season',
  extensions: ['.ssn'],
  tag: 'SAES',
  // The shipped version is not known, and the game does not check it.
  version: 0,
  layout,
  summarise: ({ events, prizes }) => ({ tracks: events.map(({ track }) => track), prizes }),
});
