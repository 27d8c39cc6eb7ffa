import type { NamedFile } from '../../base/files.ts';
import { explainCrash } from '../../crash/explain.ts';
import { serve } from '../work/serve.ts';

export default serve({ explain: (logs: NamedFile[]) => explainCrash(logs) });
