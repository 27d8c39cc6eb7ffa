/** Pictures, sounds and models, and the open formats that hold them. */
export * from '../media/image.ts';
export * from '../media/image-file.ts';
export * from '../media/model-file.ts';
export * from '../media/parts.ts';
export * from '../media/resample.ts';
export * from '../media/resize.ts';
export * from '../media/scene.ts';
export * from '../media/sound.ts';
export * from '../media/sound-file.ts';
export * from '../media/wav.ts';
