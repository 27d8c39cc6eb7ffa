/** The real file system, for programs that run in Node. */
export * from './file-system.ts';
export * from './files.ts';
export * from './folder.ts';
export * from './packs.ts';
export * from './save.ts';
