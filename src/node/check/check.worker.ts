import { parentPort, workerData } from 'node:worker_threads';
import { type SharedWork, checkShare } from './share.ts';

void checkShare(workerData as SharedWork, (result) => parentPort?.postMessage(result));
