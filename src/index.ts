/** The jobs, with what is needed to call them. Each room also has its own subpath (docs/library.md). */
export * from './base/index.ts';
export * from './check/index.ts';
export * from './jobs/index.ts';
