// What the studio's page and its local server say to each other.
import type { NamedFile } from '../../base/files.ts';
import type { Remark, Reporter } from '../../base/reporter.ts';
import type { Ending } from '../../crash/ending.ts';
import type { Launch, LaunchOptions } from '../../install/launch.ts';
import type { Degrees } from '../../track/centreline/drawing.ts';
import type { LoopOptions } from '../../track/project/schema.ts';
import type { GameService } from './game-service.ts';
import type { LeagueService } from './league-service.ts';

export interface Session {
  /** The opened folder. A static site has none. */
  folder?: string;
  /** The game that is installed in it. */
  game?: 'Viper Racing' | 'POD';
  /** The file to start on, by its path in the folder. */
  file?: string;
}

export interface FolderFile {
  /** From the opened folder, with forward slashes. */
  path: string;
  size: number;
  modified: number;
}

/** The game's latest run from the studio. */
export interface Run {
  isRunning: boolean;
  ending?: Ending;
  /** Why it did not start. */
  problem?: string;
}

export interface PlayService {
  launch(options: LaunchOptions): Promise<Launch>;
  play(options: LaunchOptions): Promise<void>;
  run(input: undefined): Promise<Run>;
}

/** In an answer, which is JSON. */
export interface SentFile {
  name: string;
  base64: string;
}

export interface OnlineService {
  /** A map of the circuits round a place. */
  circuitsAt(place: Degrees, files: NamedFile[], reporter: Reporter): Promise<SentFile>;
  /** The map and the heights that the first file, an outline or a project, lacks. */
  fetchPlace(options: LoopOptions, files: NamedFile[], reporter: Reporter): Promise<SentFile[]>;
}

/** Every operation takes one JSON value, then any files that came with it, then a reporter. */
export interface StudioService extends GameService, LeagueService, OnlineService, PlayService {
  list(input: undefined): Promise<FolderFile[]>;
  /** Of every file in one folder. */
  namesIn(folder: string): Promise<string[]>;
  save(input: undefined, files: NamedFile[], reporter: Reporter): Promise<void>;
}

export interface Answer<Result> {
  result: Result;
  notes: Remark[];
  warnings: Remark[];
}
