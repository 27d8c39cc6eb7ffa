import { carFile, circuitFile, pbdf } from '../../pod/block-files.js';
import * as small from '../../pod/small-files.js';
import { raw } from '../../support/bytes.js';

const { FAST, circuitRow, crlf, setupFile } = small;

const file = (name, bytes) => ({ name, bytes });
const withRow = (row) =>
  file(
    'CIRCUITS.BIN',
    small.circuitList(2, [circuitRow({ stem: 'A' }), circuitRow({ stem: 'B', number: 1, ...row })]),
  );
const menus = (...list) =>
  file('BETAMNU.BIN', small.menuTree(list.map((menu) => ({ name: 'Menu', items: [], ...menu }))));
const tracks = (count) => Array.from({ length: count }, (_, at) => `${at}: TRACK:2 START:0 TIME:1`);
const withSetup = (values) => file('a.prb', setupFile([{ name: 'A', values }]));
const circuit = (options) => file('A.BL4', circuitFile(options));

export const brokenPod = {
  'pod/row-unnamed': () => withRow({ stem: '' }),
  'pod/row-repeated': () => withRow({ stem: 'a' }),
  'pod/row-junk': () => withRow({ name: 'B\0old name' }),
  'pod/circuit-count': () => file('CIRCUITS.BIN', small.retailCircuitList(97)),
  'pod/circuit-number': () => withRow({ number: 0 }),
  'pod/circuit-laps': () => withRow({ laps: 9 }),
  'pod/circuit-sectors': () => withRow({ sectors: 0 }),
  'pod/car-count': () => file('VOITURES.BIN', small.carList([...'ABCDEFGHI'])),

  'pod/menu-number': () => menus({ number: 4 }, { number: 4 }),
  'pod/menu-list': () => menus({ items: [{ type: 10, actions: new Array(11).fill(1) }] }),
  'pod/display-size': () => file('HABI.BIN', small.display(['!'.repeat(25_600), 'Fin Habillage'])),
  'pod/music-count': () => file('CDAREF.TXT', crlf('NB_CD_TRACKS:2', ...tracks(1))),
  'pod/music-tracks': () => file('CDAREF.TXT', crlf('NB_CD_TRACKS:21', ...tracks(21))),
  'pod/music-line': () => file('CDAREF.TXT', crlf('NB_CD_TRACKS:0', 'a comment with no semicolon')),
  'pod/setup-check-word': () => file('a.prb', setupFile([FAST], { check: () => raw.u32(0) })),
  'pod/setup-negative': () => withSetup([-1, 0, 0, 0, 0]),
  'pod/setup-time-attack': () => withSetup([61, 60, 60, 60, 60]),
  'pod/phone-book': () => file('modem.ann', small.phoneBook(['a', 'b', 'c'])),
  'pod/video-cut-short': () => file('A.AVI', small.video().subarray(0, -4)),

  'pod/contents-unreadable': () =>
    file('A.BL4', pbdf([raw.text('no circuit')], { key: 0xf7e, blockSize: 64 })),
  'pod/partly-read': () => circuit({ afterTextures: raw.u32(0, -1) }),
  'pod/last-checksum': () => {
    const bytes = circuitFile({ key: 0x5ca8 });
    return file('A.BL4', bytes.with(-1, bytes.at(-1) ^ 1));
  },
  'pod/wrong-variant': () => circuit({ variant: 3 }),
  'pod/face-counts': () => circuit({ firstSector: { quads: 0 } }),
  'pod/face-vertex': () => circuit({ firstSector: { faces: [{ corners: [0, 1, 4] }] } }),
  'pod/face-page': () => circuit({ firstSector: { faces: [{ corners: [0, 1, 2], paint: 1 }] } }),
  'pod/many-pages': () => circuit({ pages: 21 }),
  'pod/default-setup': () => file('A.BV4', carFile({ setup: [101, 0, 0, 0, 0] })),
};
