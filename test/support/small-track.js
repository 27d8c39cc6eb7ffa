import { folderWith } from './folder.js';

/** The folder of a project that is quick to build, for tests that only need a build to happen. */
export function smallTrackProject() {
  const corners = Array.from({ length: 24 }, (_, i) => (i * Math.PI) / 12);
  const project = { formatVersion: 1, source: 'lap.csv', trees: 0, buildings: false, shadows: false };
  return folderWith({
    'track.jsonc': JSON.stringify(project),
    'lap.csv': ['x,y', ...corners.map((angle) => `${80 * Math.cos(angle)},${80 * Math.sin(angle)}`)].join(
      '\n',
    ),
  });
}
