/** Files on disk, for programs that run in Node. */
export { nodeFileSystem } from '../node/file-system.ts';
export { readInput } from '../node/files.ts';
export { openFolder } from '../node/folder.ts';
export { readPack } from '../node/packs.ts';
export { saveFile } from '../node/save.ts';
