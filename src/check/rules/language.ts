import { gameLimits } from '../../engine/limits.ts';
import { compareKeys, languageFormat } from '../../formats/viper/language.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const LONGEST_NAME = 31;

/** The texts that the game copies into buffers of a known size. */
const BUFFERS = [
  { key: /^Tracks:.*:Name$/i, most: gameLimits.menuNameLength },
  { key: /^AIDriverName:/i, most: 12 },
];

export const language = family(
  every(languageFormat),
  {
    'language/unsorted': {
      severity: 'warning',
      when: 'The keys are not in order.',
      effect: 'The game misses some of them, and shows `?!?` in their place.',
      evidence: 'engine',
      remedy: 'Sort the keys by their bytes, with A to Z as lower case.',
    },
    'language/text-too-long': {
      severity: 'warning',
      when: `A track's name has over ${gameLimits.menuNameLength} characters, a driver's over 12, or the language's over ${LONGEST_NAME}.`,
      effect: 'The game overruns a buffer, which garbles what follows it and can crash.',
      evidence: 'derived',
      remedy: 'Shorten the text.',
    },
  },
  ({ content: { name, entries } }, report) => {
    if (name.length > LONGEST_NAME)
      report('language/text-too-long', `Its name has ${name.length} characters.`, { field: 'name' });
    entries.forEach(({ key, text }, index) => {
      const at = { field: `entries[${index}]` };
      const before = entries[index - 1]?.key;
      if (before !== undefined && compareKeys(before, key) > 0)
        report('language/unsorted', `"${key}" follows "${before}".`, at);
      const most = BUFFERS.find((buffer) => buffer.key.test(key))?.most ?? Infinity;
      if (text.length > most)
        report('language/text-too-long', `"${key}" has ${text.length} characters, and room for ${most}.`, at);
    });
  },
);
