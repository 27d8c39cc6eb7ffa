// Small working routines around the signatures of the game's drawing code (docs/formats/viper-engine.md).
import { byte, dword } from './assembler.js';

export const Register = { ecx: 1, edx: 2, ebx: 3, ebp: 5, esi: 6, edi: 7 };

/** The stock test of a row against the screen: test a, a; jl; mov eax, [surface]; cmp [eax + 0Ch], row; jle. */
const rowTest = (a, row, skip) =>
  `85 ${byte(0xc0 + 9 * a)} 7C ~${skip} A1 &surface 39 ${byte(0x40 + 8 * row)} 0C 7E ~${skip}`;
const load = (register, name) => `8B ${byte(5 + 8 * register)} &${name}`;
const nextRow = (loop) => `FF 05 &row A1 &row 3B 05 &bottom 7C ~${loop}`;
const fromStack = (displacement) => `8B 84 24 ${dword(displacement)}`;
/** Adds stack slots to `checksum`, so that every one of the 21 references has an effect. */
const summed = (...displacements) =>
  displacements.map((slot) => `${fromStack(slot)} 01 05 &checksum`).join(' ');

/** triangle(_, _, right, top, bottom, left, colour) puts each row's two edges into `spans`. */
export const triangle = ({ fillTest, fillRow, walkerRow }) => `
  triangle: B8 00 20 00 00 E8 >growStack 53 A1 &surface 56 57 55
    ${summed(0x2024, 0x2024, 0x2024, 0x2024, 0x202c, 0x202c)}
    ${fromStack(0x2024)} A3 &bottom ${fromStack(0x2020)} A3 &top
    ${fromStack(0x2028)} A3 &edgeX 8D 44 24 10 E8 >walkEdge     ; the left edge, into the first table
    ${fromStack(0x2020)} A3 &top
    83 EC 18 ${summed(0x203c, 0x203c, 0x203c, 0x2034)}
    ${fromStack(0x2034)} A3 &edgeX 8D 84 24 ${dword(0x1028)} E8 >walkEdge
    ${summed(0x1028, 0x1028, 0x1028)} 83 C4 18 ${summed(0x1010)}
    A1 &top A3 &row
  fillRow: ${load(fillRow, 'row')} ${load(fillTest, 'row')} ${rowTest(fillTest, fillRow, 'filled')}
    8B 44 ${byte(0x84 + 8 * fillRow)} 10 89 04 ${byte(0xc5 + 8 * fillRow)} &spans
    8B 84 ${byte(0x84 + 8 * fillRow)} ${dword(0x1010)} 89 04 ${byte(0xc5 + 8 * fillRow)} &spanEnds
  filled: ${nextRow('fillRow')}
  triangle+18E 5D 5F 5E 5B 81 C4 00 20 00 00 C3 align

  walkEdge: A3 &table A1 &top A3 &row
  walkRow: ${load(walkerRow, 'row')} ${rowTest(walkerRow, walkerRow, 'walked')}
    A1 &table FF 35 &edgeX 8F 04 ${byte(0x80 + 8 * walkerRow)}  ; table[row] = edgeX
  walked: ${nextRow('walkRow')} C3 align

  growStack: 59 29 C4 FF E1 align                               ; pop ecx; sub esp, eax; jmp ecx`;

/** viewport(width, height) hands a D3DVIEWPORT2 to a device, which copies it to `viewportSet`. */
export const viewport = `
  viewport: 83 EC 34 8B 44 24 38 89 44 24 14 8B 44 24 3C 89 44 24 18 83 64 24 2C 00 BA &devicePointer
    DB 44 24 18 C7 44 24 08 2C 00 00 00
    C7 44 24 1C 00 00 80 BF 83 3D &pentiumFlaw 00 75 06 DA 74 24 14 EB 09 FF 74 24 14 E8 >nothing
    C7 44 24 24 00 00 00 40 C7 44 24 2C 00 00 00 00 C7 44 24 30 00 00 80 3F D9 54 24 20 D8 0D &two
    8B 02 8D 54 24 08 52 50 8B 00 D9 5C 24 30 FF 50 44
    83 C4 34 C3 align
  setViewport: 56 57 8B 74 24 10 BF &viewportSet B9 0B 00 00 00 F3 A5 5F 5E C2 08 00 align`;

/** hasVideoMemory(total) gives 1 from 2,000,000 bytes up. */
export const videoMemory = (isFixed) => `
  hasVideoMemory: ${isFixed ? '90 90 90 90 90 90 90 90' : '81 44 24 04 00 60 09 00'}
    81 7C 24 04 80 84 1E 00 19 C0 40 C3 align`;

export const modes = [
  [512, 384],
  [640, 480],
  [800, 600],
  [1024, 768],
];

const eachMode = (list, routine) =>
  list.map(([width, height], index) => routine(dword(width), dword(height), index + 1)).join('\n');
const storeSize = (width, height) => `C7 05 &screenWidth ${width} C7 05 &screenHeight ${height} C3`;

/** acceptsMode takes a width in ecx and a height at [eax + 8]; setModeN leaves them in eax and ecx. */
export const videoModes = `
  acceptsMode:
    ${eachMode([...modes, [320, 200]], (w, h) => `81 F9 ${w} 75 0F 81 78 08 ${h} 75 06 B8 01 00 00 00 C3`)}
    33 C0 C3 align
  ${eachMode(modes, (w, h, entry) => `setMode${entry}: B8 ${w} B9 ${h} C6 05 &depth 04 C3 align`)}
  ${eachMode(modes, (w, h, entry) => `menuSize${entry}: ${storeSize(w, h)} raceSize${entry}: ${storeSize(w, h)} align`)}`;

/** The stand-in allocator gives back the size that it was asked for. */
export const vertexBuffer = (vertices, register) => `
  makeVertexBuffer: 68 ${dword(32 * vertices)} 89 ${byte(5 + 8 * register)} &depth E8 >allocate 83 C4 04 A3 &vertices C3 align
  allocate: 8B 44 24 04 C3 align`;
