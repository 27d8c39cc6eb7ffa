/** From an outline or a model, through one TrackScene, to a track. */
export * from './compile/compile.ts';
export * from './ground-tree/build.ts';
export * from './lines/ai-lines.ts';
export * from './project/loops.ts';
export * from './project/project-scene.ts';
export * from './project/schema.ts';
export * from './track-scene.ts';
