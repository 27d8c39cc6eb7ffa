/** What the stock game can hold (docs/formats/viper-tracks.md). Past these it crashes or draws wrongly. */
export const gameLimits = {
  /** A car further than this from the origin along x or z is reset. */
  worldMetres: 5000,
  lowestMetres: -1000,
  highestMetres: 3000,
  cars: 16,
  /** Cars, checkpoints, obstacles, wobbles, statics and horn balls together. */
  physicsObjects: 512,
  /** What fits in a frame of the replay beside 8 cars, and beside 16. */
  obstacles: 32,
  obstaclesInFullField: 12,
  /** Mesh nodes and obstacles, shared with the cars. */
  models: 2448,
  materials: 4896,
  materialsPerFrame: 1024,
  /** Safe on every build. */
  meshVertices: 990,
  billboardsPerFrame: 512,
  uprightBillboardsPerFrame: 514,
  wobbles: 512,
  /** Leaves room for the cars' textures. Sky tiles do not count. */
  advisedTrackTextures: 80,
  trackTextures: 117,
  textureSide: 256,
  /** No check is known; the largest shipped track has about this many. */
  advisedGroundTriangles: 16_500,
  /** The old tools' limit on drawn vertices and on drawn triangles; no check is known. */
  advisedDrawnTriangles: 65_000,
  solidIndexEntries: 65_535,
  cameras: 32,
  leastSectors: 2,
  /** The list of split times has three for each car and lap. */
  mostSectors: 3,
  /** Of a track. The results screen puts it in one short buffer with the race's type and realism. */
  menuNameLength: 30,
  lineNodes: 32_767,
} as const;
