/** The game's textures, meshes and sounds, to and from ordinary media; and pictures of tracks and cars. */
export * from './canvas.ts';
export * from './car.ts';
export * from './ground.ts';
export * from './mesh.ts';
export * from './pod/drawings.ts';
export { carToScene as podCarToScene, circuitToScene } from './pod/models.ts';
export * from './pod/page.ts';
export * from './pod/picture.ts';
export * from './render/car.ts';
export * from './render/scene.ts';
export * from './render/track.ts';
export * from './simplifier.ts';
export * from './simplify.ts';
export * from './sky.ts';
export * from './sound.ts';
export * from './stamp.ts';
export * from './texture.ts';
export * from './track-model.ts';
