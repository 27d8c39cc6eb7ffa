// Loggers' files, laid out from their specifications. A fix is [longitude, latitude, height].
import { raw } from './bytes.js';

export const nmeaAngle = (degrees) =>
  (100 * Math.trunc(Math.abs(degrees)) + 60 * (Math.abs(degrees) % 1)).toFixed(5);

/** One definition of message 20 (record), with its position and enhanced altitude, then the records. */
export function fitFile(fixes) {
  const semicircles = (degrees) => Math.round((degrees * 2 ** 31) / 180) >>> 0;
  const records = raw.join(
    raw.u8(0x40, 0, 0, 20, 0, 3, 0, 4, 0x85, 1, 4, 0x85, 78, 4, 0x86),
    ...fixes.flatMap(([longitude, latitude, height]) => [
      raw.u8(0),
      raw.u32(semicircles(latitude), semicircles(longitude), Math.round(5 * (height + 500))),
    ]),
  );
  return raw.join(
    raw.u8(12, 0x10),
    raw.u16(2100),
    raw.u32(records.length),
    raw.text('.FIT'),
    records,
    raw.u16(0),
  );
}
