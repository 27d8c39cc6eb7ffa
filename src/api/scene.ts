/** The game's textures, meshes and sounds, to and from ordinary media; and pictures of tracks and cars. */
export { type CarView, carToScene } from '../assets/car.ts';
export { type EffectOptions, soundToEffect, effectToSound } from '../assets/sound.ts';
export { type StampOptions, imageToStamp, stampToImage } from '../assets/stamp.ts';
export { type TextureOptions, imageToTexture, textureToImage } from '../assets/texture.ts';
export { trackToScene } from '../assets/track-model.ts';
export { renderCar } from '../render/car.ts';
export { type SceneView, renderScene } from '../render/scene.ts';
export { type TrackView, renderTrack } from '../render/track.ts';
