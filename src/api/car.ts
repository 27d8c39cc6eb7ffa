/** From a model and a specification to a car, and edits to existing cars. */
export * from '../car/build.ts';
export * from '../car/edit-body.ts';
export * from '../car/project.ts';
export * from '../car/rename.ts';
export * from '../car/set.ts';
export * from '../car/source.ts';
export * from '../car/dyno/dyno.ts';
export type { Speed } from '../car/physics/speed.ts';
