/** Changes to a game folder, as plans that can be undone. The file system is passed in. */
export * from '../install/apply.ts';
export * from '../crash/explain.ts';
export * from '../doctor/doctor.ts';
export * from '../install/file-system.ts';
export * from '../install/game.ts';
export * from '../install/history.ts';
export * from '../install/memory-file-system.ts';
export * from '../install/mods/install.ts';
export * from '../install/mods/needs.ts';
export * from '../install/mods/status.ts';
export * from '../install/options/plan.ts';
export * from '../packs/open.ts';
export * from '../install/patching/plan.ts';
export * from '../install/plan.ts';
export * from '../install/pod/rows.ts';
export * from '../install/pod/status.ts';
