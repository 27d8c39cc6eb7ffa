import { action, advice } from '../../../base/advice.ts';
import { formatCount } from '../../../base/words.ts';
import { timeAttackFault } from '../../../engine/pod-setups.ts';
import { aviFormat } from '../../../formats/common/avi.ts';
import { MOST_DISPLAY_BYTES, displayFormat } from '../../../formats/pod/display.ts';
import { listRoomOf, menusFormat } from '../../../formats/pod/menus.ts';
import {
  LONGEST_MUSIC_LINE,
  MOST_CD_TRACKS,
  type MusicTable,
  cdTracksFormat,
  musicFormats,
} from '../../../formats/pod/music.ts';
import { isWholeBook, phoneBookFormat } from '../../../formats/pod/phone-book.ts';
import { SETUP_VALUES, UNUSED, setupsFormat } from '../../../formats/pod/setups.ts';
import { type Subject, family } from '../../rule.ts';
import { fileOf } from '../../subjects.ts';

export const podMenus = family(
  fileOf(menusFormat),
  {
    'pod/menu-number': {
      severity: 'warning',
      when: 'Two menus have the same number, or one has a negative number.',
      effect: 'The game files each menu under its number, so one is lost.',
      evidence: 'derived',
      remedy: 'Give each menu its own number.',
    },
    'pod/menu-list': {
      severity: 'warning',
      when: 'A list item has more entries than it has room for actions.',
      effect: 'The game takes the further actions from the next record.',
      evidence: 'derived',
      remedy: 'Shorten the list to 11 entries (type 6) or 10 (type 10).',
    },
  },
  ({ menus }, report) => {
    const numbers = new Set<number>();
    for (const [index, { name, number, items }] of menus.entries()) {
      if (number < 0 || numbers.has(number))
        report('pod/menu-number', `"${name}" has number ${number}.`, { field: `menus[${index}]` });
      numbers.add(number);
      for (const [at, item] of items.entries()) {
        if (item.listLength > (listRoomOf(item) ?? Infinity))
          report('pod/menu-list', `It has ${item.listLength} entries.`, {
            field: `menus[${index}].items[${at}]`,
          });
      }
    }
  },
);

export const podDisplay = family(
  fileOf(displayFormat),
  {
    'pod/display-size': {
      severity: 'error',
      when: `\`HABI.BIN\` has more than ${MOST_DISPLAY_BYTES} bytes.`,
      effect: 'The game reads no further, so it never finds the end of the display.',
      evidence: 'engine',
      remedy: 'Remove some elements.',
    },
  },
  (_, report, { file: { bytes } }) => {
    if (bytes.length > MOST_DISPLAY_BYTES)
      report('pod/display-size', `It has ${formatCount(bytes.length, 'byte')}.`);
  },
);

const everyTable: Subject<MusicTable & { lines: string[] }> = (examination) =>
  musicFormats.flatMap((format) => {
    const text = examination.as(format);
    return text ? [{ value: { ...text, ...format.table(text) } }] : [];
  });

export const podMusic = family(
  everyTable,
  {
    'pod/music-count': {
      severity: 'warning',
      when: "A music table's count is not the number of its entries.",
      effect: 'The game misses entries, or looks for more than there are.',
      evidence: 'derived',
      remedy: 'Correct the count. A line that starts with a space is skipped like a comment.',
    },
    'pod/music-tracks': {
      severity: 'error',
      when: `\`CDAREF.TXT\` counts more than ${MOST_CD_TRACKS} tracks.`,
      effect: "They overrun the game's table.",
      evidence: 'engine',
      remedy: `Keep ${MOST_CD_TRACKS} at most.`,
    },
    'pod/music-line': {
      severity: 'warning',
      when: `A line is not what the game expects there, or has more than ${LONGEST_MUSIC_LINE} characters.`,
      effect: 'The entries from there on may be misread.',
      evidence: 'derived',
      remedy: 'Write one KEY:value to a line, with no space before it, and start comments with a semicolon.',
    },
  },
  ({ lines, count, entries, faults }, report, { format }) => {
    if (count !== entries.length) report('pod/music-count', `It counts ${count} and has ${entries.length}.`);
    if (format === cdTracksFormat && count > MOST_CD_TRACKS)
      report('pod/music-tracks', `It counts ${count}.`);
    for (const { line, problem } of faults) report('pod/music-line', problem, { line });
    for (const [index, text] of lines.entries()) {
      const { length } = text.trimEnd();
      if (length > LONGEST_MUSIC_LINE)
        report('pod/music-line', `It has ${length} characters.`, { line: index + 1 });
    }
  },
);

export const podSetups = family(
  fileOf(setupsFormat),
  {
    'pod/setup-check-word': {
      severity: 'error',
      when: "A `.prb` file's check word is not the sum of its values.",
      effect: 'The game drops all five set-ups.',
      evidence: 'engine',
      remedy: advice`Save any row with ${action('pod setup set')}, which writes the right word.`,
    },
    'pod/setup-negative': {
      severity: 'warning',
      when: 'A set-up has a negative value.',
      effect: 'The game makes it 0.',
      evidence: 'engine',
      remedy: advice`Change it with ${action('pod setup set')}.`,
    },
    'pod/setup-time-attack': {
      severity: 'warning',
      when: 'A set-up has a value over 100, or more than 300 points in all.',
      effect: 'It is not offered in time attack.',
      evidence: 'engine',
      remedy: advice`Lower its values with ${action('pod setup set')}.`,
    },
  },
  ({ setups, checkWord }, report) => {
    if (typeof checkWord === 'number') report('pod/setup-check-word', `It is 0x${checkWord.toString(16)}.`);
    for (const [index, setup] of setups.entries()) {
      if (setup.flag === UNUSED) continue;
      const place = { field: `setups[${index}]` };
      for (const name of SETUP_VALUES.filter((each) => setup[each] < 0))
        report('pod/setup-negative', `In "${setup.name}", ${name} is ${setup[name]}.`, place);
      const fault = timeAttackFault(setup);
      if (fault) report('pod/setup-time-attack', `In "${setup.name}", ${fault}.`, place);
    }
  },
);

export const podPhoneBook = family(
  fileOf(phoneBookFormat),
  {
    'pod/phone-book': {
      severity: 'warning',
      when: '`modem.ann` does not have three names and three numbers.',
      effect: 'The game reads three entries whatever there is.',
      evidence: 'derived',
      remedy: 'Delete the file; the game makes a new one.',
    },
  },
  (book, report) => {
    const texts = book.entries.flatMap(({ name, number }) =>
      number === undefined ? [name] : [name, number],
    );
    if (!isWholeBook(book)) report('pod/phone-book', `It has ${formatCount(texts.length, 'text')}, not 6.`);
  },
);

export const podVideo = family(
  fileOf(aviFormat),
  {
    'pod/video-cut-short': {
      severity: 'warning',
      when: 'A video ends before its header says.',
      effect: 'It stops early, or does not play.',
      evidence: 'derived',
      remedy: 'Copy it from the game disc again.',
    },
  },
  ({ cut }, report) => {
    if (cut)
      report(
        'pod/video-cut-short',
        `It ends inside ${cut.inside}, ${formatCount(cut.missingBytes, 'byte')} early.`,
        { offset: cut.offset },
      );
  },
);
