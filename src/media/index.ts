/** Pictures, sounds and models, and the open formats that hold them. */
export * from './image.ts';
export * from './image-file.ts';
export * from './model-file.ts';
export * from './parts.ts';
export * from './resample.ts';
export * from './resize.ts';
export * from './scene.ts';
export * from './sound.ts';
export * from './sound-file.ts';
export * from './wav.ts';
