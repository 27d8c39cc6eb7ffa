/** Pictures, sounds and models, and the open formats that hold them. */
export { decodeImage, encodeImage } from '../media/image-file.ts';
export { type Image, blankImage } from '../media/image.ts';
export { readModel, writeGlb, writeObj } from '../media/model-file.ts';
export { resizeImage } from '../media/resize.ts';
export type { Scene, SceneObject, MeshPart, Material, SceneTexture } from '../media/scene.ts';
export { decodeSound } from '../media/sound-file.ts';
export type { Sound } from '../media/sound.ts';
export { encodeWav } from '../media/wav.ts';
