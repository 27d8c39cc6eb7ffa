import { Option } from 'commander';
import { formatList } from '../base/words.ts';
import { engineIds, engineNamed } from '../engine/builds.ts';
import { refuse } from './arguments.ts';

const BUILDS = formatList(engineIds, 'or');

export const engineOption = (description: string) =>
  new Option('--engine <build>', `${description}: ${BUILDS}`).argParser(
    (text) => engineNamed(text) ?? refuse(`Give ${BUILDS}.`),
  );
