import { partsToMesh, textureNameOf } from '../../assets/mesh.ts';
import { imageToTexture } from '../../assets/texture.ts';
import type { NamedFile } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type OpenTrack, openTrack } from '../../engine/track-file.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { memberToFile } from '../../formats/viper/resource.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import { blankImage } from '../../media/image.ts';
import type { MeshPart } from '../../media/scene.ts';
import { mergedByMaterial } from '../../mesh/merge.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { withFaces } from '../../mesh/select.ts';
import {
  type FoolandMesh,
  GRAPHIC_FILE,
  MeshKind,
  SURFACE_FILE,
  formatFooland,
  gameToSource,
} from '../legacy/fooland.ts';
import { type Label, labelOfName, plainLabel } from '../names.ts';
import { cornerOf } from '../scenery/visuals.ts';
import type { SolidShape } from '../track-scene.ts';
import { shapesOf } from './collision.ts';
import { editableScene, stationsOn } from './editable-scene.ts';

const PATH_STEP_METRES = 5;
/** The sources have no ground that is not drawn, so that gets a texture that shows nothing. */
const CLEAR_TEXTURE = 'pdclear.tex';

/** Halves a part until each piece fits one mesh of the game. */
function splitToFit(part: MeshPart): MeshPart[] {
  if (vertexCount(part) <= gameLimits.meshVertices) return [part];
  const faces = [...Array(faceCount(part)).keys()];
  const half = faces.length >> 1;
  return [faces.slice(0, half), faces.slice(half)].flatMap((some) => splitToFit(withFaces(part, some)));
}

interface LabelledParts {
  label: Label;
  parts: MeshPart[];
}

/** The `.mod` files: ground by its surface code, then all that is only drawn. */
function meshFilesOf(items: readonly LabelledParts[]): (FoolandMesh & { bytes: Uint8Array })[] {
  const partsOf = (chosen: (item: LabelledParts) => boolean) =>
    mergedByMaterial(items.filter(chosen).flatMap(({ parts }) => parts));
  const codes = new Set(items.flatMap(({ label }) => (label.role === 'ground' ? label.surface : [])));
  const groups = [...codes].map((surface) => ({
    stem: `s${surface}_`,
    kind: MeshKind.solid,
    surface,
    parts: partsOf(({ label }) => label.role === 'ground' && label.surface === surface),
  }));
  const drawn = partsOf(({ label }) => ['scenery', 'billboard', 'sign'].includes(label.role));
  return [...groups, { stem: 'scene', kind: MeshKind.drawnOnly, surface: 0, parts: drawn }].flatMap(
    ({ stem, parts, ...entry }) =>
      parts.flatMap(splitToFit).map((part, index) => {
        const texture = part.material.colour[3] === 0 ? CLEAR_TEXTURE : textureNameOf(part.material);
        const bytes = meshFormat.toFile(partsToMesh([part], { textureOf: () => texture }));
        return { ...entry, file: `${stem}${index + 1}.mod`, bytes };
      }),
  );
}

/** An upright quad through a box, along its bottom edge and back along its top. */
function wallOf(shape: SolidShape): Vec3[][] {
  if (shape.kind !== 'box') return [];
  // prettier-ignore
  const corners = [[0, -1, -1], [0, -1, 1], [0, 1, 1], [0, 1, -1]];
  return [corners.map((corner) => gameToSource(cornerOf(shape, corner)))];
}

function lapOf(track: OpenTrack): { path: Vec3[]; gates: Vec2[][] } {
  return {
    path: stationsOn(track.need('centre'), track.need('ground'), PATH_STEP_METRES).map(({ foot }) => foot),
    gates: track.need('objects').flatMap((row) => (row.kind === 'checkpoint' ? [[row.left, row.right]] : [])),
  };
}

/** The two source files, then the meshes and textures that they name. All belong in one folder. */
export function trackToFooland(archive: Archive, reporter: Reporter = silent): NamedFile[] {
  const items = editableScene(archive).objects.map(({ name, parts }) => ({
    label: labelOfName(name) ?? plainLabel('scenery'),
    parts: parts.filter(({ material }) => !material.name.startsWith('collision_')),
  }));
  const meshes = meshFilesOf(items);
  const track = openTrack(archive);
  const { path, gates } = lapOf(track);
  const shapes = shapesOf(track.get('solids')?.solids ?? []);
  const walls = shapes.flatMap(wallOf);

  const lost = items.filter(({ label }) => label.role === 'obstacle').length + shapes.length - walls.length;
  reporter.note(
    'The old sources have no baked light or cameras, and signs and billboards stand still in them.',
    { code: 'fooland/detail-lost' },
  );
  if (lost > 0)
    reporter.warn(
      `Left out ${formatCount(lost, 'obstacle or round solid', 'obstacles and round solids')}, which they cannot hold.`,
      { code: 'fooland/left-out' },
    );

  const surface = formatFooland({
    path: [],
    gates: gates.map((gate) => gate.map(([x, z]): Vec3 => [x, z, 0])),
    meshes: meshes.filter(({ kind }) => kind === MeshKind.solid),
    walls,
  });
  const graphic = formatFooland({
    path: path.map(gameToSource),
    gates: gates.slice(0, 1).map((gate) => gate.map(([x, z]) => gameToSource([x, 0, z]))),
    meshes,
    walls: [],
  });
  const hasHiddenGround = items.some(({ label }) => label.role === 'ground' && label.isHidden);
  const clear = () => textureFormat.toFile(imageToTexture(blankImage(16, 16), { transparency: 'keyed' }));
  return [
    { name: SURFACE_FILE, bytes: surface },
    { name: GRAPHIC_FILE, bytes: graphic },
    ...meshes.map(({ file, bytes }) => ({ name: file, bytes })),
    ...archive.members
      .filter(({ tag }) => tag === textureFormat.tag)
      .map((member) => ({ name: member.name, bytes: memberToFile(member) })),
    ...(hasHiddenGround ? [{ name: CLEAR_TEXTURE, bytes: clear() }] : []),
  ];
}
