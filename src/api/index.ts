/** The jobs, with what is needed to call them. Each room also has its own subpath (docs/library.md). */
export * from './base.ts';
export * from './check.ts';
export * from './jobs.ts';
