import { extensionOf, stemOf } from '../../base/files.ts';
import { optionEntries, optionLimits, optionName, optionsFormat } from '../../formats/viper/options.ts';
import { family } from '../rule.ts';
import { fileOf } from '../subjects.ts';

const firstLine = 'Make the first line `version 1`, in a file without a byte order mark.';

export const options = family(
  fileOf(optionsFormat),
  {
    'options/defaults-version': {
      severity: 'error',
      when: '`options.def` does not start with the line `version 1`.',
      effect: 'The game quits as it starts.',
      evidence: 'engine',
      remedy: firstLine,
    },
    'options/version': {
      severity: 'warning',
      when: '`options.cfg` does not start with the line `version 1`.',
      effect: 'The game ignores the whole file.',
      evidence: 'engine',
      remedy: firstLine,
    },
    'options/overrun': {
      severity: 'error',
      when: `A section or key has over ${optionLimits.key} characters or a value over ${optionLimits.value}, or there are over ${optionLimits.items} options.`,
      effect: 'The game overruns its table of options.',
      evidence: 'engine',
      remedy: 'Shorten or remove the line.',
    },
    'options/line-ending': {
      severity: 'warning',
      when: 'A line does not end in CRLF.',
      effect: 'The game drops its last character or, if it has no ending, the whole line.',
      evidence: 'engine',
      remedy: 'Save the file with Windows line endings, and end the last line too.',
    },
    'options/line-ignored': {
      severity: 'warning',
      when: `A line has no space between key and value, or has over ${optionLimits.line} characters.`,
      effect: 'The game skips it and, after a long one, the rest of the file.',
      evidence: 'engine',
      remedy: 'Write a short line of the key, one space and the value.',
    },
  },
  (content, report, { file }) => {
    const { lines } = content;
    if (stemOf(file.name).toLowerCase() === 'options' && !/^version 1\b/.test(lines[0] ?? '')) {
      const code = extensionOf(file.name) === '.def' ? 'options/defaults-version' : 'options/version';
      report(code, 'The version line is missing.', { line: 1 });
    }
    lines.forEach((text, index) => {
      const at = { line: index + 1 };
      const length = text.trimEnd().length;
      if (!text.endsWith('\r\n')) report('options/line-ending', 'This line does not end in CRLF.', at);
      if (length > optionLimits.line)
        report('options/line-ignored', `This line has ${length} characters.`, at);
      else if (/^[^[;\s][^ ]*$/.test(text)) report('options/line-ignored', 'This line has no space.', at);
    });
    const entries = optionEntries(content);
    for (const entry of entries) {
      const part = (['section', 'key', 'value'] as const).find(
        (each) => entry[each].length > optionLimits[each],
      );
      if (part)
        report('options/overrun', `Its ${part} has ${entry[part].length} characters.`, {
          line: entry.line + 1,
        });
    }
    const distinct = new Set(entries.map(optionName)).size;
    if (distinct > optionLimits.items) report('options/overrun', `It has ${distinct} options.`);
  },
);
