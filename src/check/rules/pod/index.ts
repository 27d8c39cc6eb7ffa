import type { Family } from '../../rule.ts';
import { podCarList, podCircuitList, podRows } from './lists.ts';
import { podBlocks, podCar, podCircuit, podMeshes } from './models.ts';
import { podDisplay, podMenus, podMusic, podPhoneBook, podSetups, podVideo } from './small-files.ts';

export const podFamilies: readonly Family[] = [
  podRows,
  podCircuitList,
  podCarList,
  podMenus,
  podDisplay,
  podMusic,
  podSetups,
  podPhoneBook,
  podVideo,
  podBlocks,
  podMeshes,
  podCircuit,
  podCar,
];
