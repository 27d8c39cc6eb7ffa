import type { NamedFile } from '../../base/files.ts';
import { explainCrash } from '../../crash/explain.ts';
import { serve } from '../work/serve.ts';

const crash = { explain: (logs: NamedFile[]) => explainCrash(logs) };

export type Crash = typeof crash;
serve(crash);
