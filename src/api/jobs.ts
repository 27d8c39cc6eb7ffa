/** What users ask for, whole: the commands without their file handling. */
export * from '../jobs/build-track.ts';
export * from '../jobs/convert/convert.ts';
export * from '../jobs/diff.ts';
export * from '../jobs/fix.ts';
export * from '../jobs/info.ts';
export * from '../jobs/new-track.ts';
export * from '../jobs/pack.ts';
export * from '../jobs/pod/inventory.ts';
export * from '../jobs/pod/open.ts';
export * from '../jobs/pod/physics.ts';
export * from '../jobs/pod/setups.ts';
export * from '../jobs/redo-lines.ts';
export * from '../jobs/release.ts';
export * from '../jobs/track-surface.ts';
export * from '../jobs/unpack.ts';
export * from '../jobs/unpacked/folder.ts';
