import * as blocks from '../../pod/block-files.js';
import * as small from '../../pod/small-files.js';
import { raw } from '../../support/bytes.js';

export const samples = {
  'common/avi': [small.video()],
  'pod/page': [raw.join(raw.text('PODPAGE1'), raw.u16(2), raw.u8(0, 1), raw.u16(1, 2, 3, 0))],
  'pod/circuit': [blocks.circuitFile({ pages: 0 })],
  'pod/car': [blocks.carFile({ set: 'GOURAUD' })],
  'pod/picture': [blocks.pictureFile()],
  'pod/texts': [blocks.textsFile()],
  'pod/blocks': [blocks.pbdf([raw.text('one'), raw.text('two')], { key: 0x1234, blockSize: 32 })],
  'pod/circuit-list': [small.firstCircuitList(), small.retailCircuitList(2)],
  'pod/car-list': [small.carList(['ALIEN', 'GAMMA'])],
  'pod/menus': [small.menuTree(small.TWO_MENUS), small.menuTree(small.TWO_MENUS, 0x374)],
  'pod/display': [small.display(small.DISPLAY_LINES)],
  'pod/cd-tracks': [small.cdTracks()],
  'pod/midi-tracks': [small.midiTracks()],
  'pod/music-script': [small.musicScript()],
  'pod/setups': ['sum', 'xor-first', 'none'].map((cipher) => small.setupFile([small.FAST], { cipher })),
  'pod/phone-book': [
    small.phoneBook(small.SIX_TEXTS),
    small.phoneBook(small.SIX_TEXTS.map((text) => `${text}\0`)),
  ],
};
