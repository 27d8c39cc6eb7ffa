/** From an outline or a model, through one TrackScene, to a track. */
export * from '../track/compile/compile.ts';
export * from '../track/ground-tree/build.ts';
export * from '../track/lines/ai-lines.ts';
export * from '../track/project/loops.ts';
export * from '../track/project/project-scene.ts';
export * from '../track/project/schema.ts';
export * from '../track/track-scene.ts';
