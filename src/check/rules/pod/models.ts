import { action, advice } from '../../../base/advice.ts';
import { timeAttackFault } from '../../../engine/pod-setups.ts';
import type { Format } from '../../../formats/format.ts';
import { carFormat } from '../../../formats/pod/car.ts';
import { circuitFormat } from '../../../formats/pod/circuit.ts';
import { variantNamedBy } from '../../../formats/pod/kinds.ts';
import {
  type PodMesh,
  type TextureSet,
  countWithCorners,
  isTextured,
  isWhole,
} from '../../../formats/pod/records.ts';
import type { Sectioned } from '../../../formats/pod/sections.ts';
import { pictureFormat, textsFormat } from '../../../formats/pod/small-blocks.ts';
import { type Subject, family } from '../../rule.ts';
import { fileOf } from '../../subjects.ts';

const MOST_MAIN_PAGES = 20;

type BlocksFile = Sectioned<unknown> & { variant?: number };

const everyBlocksFile: Subject<BlocksFile> = (examination) =>
  [circuitFormat, carFormat, pictureFormat, textsFormat].flatMap((format) => [
    ...fileOf(format as Format<BlocksFile>)(examination),
  ]);

export const podBlocks = family(
  everyBlocksFile,
  {
    'pod/contents-unreadable': {
      severity: 'error',
      when: "A file's blocks are sound, but what they hold stops fitting before its first textures or picture.",
      effect: 'It is probably not the kind of file that its name says, and the game would crash on it.',
      evidence: 'derived',
      remedy: 'Get a fresh copy. If the game does load it, please report that, with this message.',
    },
    'pod/partly-read': {
      severity: 'warning',
      when: 'A circuit or a car stops fitting part-way.',
      effect: "Either it is damaged, or Paddock's reading is wrong there. The rest was not checked.",
      evidence: 'reported',
      remedy: 'If the game loads it, please report that, with this message.',
    },
    'pod/last-checksum': {
      severity: 'warning',
      when: 'The last block of a file with the chained cipher does not match its checksum.',
      effect: 'Some tools write it so, but the block may be damaged.',
      evidence: 'reported',
      remedy: 'If the game refuses it, get a fresh copy.',
    },
    'pod/wrong-variant': {
      severity: 'error',
      when: "A circuit or a car is laid out as another variant than its extension's digit says.",
      effect: 'The build that goes by that digit misreads it.',
      evidence: 'derived',
      remedy: 'Give it back its own extension.',
    },
  },
  ({ stopped, blocks, content, variant }, report, { file }) => {
    if (stopped) {
      const { problem, field, offset } = stopped;
      report('textures' in content ? 'pod/partly-read' : 'pod/contents-unreadable', problem, {
        field,
        offset,
      });
    }
    if (blocks.lastChecksum)
      report('pod/last-checksum', 'Its last checksum does not match.', { offset: file.bytes.length - 4 });
    const named = variantNamedBy(file.name);
    if (variant && named && variant !== named)
      report('pod/wrong-variant', `It is variant ${variant}, not ${named}.`);
  },
);

const everyMesh: Subject<{ field: string; mesh: PodMesh; set?: TextureSet }> = function* (examination) {
  const circuit = examination.as(circuitFormat)?.content;
  for (const [index, mesh] of circuit?.sectors?.list.entries() ?? [])
    yield { value: { field: `sectors.list[${index}]`, mesh, set: circuit?.textures } };
  for (const [index, { body, set }] of circuit?.scenery?.objects?.entries() ?? [])
    yield { value: { field: `scenery.objects[${index}]`, mesh: body.mesh, set } };
  const car = examination.as(carFormat)?.content;
  for (const part of ['bodywork', 'wheels'] as const)
    for (const [index, { mesh }] of car?.[part]?.entries() ?? [])
      yield { value: { field: `${part}[${index}]`, mesh, set: car?.textures } };
};

export const podMeshes = family(
  everyMesh,
  {
    'pod/face-counts': {
      severity: 'error',
      when: 'A mesh has more triangles or quads than it states.',
      effect: 'The game sizes its arrays by those counts, and writes past them.',
      evidence: 'reported',
      remedy: 'Delete `triangleCount` and `quadCount` from its JSON, and they are worked out on writing.',
    },
    'pod/face-vertex': {
      severity: 'error',
      when: 'A face names a vertex that its mesh does not have.',
      effect: 'The game draws stray polygons, or crashes.',
      evidence: 'derived',
      remedy: 'Export it again from its source.',
    },
    'pod/face-page': {
      severity: 'warning',
      when: 'A textured face names a page that its set does not have.',
      effect: 'It shows another texture, or the game crashes.',
      evidence: 'derived',
      remedy: 'Export it again from its source.',
    },
  },
  ({ field, mesh, set }, report) => {
    const [triangles, quads] = [countWithCorners(mesh.faces, 3), countWithCorners(mesh.faces, 4)];
    const { triangleCount = triangles, quadCount = quads } = mesh;
    if (triangles > triangleCount || quads > quadCount) {
      const message = `It has ${triangles} triangles and ${quads} quads, and states ${triangleCount} and ${quadCount}.`;
      report('pod/face-counts', message, { field });
    }
    const pages = set?.textures?.pages.length ?? 0;
    for (const [index, face] of mesh.faces.entries()) {
      if (!isWhole(face, mesh))
        report('pod/face-vertex', `Face ${index} goes past the ${mesh.positions.length} vertices.`, {
          field,
        });
      if (isTextured(face) && face.colourOrPage >= pages)
        report('pod/face-page', `Face ${index} names page ${face.colourOrPage}, and the set has ${pages}.`, {
          field,
        });
    }
  },
);

export const podCircuit = family(
  fileOf(circuitFormat),
  {
    'pod/many-pages': {
      severity: 'warning',
      when: `A circuit has more than ${MOST_MAIN_PAGES} main texture pages.`,
      effect: 'Textures may be garbled on 3dfx cards.',
      evidence: 'reported',
      remedy: 'Fit its textures onto fewer pages.',
    },
  },
  ({ content }, report) => {
    const pages = content.textures?.textures?.pages.length ?? 0;
    if (pages > MOST_MAIN_PAGES) report('pod/many-pages', `It has ${pages}.`);
  },
);

export const podCar = family(
  fileOf(carFormat),
  {
    'pod/default-setup': {
      severity: 'note',
      when: "A car's default set-up has a value over 100, or more than 300 points in all.",
      effect: 'Saved as it is, it is not offered in time attack.',
      evidence: 'derived',
      remedy: advice`Lower its values with ${action('pod setup set')}.`,
    },
  },
  ({ content: { setup } }, report) => {
    const fault = setup && timeAttackFault(setup);
    if (fault) report('pod/default-setup', `In its default set-up, ${fault}.`);
  },
);
