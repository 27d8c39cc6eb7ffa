import { type Advice, action, advice } from '../base/advice.ts';

/**
 * What to look for among the add-ons: whatever the message's first `%s` names, or errors from the check rules
 * whose codes match.
 */
type Blame = 'named' | 'large-meshes' | 'most-textures' | { rules: RegExp; inTracks?: boolean };

export interface Explanation {
  code: string;
  cause: string;
  remedy: Advice;
  blame?: Blame;
  /** The name that the message quotes. */
  named?: string;
  /** The id of the repair that prevents it. */
  repair?: string;
}

interface KnownMessage extends Explanation {
  /** Parts of a line, with the game's own placeholders. Any one will do. */
  texts: string[];
  /** A line that must come before it. */
  after?: string;
}

const WRAPPER = 'install dgVoodoo2 beside the engine';
const CHECK = advice`Use ${action('check')} on the add-on`;

/** Where two rows fit one line, the first counts (docs/formats/viper-engine.md). */
const knownMessages: readonly KnownMessage[] = [
  {
    code: 'video-memory',
    repair: 'video-memory',
    texts: ['unsupported: 0 megs of vram', 'vid: 0 meg card', 'Your video card returned an error.'],
    cause: "The card's memory total overflowed, so the game took it for a card with none.",
    remedy: advice`Use ${action('patch', { options: { keep: true } })}.`,
  },
  {
    code: 'port-refused',
    texts: ['has a rewrite, but the install left it original'],
    cause:
      'The modern engine (viperport.exe) found a patch in race.exe that it does not accept, and did not start.',
    remedy: advice`Use ${action('doctor', { options: { fix: true } })}, which rebuilds the engine without it.`,
  },
  {
    code: 'port-failed',
    texts: ['standalone: FAIL: '],
    cause: 'One of the checks that the modern engine (viperport.exe) makes before it starts has failed.',
    remedy: advice`It needs the 1.0 race.exe, and a dinput.dll from its own release. Use ${action('doctor')}.`,
  },
  {
    code: 'base-mode-missing',
    texts: ['video card cannot do 640x480x16!'],
    cause: "The driver does not offer the mode of the video menu's second entry, which the game insists on.",
    remedy: `If a tool has changed that entry, restore the engine. Otherwise ${WRAPPER}.`,
  },
  {
    code: 'mode-too-wide',
    texts: ['DDERR_INVALIDOBJECT'],
    after: 'create device',
    cause: 'The screen mode is wider than 2048 pixels.',
    remedy: advice`Choose a narrower one, as with ${action('patch', { options: { keep: true, mode: '1920x1080' } })}.`,
  },
  {
    code: 'launcher-directx',
    texts: ['This game requires DirectX 5 or 6'],
    cause: 'The launcher says this for failures that have nothing to do with DirectX.',
    remedy: advice`Use ${action('crash')} on log.log, which has the real reason.`,
  },
  {
    code: 'no-3d-driver',
    texts: ['vid: no 3D hardware', 'Unable to create DirectDraw Object', "Can't find IDirect3D2"],
    cause: 'The graphics driver does not offer the old Direct3D.',
    remedy: `Update the driver, or ${WRAPPER}.`,
  },
  {
    code: 'mode-refused',
    texts: [
      'Unable to set video mode',
      "can't create screens",
      'Unable to create surface',
      'unable to create 16-bit zbuffer',
      'non-565, non-555 primary surface:',
    ],
    cause: 'The driver refused the screen mode.',
    remedy: advice`Choose a lower one with ${action('options', { options: { videoMode: 2 } })}, or ${WRAPPER}.`,
  },
  {
    code: 'folder-name',
    texts: ["Game not installed properly--can't find registry information"],
    cause: 'race.bin is not in a folder named Data. The registry has nothing to do with it.',
    remedy: 'Rename its folder to Data.',
  },
  {
    code: 'options-def',
    texts: ["Can't load options.def"],
    cause: 'options.def is missing or has the wrong first line, or the game was started from another folder.',
    remedy: 'Restore it from the disc, and set the shortcut\'s "Start in" to the game\'s folder.',
  },
  {
    code: 'options-version',
    texts: ['%s: Wrong version'],
    cause: 'An options file does not begin with "version 1".',
    remedy: advice`Use ${action('doctor', { options: { fix: true } })}.`,
  },
  {
    code: 'user-folder',
    texts: ["Couldn't make options file: %s"],
    cause: 'The folder for settings is missing or read-only.',
    remedy: advice`Use ${action('doctor', { options: { fix: true } })}, and keep the game in a folder that you may change.`,
  },
  {
    code: 'setups-folder',
    texts: ["Can't create setup file"],
    cause: 'The user folder has no "setups" folder, and the game does not make one.',
    remedy: advice`Use ${action('doctor', { options: { fix: true } })}.`,
  },
  {
    code: 'module-ended',
    texts: ['Task "%s" called module "%s" after module ended.'],
    cause: 'The game shut its parts down in the wrong order.',
    remedy: 'None is known.',
  },
  {
    code: 'module-assert',
    repair: 'module-assert',
    texts: ['"%s" called module %s owned by "%s"'],
    cause: 'A development check that was left in version 1.0 fired at random.',
    remedy: advice`Use ${action('patch', { options: { keep: true } })}.`,
  },
  {
    code: 'mesh-missing',
    texts: ["Couldn't load ModelInfo %s"],
    cause: 'A mesh is missing. Most often a .car was renamed, and its members still have the old name.',
    remedy: advice`Give the file its old name back, or rename it properly with ${action('car rename')}.`,
    blame: 'named',
  },
  {
    code: 'sound-missing',
    texts: ["Couldn't find sound %s"],
    cause: "A sound is missing, such as a car's idle loop.",
    remedy: advice`${CHECK}, and add the sound.`,
    blame: 'named',
  },
  {
    code: 'member-type',
    texts: ['ResourceGet("%s"): Expected type 0x%x, got type 0x%x'],
    cause: 'A member has the wrong type tag.',
    remedy: advice`${CHECK}, and pack it again with a member of the right type.`,
    blame: 'named',
  },
  {
    code: 'member-missing',
    texts: ['ResourceGet("%s") returning NULL!'],
    cause: 'The game asked for a member that no loaded archive has.',
    remedy: advice`${CHECK}, and add that member.`,
    blame: 'named',
  },
  {
    code: 'archive-missing',
    texts: ['Can\'t load resource set "%s"'],
    cause: 'An archive is missing, or is not an archive.',
    remedy: 'Restore it from the disc, or install the add-on again.',
    blame: 'named',
  },
  {
    code: 'lod-table-missing',
    texts: ["Can't load LOD table %s"],
    cause: 'A car has no table of its levels of detail.',
    remedy: advice`${CHECK}. A renamed file needs ${action('car rename')}.`,
    blame: 'named',
  },
  {
    code: 'texture-format',
    texts: ['tmap: unknown texture format'],
    cause: 'A texture has a format that the game cannot load; usually one alpha picture is marked as dual.',
    remedy: advice`${CHECK}, and save that texture as format 2.`,
    blame: { rules: /^texture\/(format|dual|lone-half)/ },
  },
  {
    code: 'texture-wrap',
    texts: ['unknown wrap mode'],
    cause: "A texture's wrap byte is above 3.",
    remedy: advice`${CHECK}, and correct that texture.`,
    blame: { rules: /^texture\/wrap/ },
  },
  {
    code: 'texture-size',
    texts: ["get_mip_level: can't handle this size"],
    cause: 'A texture is larger than 256 pixels, or perhaps smaller than 16.',
    remedy: advice`${CHECK}, and resize that texture.`,
    blame: { rules: /^texture\/too-large/ },
  },
  {
    code: 'too-many-textures',
    texts: ['out of texture cache entries'],
    cause: 'The track and the cars have more than 250 textures between them.',
    remedy: 'Race with fewer different cars, or on a track with fewer textures.',
    blame: 'most-textures',
  },
  {
    code: 'pool-full',
    texts: ['out of memory in pool(%s)'],
    cause: "One of the game's fixed pools of models, materials or textures is full.",
    remedy: advice`${CHECK}, and give it fewer objects or textures.`,
    blame: { rules: /^budget\// },
  },
  {
    code: 'too-many-files',
    texts: ['increase MAX_FILES'],
    cause: 'The game has 32 files open, and each loaded archive is one.',
    remedy: 'Race with fewer different cars.',
  },
  {
    code: 'too-many-opponents',
    texts: ['AIGetCarForDriver: No car for driver'],
    cause: 'The race has more than 15 opponents.',
    remedy: advice`Use ${action('options', { options: { opponents: 15 } })}.`,
  },
  {
    code: 'wobble-id',
    texts: ['two models with same id', 'wrong facing id'],
    cause: 'A track uses a wobble id twice, or one outside 0 to 511.',
    remedy: advice`${CHECK}, and renumber its wobbles.`,
    blame: { rules: /wobble/, inTracks: true },
  },
  {
    code: 'camera-type',
    texts: ['Unknown camera type'],
    cause: "A row of a track's camera.tab has a type that the game does not know.",
    remedy: advice`${CHECK}, and correct that row.`,
    blame: { rules: /^camera\//, inTracks: true },
  },
  {
    code: 'benchmark',
    texts: ['Bad replay version (idx calculation method changed)', '"Viper0.mod" still used by 8'],
    cause: "The Benchmark's replay dates from 1998, and 1.2.5 cannot play it.",
    remedy: 'Do not run the Benchmark.',
  },
  {
    code: 'physics-hang',
    texts: ['Physics has not dropped off a packet in %d seconds'],
    cause: "The physics hung. A segment of no length in a track's line can make it loop for ever.",
    remedy: advice`${CHECK}, and make its lines again with ${action('track lines')}.`,
    blame: { rules: /^line\//, inTracks: true },
  },
  {
    code: 'memory-leak',
    texts: ['Memory still allocated: %d bytes'],
    cause: 'The game found a leak as it closed. Version 1.1 fixed one that replays caused.',
    remedy: 'On 1.0, move to 1.1. Otherwise none is known.',
  },
  {
    code: 'out-of-memory',
    texts: ['HeapAlloc fails!'],
    cause: 'The game ran out of memory, or a damaged file asked for an absurd amount.',
    remedy: advice`${CHECK} that was loaded last.`,
    blame: { rules: /^(file|archive|member)\// },
  },
  {
    code: 'path-too-long',
    texts: ["Someone LogReport'd a message that was too long!"],
    cause: 'A log message passed 255 characters, most likely because of a long path.',
    remedy: 'Move the game to a folder with a shorter path.',
  },
];

/** The game's `printf` format as a pattern that captures each `%s`. */
function patternOf(text: string): RegExp {
  const source = text
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
    .replace(/%s$/, '(\\S+)')
    .replace(/^%s/, '^(.*?)')
    .replaceAll('%s', '([^"]*?)')
    .replaceAll('%d', '-?\\d+')
    .replaceAll('%x', '[\\da-f]+');
  return new RegExp(source, 'i');
}

/** The explanation of one line, with the name that it quotes. */
export function explainLine(line: string, earlier: readonly string[]): Explanation | undefined {
  for (const { texts, after, ...explanation } of knownMessages) {
    const match = texts.map((text) => patternOf(text).exec(line)).find(Boolean);
    if (match && (!after || [...earlier, line].some((other) => other.includes(after)))) {
      return { ...explanation, named: match.at(1) };
    }
  }
  return undefined;
}
