import { serve } from '../work/serve.ts';
import { openDisplay } from './display/open.ts';

const displays = { openDisplay };

export type Displays = typeof displays;
serve(displays);
