import { PaddockError } from '../../base/error.ts';
import type { TvCamera } from '../../engine/cameras.ts';
import { openTrack } from '../../engine/track-file.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import type { Solids } from '../../formats/viper/solids.ts';

/** The members of a track that a car meets. */
export interface Course {
  ground: Ground;
  solids?: Solids;
  centre: Line;
  racingLine?: Line;
  cameras: TvCamera[];
}

export function courseOf(archive: Archive): Course {
  const track = openTrack(archive);
  const [centre, racingLine] = [track.need('centre'), track.get('forward')].map((line) =>
    line && line.nodes.length > 2 && lapLength(line) > 0 ? line : undefined,
  );
  if (!centre)
    throw new PaddockError('The centre line is too short to give a grid and a lap.', {
      code: 'track/centre-line-damaged',
    });
  return {
    ground: track.need('ground'),
    solids: track.get('solids'),
    centre,
    racingLine,
    cameras: track.get('cameras') ?? [],
  };
}
