import { sumBy } from '../../base/collections.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { SKY_MEMBERS } from '../../assets/sky.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { faceCountOf, texturesOf, vertexCountOf } from '../meshes.ts';
import { family } from '../rule.ts';
import { modelsOf, wholeTrack } from '../track.ts';

const { cars, physicsObjects, advisedTrackTextures, trackTextures, advisedDrawnTriangles } = gameLimits;

/** About what a full field takes: bodies, wheels and cockpit parts, with a few materials each. */
const CARS_SHARE = { models: 200, materials: 600 };

export const trackBudgets = family(
  wholeTrack,
  {
    'budget/textures': {
      severity: 'error',
      when: `A track and its obstacles use more than ${trackTextures} textures, sky tiles aside.`,
      effect: 'Some are not drawn, and the game overruns a table or quits.',
      evidence: 'engine',
      remedy: `Merge textures until there are ${advisedTrackTextures} or fewer.`,
    },
    'budget/textures-tight': {
      severity: 'warning',
      when: `A track and its obstacles use more than ${advisedTrackTextures} textures.`,
      effect: "With a large field or an add-on car, the game's 128 video copies run out and it quits.",
      evidence: 'derived',
      remedy: `Merge textures until there are ${advisedTrackTextures} or fewer.`,
    },
    'budget/models': {
      severity: 'error',
      when: `Mesh nodes and obstacles come to over ${formatNumber(gameLimits.models)}, or their materials to over ${formatNumber(gameLimits.materials)}.`,
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Join small meshes that share a texture.',
    },
    'budget/models-tight': {
      severity: 'warning',
      when: `A track leaves fewer than ${CARS_SHARE.models} models or ${CARS_SHARE.materials} materials.`,
      effect: 'The cars come from the same pools, so the game may quit as it loads them.',
      evidence: 'derived',
      remedy: 'Join small meshes that share a texture.',
    },
    'budget/objects': {
      severity: 'error',
      when: `Checkpoints, obstacles, wobbles, statics and ${cars} cars come to over ${physicsObjects}.`,
      effect: 'The game corrupts its memory as the race starts.',
      evidence: 'engine',
      remedy: 'Remove obstacles or wobbles; solids do not count.',
    },
    'budget/objects-tight': {
      severity: 'warning',
      when: `A track's objects leave no room for a horn ball for each of ${cars} cars.`,
      effect: 'The game corrupts its memory in a large field that uses them.',
      evidence: 'engine',
      remedy: 'Remove obstacles or wobbles; solids do not count.',
    },
    'budget/replay': {
      severity: 'warning',
      when: `A track has over ${gameLimits.obstacles} obstacles, which with 8 cars do not fit in a frame of the replay.`,
      effect: 'Dents, crash sounds and splashes are dropped, and the game may corrupt its memory.',
      evidence: 'derived',
      remedy: 'Remove obstacles; wobbles and solids do not count.',
    },
    'budget/replay-tight': {
      severity: 'note',
      when: `A track has over ${gameLimits.obstaclesInFullField} obstacles.`,
      effect: `They fit in a frame of the replay with 8 cars. With ${cars}, the game may corrupt its memory.`,
      evidence: 'derived',
      remedy: 'Remove obstacles, or race with 8 cars.',
    },
    'budget/polygons': {
      severity: 'note',
      when: `A track draws over ${formatNumber(advisedDrawnTriangles)} triangles or vertices.`,
      effect: "No limit was found in the game, but the old tools' authors give this one.",
      evidence: 'reported',
      remedy: 'Use fewer if the track fails to load.',
    },
  },
  (track, report, examination) => {
    const models = modelsOf(track, examination);
    const graphics = { member: trackMembers.graphics };
    const textures = [...texturesOf(models)].filter((name) => !SKY_MEMBERS.includes(name)).length;
    if (textures > advisedTrackTextures) {
      report(
        textures > trackTextures ? 'budget/textures' : 'budget/textures-tight',
        `It uses ${textures} textures.`,
        graphics,
      );
    }

    const counts = {
      models: models.length,
      materials: sumBy(new Set(models), ({ materials }) => materials.length),
    };
    for (const pool of ['models', 'materials'] as const) {
      const left = gameLimits[pool] - counts[pool];
      if (left >= CARS_SHARE[pool]) continue;
      const message = `It takes ${formatNumber(counts[pool])} of the game's ${formatNumber(gameLimits[pool])} ${pool}.`;
      report(left < 0 ? 'budget/models' : 'budget/models-tight', message, graphics);
    }

    const objects = track.objects?.filter(({ kind }) => kind !== 'car' && kind !== 'skipped').length ?? 0;
    if (objects + 2 * cars > physicsObjects) {
      const code = objects + cars > physicsObjects ? 'budget/objects' : 'budget/objects-tight';
      report(code, `It has ${objects} objects besides the cars.`, { member: trackMembers.objects });
    }

    const obstacles = track.objects?.filter(({ kind }) => kind === 'obstacle').length ?? 0;
    if (obstacles > gameLimits.obstaclesInFullField) {
      const code = obstacles > gameLimits.obstacles ? 'budget/replay' : 'budget/replay-tight';
      report(code, `It has ${obstacles} obstacles.`, { member: trackMembers.objects });
    }

    const [triangles, vertices] = [faceCountOf, vertexCountOf].map((count) => sumBy(models, count));
    if (Math.max(triangles, vertices) > advisedDrawnTriangles) {
      report(
        'budget/polygons',
        `It draws ${formatNumber(triangles)} triangles, of ${formatNumber(vertices)} vertices.`,
        graphics,
      );
    }
  },
);
