/** The game's textures, meshes and sounds, to and from ordinary media; and pictures of tracks and cars. */
export * from '../assets/canvas.ts';
export * from '../assets/car.ts';
export * from '../assets/ground.ts';
export * from '../assets/mesh.ts';
export * from '../assets/pod/drawings.ts';
export { carToScene as podCarToScene, circuitToScene } from '../assets/pod/models.ts';
export * from '../assets/pod/page.ts';
export * from '../assets/pod/picture.ts';
export * from '../render/car.ts';
export * from '../render/scene.ts';
export * from '../render/track.ts';
export * from '../mesh/simplifier.ts';
export * from '../mesh/simplify.ts';
export * from '../assets/sky.ts';
export * from '../assets/sound.ts';
export * from '../assets/stamp.ts';
export * from '../assets/texture.ts';
export * from '../assets/track-model.ts';
