import { sha256Hex } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { readIfPresent } from '../file-system.ts';
import type { Game } from '../game.ts';
import { type Content, HASH, hashesIn, inJournalFolder, readJournal } from './journal.ts';

export const storeFolder = (game: Game) => inJournalFolder(game, 'store');

export const storePath = (game: Game, hash: string) => `${storeFolder(game)}/${hash}`;

export const hashIn = ({ fs }: Game, bytes: Uint8Array) => (fs.hashOf ?? sha256Hex)(bytes);

/** What is in the store for no reason that the journal knows. Outside a transaction, only a lost journal leaves any. */
export async function unnamedContents(game: Game): Promise<string[]> {
  const named = hashesIn(await readJournal(game));
  return (await game.fs.list(storeFolder(game))).filter((name) => HASH.test(name) && !named.has(name));
}

/** File contents by hash: those in the store, and those met while a plan is worked out. It only reads. */
export class Contents {
  readonly #game: Game;
  readonly #known = new Map<string, Uint8Array>();

  constructor(game: Game) {
    this.#game = game;
  }

  add(bytes: Uint8Array): string;
  add(bytes: Uint8Array | undefined): Content;
  add(bytes: Uint8Array | undefined): Content {
    if (!bytes) return null;
    const hash = hashIn(this.#game, bytes);
    this.#known.set(hash, bytes);
    return hash;
  }

  has(hash: string): boolean {
    return this.#known.has(hash);
  }

  async get(content: string): Promise<Uint8Array>;
  async get(content: Content): Promise<Uint8Array | undefined>;
  async get(content: Content): Promise<Uint8Array | undefined> {
    if (content === null) return undefined;
    const path = storePath(this.#game, content);
    if (!this.has(content)) this.add(await readIfPresent(this.#game.fs, path));
    if (this.has(content)) return this.#known.get(content);
    throw new PaddockError(`The stored copy ${path} is missing or damaged.`, {
      code: 'journal/copy-missing',
      remedy: 'Put it back from a backup, or copy the original file from the game disc, then try again.',
    });
  }
}
