import { readFileSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { fromJson } from '../../src/formats/json/document.ts';
import { lineFormat } from '../../src/formats/viper/line.ts';
import { contentOf, memberToFile } from '../../src/formats/viper/resource.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { expectSameBytes } from '../support/bytes.js';

// Unpacked by version 0.1.0. The last node's field 12 is a NaN with bits of its own.
const folder = new URL('../released/line-folder/', import.meta.url);
const read = (name) => new Uint8Array(readFileSync(new URL(name, folder)));
const original = read('paddock-original.bin');

const packed = async (edit) => {
  const files = readdirSync(folder).map((name) => ({
    name,
    bytes: name === 'default.ili.json' ? encodeText(edit(decodeText(read(name)))) : read(name),
  }));
  return (await packFolder(folderOf(files), 'lines.res')).bytes;
};

it('reads a line that was stored as JSON under the old field names', () => {
  expectSameBytes(fromJson(read('default.ili.json')).bytes, memberToFile(readArchive(original).members[0]));
});

it('packs a folder with such a line, untouched or edited', async () => {
  expectSameBytes(await packed((text) => text), original);
  const edited = await packed((text) => text.replace('"unknown12": 101', '"unknown12": 77'));
  const { nodes } = contentOf(readArchive(edited), 'default.ili', lineFormat);
  expect(nodes[1]).toMatchObject({ toApex: 77, offset: -1.5 });
});
