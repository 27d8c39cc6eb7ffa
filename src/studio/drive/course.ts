import { PaddockError } from '../../base/error.ts';
import { type TvCamera, readCameras } from '../../engine/cameras.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { type Ground, groundFormat } from '../../formats/viper/ground.ts';
import { type Line, lapLength, lineFormat } from '../../formats/viper/line.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { type Solids, solidsFormat } from '../../formats/viper/solids.ts';
import { tableFormat } from '../../formats/viper/table.ts';

/** The members of a track that a car meets. */
export interface Course {
  ground: Ground;
  solids?: Solids;
  centre: Line;
  racingLine?: Line;
  cameras: TvCamera[];
}

export function courseOf(archive: Archive): Course {
  const lineNamed = (name: string) => {
    const line = contentOf(archive, name, lineFormat);
    return line && line.nodes.length > 2 && lapLength(line) > 0 ? line : undefined;
  };
  const ground = contentOf(archive, 'track.bpp', groundFormat);
  const centre = lineNamed('track.ild');
  if (!ground)
    throw new PaddockError('This track has no ground (track.bpp) to drive on.', {
      code: 'track/member-missing',
    });
  if (!centre)
    throw new PaddockError('This track has no centre line (track.ild), so it has no grid and no lap.', {
      code: 'track/member-missing',
    });
  const cameras = contentOf(archive, 'camera.tab', tableFormat);
  return {
    ground,
    solids: contentOf(archive, 'track.sol', solidsFormat),
    centre,
    racingLine: lineNamed('default.ili'),
    cameras: cameras ? readCameras(cameras) : [],
  };
}
