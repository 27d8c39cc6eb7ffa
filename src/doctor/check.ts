import type { Advice } from '../base/advice.ts';
import type { Severity } from '../check/finding.ts';
import type { Game } from '../install/game.ts';
import type { EngineFile } from '../install/patching/original.ts';
import type { Step } from '../install/plan.ts';

/** Something wrong with a game folder. */
export interface DoctorFinding {
  /** Stable, as in `engine/video-memory`. */
  code: string;
  severity: Severity;
  /** A game path. */
  file: string;
  member?: string;
  /** What is wrong. */
  message: string;
  /** Why it matters. */
  effect: string;
  /** Empty where there is nothing to do. */
  remedy: Advice;
  /** Only where it is safe. The engine is rebuilt once, for all that ask. */
  fix?: Step[] | 'rebuild-engine';
}

export type Report = (finding: DoctorFinding) => void;

/** What the checks share. */
export interface Installation {
  game: Game;
  /** Absent when it is missing or damaged. */
  engine?: EngineFile;
  /** viper-racing-port, which makes some advice unnecessary. */
  modernEngine?: { file: string; drawsItself: boolean; playsSoundItself: boolean };
}

export type Check = (installation: Installation, report: Report) => void | Promise<void>;
