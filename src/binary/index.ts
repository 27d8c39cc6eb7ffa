/** Byte layouts, each declared once: reader, writer, type and error path. */
export { array, bytes, numbers, vector3 } from './arrays.ts';
export { type Choice, choice } from './choice.ts';
export { type Columns, columns } from './columns.ts';
export { type Kept, Reader, Writer } from './cursor.ts';
export { type Infer, type Layout, type Shape, decode, described, encode, written } from './layout.ts';
export {
  type NumberArray,
  type NumberLayout,
  PLAIN_NAN,
  f32,
  i8,
  i16,
  i32,
  u8,
  u16,
  u32,
} from './numbers.ts';
export {
  characters,
  decodeGameText,
  encodeGameText,
  fixedString,
  magic,
  terminatedString,
} from './strings.ts';
export { constant, countOf, mapped, struct } from './struct.ts';
