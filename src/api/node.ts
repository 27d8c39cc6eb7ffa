/** The real file system, for programs that run in Node. */
export * from '../node/file-system.ts';
export * from '../node/files.ts';
export * from '../node/folder.ts';
export * from '../node/packs.ts';
export * from '../node/save.ts';
