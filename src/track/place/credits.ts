// Whose data a track is made from. Each source has a board by the track, by whose texture a release knows of it.
import { type Archive, findMember } from '../../formats/viper/archive.ts';

export const CREDITS = {
  map: {
    member: 'pdcreditmap.tex',
    board: ['Map data', '© OpenStreetMap contributors, ODbL', 'openstreetmap.org/copyright'],
    readme:
      'Map data © OpenStreetMap contributors, ODbL: https://www.openstreetmap.org/copyright. To make such a track again, give a map of the place to `paddock track build`.',
  },
  srtm: {
    member: 'pdcreditsrt.tex',
    board: ['Heights', 'SRTM, by NASA and the', 'U.S. Geological Survey'],
    readme: 'Heights from SRTM, by NASA and the U.S. Geological Survey.',
  },
  terrainTiles: {
    member: 'pdcredittil.tex',
    board: ['Heights', 'Terrain Tiles, by Mapzen, USGS, NOAA', 'and national surveys'],
    readme:
      'Heights from Terrain Tiles, by Mapzen, the U.S. Geological Survey, NOAA, Copernicus (EU-DEM) and the national surveys named at https://github.com/tilezen/joerd/blob/master/docs/attribution.md',
  },
} as const;

export type CreditName = keyof typeof CREDITS;

export const dataCreditsOf = (track: Archive): string[] =>
  Object.values(CREDITS).flatMap(({ member, readme }) => (findMember(track, member) ? readme : []));
