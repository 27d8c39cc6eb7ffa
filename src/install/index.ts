/** Changes to a game folder, as plans that can be undone. The file system is passed in. */
export * from './apply.ts';
export * from './crash/explain.ts';
export * from './doctor/doctor.ts';
export * from './file-system.ts';
export * from './game.ts';
export * from './history.ts';
export * from './memory-file-system.ts';
export * from './mods/install.ts';
export * from './mods/needs.ts';
export * from './mods/status.ts';
export * from './options/plan.ts';
export * from './packs/open.ts';
export * from './patches/plan.ts';
export * from './plan.ts';
export * from './pod/rows.ts';
export * from './pod/status.ts';
