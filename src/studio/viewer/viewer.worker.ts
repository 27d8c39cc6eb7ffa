import { serve } from '../work/serve.ts';
import { openDisplay } from './display/open.ts';

export default serve({ openDisplay });
