/** Each game format, typed and lossless. */
export { toJson, fromJson } from '../formats/json/document.ts';
export { detectFormat, formatById, formats } from '../formats/registry.ts';
export {
  type Member,
  type Archive,
  readArchive,
  writeArchive,
  newArchive,
  findMember,
  archiveFormat,
} from '../formats/viper/archive.ts';
export { canvasFormat } from '../formats/viper/canvas.ts';
export { careerFormat } from '../formats/viper/career.ts';
export { driverNotesFormat } from '../formats/viper/driver-notes.ts';
export { driversFormat } from '../formats/viper/drivers.ts';
export { engineSoundFormat } from '../formats/viper/engine-sound.ts';
export { type Graphics, graphicsFormat } from '../formats/viper/graphics.ts';
export { type Ground, groundFormat } from '../formats/viper/ground.ts';
export { formatOfMember } from '../formats/viper/index.ts';
export { languageFormat } from '../formats/viper/language.ts';
export { type Line, lineFormat } from '../formats/viper/line.ts';
export { type ViperMesh, meshFormat } from '../formats/viper/mesh.ts';
export { optionsFormat } from '../formats/viper/options.ts';
export { type Physics, physicsFormat } from '../formats/viper/physics.ts';
export { replayFormat } from '../formats/viper/replay.ts';
export { type ResourceFormat, contentOf } from '../formats/viper/resource.ts';
export { seasonFormat } from '../formats/viper/season.ts';
export { type Setup, setupFormat, savedSetupFormat } from '../formats/viper/setup.ts';
export { type Solids, solidsFormat } from '../formats/viper/solids.ts';
export { soundFormat } from '../formats/viper/sound.ts';
export { type Stamp, stampFormat } from '../formats/viper/stamp.ts';
export { type Table, tableFormat } from '../formats/viper/table.ts';
export { type Texture, textureFormat } from '../formats/viper/texture.ts';
export { tyreFormat } from '../formats/viper/tyre.ts';
export { upgradesFormat } from '../formats/viper/upgrades.ts';
export { ghostFormat } from '../formats/viper/ghost.ts';
export { recordsFormat } from '../formats/viper/records.ts';
