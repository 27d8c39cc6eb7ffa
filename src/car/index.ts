/** From a model and a specification to a car, and edits to existing cars. */
export * from './build.ts';
export * from './edit-body.ts';
export * from './project.ts';
export * from './rename.ts';
export * from './set.ts';
export * from './source.ts';
export * from './dyno/dyno.ts';
export type { Speed } from './physics/speed.ts';
