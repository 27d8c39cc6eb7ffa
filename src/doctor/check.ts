import type { Advice } from '../base/advice.ts';
import type { Severity } from '../check/finding.ts';
import type { Game } from '../install/game.ts';
import type { ConfigChange } from '../install/options/config.ts';
import type { EngineFile } from '../install/patching/original.ts';
import type { Step } from '../install/plan.ts';

/** Something wrong with a game folder. */
export interface Diagnosis {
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
}

/** A safe fix. The engine is rebuilt once, for all that ask, and `options.cfg` is changed where that engine reads it. */
export type Cure = { rebuildEngine: true } | { config: ConfigChange } | { steps: Step[] };

export type Ailment = Diagnosis & { cure?: Cure };

export type Report = (ailment: Ailment) => void;

/** What the checks share. */
export interface Patient {
  game: Game;
  /** Absent when it is missing or damaged. */
  engine?: EngineFile;
  /** The viper-racing-port runtime, which makes some advice moot. */
  runtime?: { file: string; drawsItself: boolean; playsSoundItself: boolean };
}

export type Check = (patient: Patient, report: Report) => void | Promise<void>;
