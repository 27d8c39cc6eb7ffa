// Just enough of an assembler and a linker to make a 32-bit Windows program out of hex.
const IMAGE_BASE = 0x400000;
const FILE_ALIGNMENT = 0x200;
const PAGE = 0x1000;
const HEADERS_SIZE = 0x400;

const alignUp = (value, step) => Math.ceil(value / step) * step;
const littleEndian = (value, size) => Array.from({ length: size }, (_, i) => (value >> (8 * i)) & 0xff);
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');

export const byte = (value) => toHex([value]);
export const dword = (value) => toHex(littleEndian(value, 4));
export const float = (value) => toHex(new Uint8Array(Float32Array.of(value).buffer));
/** Text padded with NULs to `size`, or else to the next multiple of four as the game's compiler does. */
export const text = (value, size = alignUp(value.length + 1, 4)) =>
  toHex(Buffer.from(value.padEnd(size, '\0'), 'latin1'));

/**
 * The words of a source: `8B` a byte, `name:` a label, `&name` its address, `>name` a 32-bit branch to it,
 * `~name` an 8-bit one, `name+1F` NOPs up to that offset from it, `align` INT3s up to a multiple of 16,
 * `*400` that many zeros. A `;` starts a comment.
 */
function assemble(source, start, labels) {
  const parts = [];
  let at = start;
  const emit = (bytes) => (at += parts[parts.push(Uint8Array.from(bytes)) - 1].length);
  for (const word of source.replace(/;.*/g, '').trim().split(/\s+/)) {
    const target = labels[word.slice(1)] ?? at;
    const [anchor, offset] = word.split('+');
    if (word.endsWith(':')) labels[word.slice(0, -1)] = at;
    else if (word[0] === '&') emit(littleEndian(target, 4));
    else if (word[0] === '>') emit(littleEndian(target - at - 4, 4));
    else if (word[0] === '~') emit(littleEndian(target - at - 1, 1));
    else if (word[0] === '*') emit(Buffer.alloc(parseInt(word.slice(1), 16)));
    else if (word === 'align') emit(Buffer.alloc(alignUp(at, 16) - at, 0xcc));
    else if (offset) emit(Buffer.alloc(labels[anchor] + parseInt(offset, 16) - at, 0x90));
    else emit([parseInt(word, 16)]);
  }
  return Buffer.concat(parts);
}

function layOut(sections, labels) {
  let [address, offset] = [PAGE, HEADERS_SIZE];
  return sections.map(({ name, flags, source, slack = 0 }) => {
    const contents = assemble(source, IMAGE_BASE + address, labels);
    const placed = {
      name,
      flags,
      contents,
      address,
      offset,
      size: alignUp(contents.length + slack, FILE_ALIGNMENT),
    };
    address += alignUp(placed.size, PAGE);
    offset += placed.size;
    return placed;
  });
}

function writeHeaders(file, placed, timeStamp) {
  const [pe, optional, table] = [0x80, 0x98, 0x178];
  const put = (at, ...values) => values.forEach((value, i) => file.writeUInt32LE(value, at + 4 * i));
  const last = placed.at(-1);
  file.write('MZ');
  put(0x3c, pe);
  put(pe, 0x4550, 0x14c + (placed.length << 16), timeStamp, 0, 0, 0x010f0000 + table - optional);
  put(optional, 0x10b, placed[0].size, 0, 0, PAGE, PAGE, placed[1].address, IMAGE_BASE, PAGE, FILE_ALIGNMENT);
  put(optional + 40, 4, 0, 4, 0, last.address + alignUp(last.size, PAGE), HEADERS_SIZE, 0, 2);
  put(optional + 72, 0x100000, PAGE, 0x100000, PAGE, 0, 16);
  placed.forEach(({ name, flags, contents, address, offset, size }, index) => {
    file.write(name, table + 40 * index);
    put(table + 40 * index + 8, contents.length, address, size, offset, 0, 0, 0, flags);
  });
}

/** The file's bytes, and the address of every label. */
export function link(sections, timeStamp) {
  const labels = {};
  // The first pass only learns where the labels are.
  layOut(sections, labels);
  const placed = layOut(sections, labels);
  const file = Buffer.alloc(placed.at(-1).offset + placed.at(-1).size);
  writeHeaders(file, placed, timeStamp);
  for (const { contents, offset } of placed) file.set(contents, offset);
  return { bytes: new Uint8Array(file), labels };
}
