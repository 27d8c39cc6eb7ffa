/** Changes to a game folder, as plans that can be undone. The file system is passed in. */
export { type CrashReport, explainCrash } from '../crash/explain.ts';
export { type DoctorReport, diagnose, planDoctorFixes } from '../doctor/doctor.ts';
export { openGame, previewPlan, applyPlan } from '../install/apply.ts';
export type { DriverChange } from '../install/drivers/edit.ts';
export { planDrivers } from '../install/drivers/plan.ts';
export { type Roster, readRoster } from '../install/drivers/roster.ts';
export type { FileSystem } from '../install/file-system.ts';
export type { Game } from '../install/game.ts';
export { listChanges, planUndo, planUninstall } from '../install/history.ts';
export { type LeagueComparison, compareWithLeague } from '../install/league/compare.ts';
export { type GameSetup, readGameSetup } from '../install/league/setup.ts';
export { planInstall } from '../install/mods/install.ts';
export type { InstallOptions, Pack } from '../install/mods/planning.ts';
export { readStatus } from '../install/mods/status.ts';
export { type OptionsRequest, planOptions } from '../install/options/plan.ts';
export { type PatchRequest, planPatch, planRevert } from '../install/patching/plan.ts';
export type { Plan, Preview } from '../install/plan.ts';
