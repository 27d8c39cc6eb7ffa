/** Tracks from a scene of your own making. */
export { type TrackSummary, type CompiledTrack, compileTrack } from '../track/compile/compile.ts';
export { buildGround } from '../track/ground-tree/build.ts';
export { type TrackProject, type ProjectPoint, readProject } from '../track/project/schema.ts';
export type {
  TrackScene,
  GroundMesh,
  Visual,
  Billboard,
  SolidShape,
  Sign,
  Obstacle,
  CentrePoint,
  Camera,
  TrackTexture,
  AiSettings,
} from '../track/track-scene.ts';
