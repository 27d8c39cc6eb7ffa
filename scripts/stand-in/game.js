// The files of a game folder, made by Paddock's own code. They have the names and formats that
// Paddock looks for, and none of the game's content.
import { newArchive, newMember, writeArchive } from '../../src/formats/viper/archive.ts';
import { driversFormat } from '../../src/formats/viper/drivers.ts';
import { languageFormat, setText } from '../../src/formats/viper/language.ts';
import { LINE_HEADER, lineFormat } from '../../src/formats/viper/line.ts';
import { newOptions, optionsFormat, setOption } from '../../src/formats/viper/options.ts';
import { stampFormat } from '../../src/formats/viper/stamp.ts';
import { newTable, tableFormat } from '../../src/formats/viper/table.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { standInDrivers } from '../../src/install/mods/lap-times.ts';
import { slotFile, slots } from '../../src/install/mods/slots.ts';
import { STOCK_CARS } from '../../src/install/mods/status.ts';
import { filledImage } from '../../src/media/draw.ts';
import { imageToStamp } from '../../src/assets/stamp.ts';
import { imageToTexture } from '../../src/assets/texture.ts';
import { standInEngine } from './engine.js';

/** Bemidji is the last row in the real `tracks.tab` too. The order of the others is made up. */
const slotsByRow = slots.toReversed();

/** What every stand-in driver is held to, in every slot. */
const TARGET_LAP_SECONDS = 100;

const NO_LINE = { ...LINE_HEADER, nodes: [], trailing: new Uint8Array() };

const archiveOf = (members) => writeArchive(newArchive(members));
const nameKey = ({ id }) => `Tracks:${id[0].toUpperCase()}${id.slice(1)}:Name`;

function common() {
  const rows = slotsByRow.map((slot) => [slot.id, nameKey(slot), nameKey(slot).replace(/Name$/, 'Desc')]);
  return archiveOf([tableFormat.toMember('tracks.tab', newTable([17, 33, 33], rows))]);
}

function race() {
  const texture = imageToTexture(filledImage(16, 16, [90, 90, 90]));
  return archiveOf(['wheels.tex', 'ucar.tex'].map((name) => textureFormat.toMember(name, texture)));
}

function menus([width, height]) {
  const picture = (index) => imageToStamp(filledImage(width, height, [30 * index, 90, 160]));
  return archiveOf(slots.map(({ id }, index) => stampFormat.toMember(`${id}.stp`, picture(index))));
}

function english() {
  const drivers = ['Easy', 'Intermediate', 'Hard'].flatMap((group) =>
    Array.from({ length: 7 }, (_, index) => [
      `AIDriverName:${group}:Driver${index}`,
      `${group[0]} ${index + 1}`,
    ]),
  );
  const texts = [...slots.map((slot) => [nameKey(slot), slot.menuName]), ...drivers];
  const empty = { name: 'English', entries: [] };
  return languageFormat.toFile(texts.reduce((language, [key, text]) => setText(language, key, text), empty));
}

/** One line and one set of notes for each slot in each direction. The notes are blank. */
function drivers(line) {
  const content = standInDrivers();
  for (const { drivers } of content.groups)
    for (const track of drivers.flatMap(({ tracks }) => tracks)) track.targetLapTime = TARGET_LAP_SECONDS;
  const perTrack = [...'0123456789abcdef'].flatMap((digit) => [
    lineFormat.toMember(`00${digit}vipr.ilg`, line),
    newMember(`00${digit}vipr.dnt`, 'TNDA', 7, Uint8Array.of(7, 0, 0, 0, 64, ...new Uint8Array(59))),
  ]);
  return archiveOf([driversFormat.toMember('aidriver.adr', content), ...perTrack]);
}

function options() {
  const defaults = [
    ['GLOBAL', 'language', 'English'],
    ['GAME', 'car_count', '8'],
    ['GAME', 'race_type', '1'],
    ['GAME', 'opponent_strength', '0'],
    ['GAME', 'realism', '0'],
    ['GAME', 'damage_on', 'no'],
    ['GAME', 'is_reversed', 'no'],
    ['GX', 'video_mode', '2'],
    ['GX', 'draw_distance', '0.500000'],
  ];
  return optionsFormat.write(defaults.reduce((all, option) => setOption(all, ...option), newOptions()));
}

/** By path from the game's root. `track(slot)` and `car(name)` give the bytes of the "stock" ones. */
export function standInGame({ build = '1.1', track, car, aiLine = NO_LINE, pictureSize = [180, 120] }) {
  const engine = standInEngine(build);
  const files = [
    [engine.name, engine.bytes],
    ['common.res', common()],
    ['race.res', race()],
    ['ui.res', menus(pictureSize)],
    ['drivers.res', drivers(aiLine)],
    ['english.lng', english()],
    ['options.def', options()],
    ...slots.map((slot) => [slotFile(slot), track(slot)]),
    ...STOCK_CARS.map((name) => [`${name}.car`, car(name)]),
  ];
  const folder = build === '1.0' ? '' : 'Data/';
  return files.map(([name, bytes]) => ({ name: folder + name, bytes }));
}
