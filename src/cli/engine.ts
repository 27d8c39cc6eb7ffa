import { InvalidArgumentError, Option } from 'commander';
import { listed } from '../base/words.ts';
import { type Engine, engineIds, engineNamed } from '../engine/builds.ts';

function engineFrom(text: string): Engine {
  const engine = engineNamed(text);
  if (!engine) throw new InvalidArgumentError(`Give ${listed(engineIds, 'or')}.`);
  return engine;
}

export const engineOption = (description: string) =>
  new Option('--engine <build>', `${description}: ${listed(engineIds, 'or')}`).argParser(engineFrom);
