import type { Format } from '../format.ts';
import { carListFormat, circuitListFormat } from './lists.ts';

export const podFormats: readonly Format[] = [circuitListFormat, carListFormat];
