/** What users ask for, whole: the commands without their file handling. */
export * from './build-track.ts';
export * from './convert/convert.ts';
export * from './diff.ts';
export * from './fix.ts';
export * from './info.ts';
export * from './new-track.ts';
export * from './pack.ts';
export * from './pod/inventory.ts';
export * from './pod/open.ts';
export * from './pod/physics.ts';
export * from './pod/setups.ts';
export * from './redo-lines.ts';
export * from './release.ts';
export * from './track-surface.ts';
export * from './unpack.ts';
export * from './unpacked/folder.ts';
