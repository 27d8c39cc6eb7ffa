/** The jobs, with what is needed to call them. The other entry points are listed in docs/library.md. */
export * from './base.ts';
export * from './check.ts';
export * from './jobs.ts';
export { buildCar, readCarSource } from './car.ts';
