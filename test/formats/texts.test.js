import { describe, expect, it } from 'vitest';
import { getText, languageFormat, setText } from '../../src/formats/viper/language.ts';
import { getOption, optionsFormat, setOption } from '../../src/formats/viper/options.ts';
import { errorFrom, expectSameBytes, raw } from '../support/bytes.js';
import * as sample from './samples/viper.js';

describe('languages', () => {
  const read = (bytes) => languageFormat.read(bytes).content;
  const edited = (bytes, key, text) => languageFormat.toFile(setText(read(bytes), key, text));

  it('gives a text any length', () => {
    const bytes = edited(sample.language, 'ui:back', 'Go back');
    const expected = raw.join(raw.u32(2, 0x54, 0x5c, 0x64, 0x6a), raw.text('UI:Back\0Go back\0UI:Ok\0OK\0'));
    expectSameBytes(bytes.slice(20 + 64), expected);
  });

  it('leaves the other user of a shared string alone', () => {
    const language = read(edited(sample.pooledLanguage, 'a', 'Nein'));
    expect([getText(language, 'A'), getText(language, 'b')]).toEqual(['Nein', 'Jä']);
  });

  it('sorts a new key as the game does, with _ before the letters', () => {
    const bytes = ['UI:_', 'UI:c', 'UI:Z'].reduce((file, key) => edited(file, key, '.'), sample.language);
    expect(read(bytes).entries.map(({ key }) => key)).toEqual(['UI:_', 'UI:Back', 'UI:c', 'UI:Ok', 'UI:Z']);
  });

  it('names the entry that points outside the file, or that the game cannot store', () => {
    const { place } = errorFrom(() => read(sample.language.slice(0, -1)));
    expect(place).toEqual({ field: 'content.entries[1].text', offset: 20 + 0x50 });
    expect(errorFrom(() => edited(sample.language, 'UI:Ok', '好')).place.field).toBe(
      'content.entries[1].text',
    );
  });
});

describe('options', () => {
  const options = optionsFormat.read(sample.options);
  const before = options.lines.join('');
  const after = (...change) => setOption(options, ...change).lines.join('');

  it('reads values as the game does: untrimmed, split at the first space, the last duplicate winning', () => {
    const values = [
      ['global', 'LANGUAGE'],
      ['GX', 'fog'],
      ['GX', 'video'],
      ['GLOBAL', 'version'],
    ];
    expect(values.map((name) => getOption(options, ...name))).toEqual([
      'English',
      'yes ',
      'mode 2',
      undefined,
    ]);
  });

  it('changes only the value that counts', () => {
    expect(after('GX', 'fog', 'no')).toBe(before.replace('Fog yes ', 'Fog no'));
  });

  it('adds a key to its section, and a section to the end', () => {
    expect(after('GLOBAL', 'player_name', 'Ada')).toBe(before.replace('[GX]', 'player_name Ada\r\n[GX]'));
    expect(after('game', 'car_count', '16')).toBe(`${before}\r\ncar_count 16\r\n`);
    expect(after('SOUND', 'fidelity', '2')).toBe(`${before}\r\n[SOUND]\r\nfidelity 2\r\n`);
  });

  it('refuses what would break the file', () => {
    expect(errorFrom(() => after('GX', 'fog', 'no\r\n[X]')).message).toMatch(/cannot be the value/);
    expect(errorFrom(() => after('GX', 'fog', 'x'.repeat(64))).message).toMatch(/63 characters/);
  });
});
