// Finds every set of texture pages in a circuit or a car.
import type { Car } from './car.ts';
import { type Circuit, sectorsIn } from './circuit.ts';
import type { Page } from './page.ts';
import { FaceBit, type PodMesh, type TextureSet, isTextured } from './records.ts';

/** One set of pages. */
export interface PageSet {
  /** Ours, for file names: `main`, `sky`, `scenery3`. */
  label: string;
  /** The file's own, by which animations refer to it. */
  name?: string;
  pages: Page[];
}

function pageSet(label: string, set: TextureSet | undefined, meshes: PodMesh[] = []): PageSet {
  const { palette, pages = [] } = set?.textures ?? {};
  const keyed = new Set(
    meshes
      .flatMap(({ faces }) => faces)
      .filter((face) => isTextured(face) && (face.properties ?? 0) & FaceBit.blackIsClear)
      .map(({ colourOrPage }) => colourOrPage),
  );
  const pageOf = (pixels: Uint8Array, index: number): Page => ({
    side: Math.sqrt(pixels.length / (palette ? 1 : 2)),
    indexed: palette ? 1 : 0,
    blackIsClear: Number(keyed.has(index)),
    palette,
    pixels,
  });
  return { label, name: set?.name, pages: pages.map(pageOf) };
}

/** The main set comes first, then one for each scenery object. Pixels are views of the circuit's own. */
export function circuitPageSets(circuit: Circuit): PageSet[] {
  const { textures, scenery, animations, background, sky } = circuit.content;
  const sprites = (animations?.list ?? []).flatMap(({ flatParts }) => flatParts);
  const flare = sky?.lensFlare && {
    name: '',
    textures: { spare: 0, regions: [], palette: undefined, pages: [sky.lensFlare] },
  };
  return [
    pageSet('main', textures, sectorsIn(circuit)),
    ...(scenery?.objects ?? []).map(({ set, body }, index) => pageSet(`scenery${index}`, set, [body.mesh])),
    ...sprites.map(({ set }, index) => pageSet(`sprites${index}`, set)),
    pageSet('background', background?.set),
    pageSet('sky', sky?.set),
    pageSet('flare', flare),
  ];
}

/** What a face's property bits mean on a car is not known, so no page is taken to have clear pixels. */
export const carPageSets = ({ content }: Car): PageSet[] => [pageSet('car', content.textures)];

export const pageName = ({ label }: PageSet, index: number): string =>
  `${label}-${String(index).padStart(2, '0')}`;
