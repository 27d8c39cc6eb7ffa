// Where the posts and obstacles of a race are, by the names that a display gives them.
import { addToGroup } from '../../base/collections.ts';
import type { Race } from '../../engine/race/race.ts';
import type { Transform } from '../../mesh/transform.ts';
import { propName } from '../viewer/display/display.ts';

/** A prop that is not here is where the track has it. */
export type PropPlaces = ReadonlyMap<string, Transform>;

/** For each prop, where it was after every tick in which it moved. */
export type PropRecording = Map<string, (Transform & { seconds: number })[]>;

/** Those that moved in the last tick. */
export function* movingProps({ world: { collisions } }: Race): Generator<[string, Transform]> {
  for (const { body, solid } of collisions.wobbles.values())
    if (body.spin.length() > 0)
      yield [propName('wobble', solid.wobbleId), { position: solid.centre, axes: solid.axes }];
  for (const [index, { body, isAwake }] of collisions.obstacles.entries()) {
    if (!isAwake) continue;
    const [position, ...axes] = [body.position, body.right, body.up, body.forward].map((each) =>
      each.toArray(),
    );
    yield [propName('obstacle', index), { position, axes }];
  }
}

/** Call it after each step. */
export function recordProps(race: Race, recording: PropRecording): void {
  for (const [name, place] of movingProps(race))
    addToGroup(recording, name, { ...place, seconds: race.seconds });
}

export function propsAt(recording: PropRecording, now: number): PropPlaces {
  const places = new Map<string, Transform>();
  for (const [name, moves] of recording) {
    const last = moves.findLast(({ seconds }) => seconds <= now);
    if (last) places.set(name, last);
  }
  return places;
}
