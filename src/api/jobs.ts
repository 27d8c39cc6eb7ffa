/** What users ask for, whole: the commands without their file handling. */
export {
  type BuildOptions,
  type BuiltTrack,
  type TrackPictures,
  buildTrack,
  trackPictures,
} from '../jobs/build-track.ts';
export { convertFile } from '../jobs/convert/convert.ts';
export { type Difference, type DiffOptions, diffFiles } from '../jobs/diff.ts';
export { type LapTimeRequest, fitLapTimes } from '../jobs/drivers/lap-times.ts';
export { type FixOptions, type RepairNote, type Fixed, fixFile } from '../jobs/fix.ts';
export { type MemberInfo, type FileInfo, describeFile } from '../jobs/info.ts';
export { type LapComparison, compareLaps } from '../jobs/laps/compare-laps.ts';
export { lapsChart } from '../jobs/laps/laps-chart.ts';
export { lapsCsv } from '../jobs/laps/laps-csv.ts';
export {
  type ChosenLap,
  type LapChoice,
  type Recording,
  chooseLap,
  readRecording,
} from '../jobs/laps/recorded-laps.ts';
export { type TopTen, topTens } from '../jobs/laps/top-tens.ts';
export {
  type LeagueOptions,
  type LeagueRelease,
  leagueModsIn,
  releaseLeague,
} from '../jobs/league/release.ts';
export { type NewTrackOptions, newTrack } from '../jobs/new-track.ts';
export { type PackOptions, type MemberChange, type Packed, packFolder } from '../jobs/pack.ts';
export { raceChart } from '../jobs/race/chart.ts';
export {
  type CarResult,
  type RaceOptions,
  type RaceRecording,
  type RaceResult,
  raceTrack,
} from '../jobs/race/race-track.ts';
export { type LinesOptions, type RedoneLines, redoLines } from '../jobs/redo-lines.ts';
export { type ReleaseOptions, type Release, release } from '../jobs/release.ts';
export { type SurfaceSelection, type SurfaceUse, retagSurfaces } from '../jobs/track-surface.ts';
export { type UnpackOptions, type Unpacked, unpack } from '../jobs/unpack.ts';
export { type Folder, folderOf } from '../jobs/unpacked/folder.ts';
