import { action, advice } from '../../base/advice.ts';
import { extensionOf } from '../../base/files.ts';
import { formatsNamedBy } from '../../formats/registry.ts';
import { resourceFormats, viperFormats } from '../../formats/viper/index.ts';
import { family } from '../rule.ts';
import { single } from '../subjects.ts';

export const fileKind = family(
  single(({ format }) => format),
  {
    'file/wrong-kind': {
      severity: 'error',
      when: "A file holds another of the game's formats than its name says, such as a `.ccs` set-up named `.csu`.",
      effect: 'The game passes it over, or quits when it loads it.',
      evidence: 'engine',
      remedy: advice`Give it its own extension back, or make the other kind with ${action('convert')}.`,
    },
  },
  (format, report, { file }) => {
    const named = formatsNamedBy(file.name).filter((each) => viperFormats.includes(each));
    if (named.length === 0 || named.includes(format) || !viperFormats.includes(format)) return;
    // One resource under the name of another has a rule of its own.
    if ([format, named[0]].every((each) => resourceFormats.some((resource) => resource === each))) return;
    report(
      'file/wrong-kind',
      `It holds a ${format.name}, and a ${extensionOf(file.name)} is a ${named[0].name}.`,
    );
  },
);
