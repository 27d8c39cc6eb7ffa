import { Option } from 'commander';
import { capitalised, formatList } from '../../base/words.ts';
import { MOST_VERTICES, carList } from '../../patches/capacity.ts';
import { allUpgrades, careerBall, noSwerve } from '../../patches/gameplay.ts';
import { ballSettings } from '../../patches/horn-ball.ts';
import { type BallSettings, type Patch, modeIn } from '../../patches/patch.ts';
import { type PatchRequest, planPatch, planRevert } from '../../install/patching/plan.ts';
import { type EngineStatus, engineStatus } from '../../install/patching/status.ts';
import { patches, repairs } from '../../patches/rebuild.ts';
import { numberBetween, wholeNumberBetween, refuse, repeatable } from '../arguments.ts';
import { type GameOptions, changeGame, gameFrom, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned } from '../terminal.ts';

interface Options extends GameOptions, Omit<PatchRequest, 'ball' | 'maxVertices' | 'noSwerve'> {
  status?: boolean;
  revert?: boolean;
  maxVerts?: number;
  swerve: boolean;
  [flag: `ball${string}`]: number | undefined;
}

const parseMode = (text: string) => modeIn(text) ?? refuse('Give a width and a height, as in 1920x1080.');

function patchListParser(choices: readonly Patch[]) {
  const ids = choices.map(({ id }) => id);
  return repeatable((text) => {
    const given = text.toLowerCase().match(/[^,;\s]+/g) ?? [];
    return given.every((id) => ids.includes(id)) ? given : refuse(`Choose from ${formatList(ids)}.`);
  });
}

function ballOption(setting: keyof BallSettings, unit: string, meaning: string): Option {
  const { label, least, most, stock } = ballSettings[setting];
  return new Option(
    `--ball-${label} <${unit}>`,
    `${meaning} (${least} to ${most}; stock ${stock})`,
  ).argParser(numberBetween(least, most));
}

const requestOptions = () => [
  new Option('--mode <WxH>', 'put this screen size in the video menu, and select it').argParser(parseMode),
  new Option('--max-verts <count>', `allow this many vertices in a mesh, up to ${MOST_VERTICES}`).argParser(
    wholeNumberBetween(1000, MOST_VERTICES),
  ),
  new Option('--dpi-aware', 'record in the Windows registry that the game must not be scaled'),
  ...[carList, noSwerve, allUpgrades, careerBall].map(({ id, title }) => new Option(`--${id}`, title)),
  ballOption('cooldownSeconds', 'seconds', 'time between two horn balls'),
  ballOption('speed', 'factor', "the horn ball's speed"),
  ballOption('size', 'factor', "the horn ball's collision radius"),
  ballOption('aheadMetres', 'metres', 'how far ahead the horn ball starts'),
  ballOption('upMetres', 'metres', 'how high the horn ball starts'),
  new Option('--keep', 'start from the extras and skipped repairs of earlier runs'),
  new Option('--skip <patches>', 'leave these patches out, named as --status shows them').argParser(
    patchListParser(patches),
  ),
  new Option('--unskip <repairs>', 'with --keep, apply these skipped repairs again').argParser(
    patchListParser(repairs),
  ),
  new Option('--any-build', 'go by the signatures alone in a build that is not recognised'),
];

function requestFrom(options: Options): PatchRequest {
  const ball = Object.entries(ballSettings)
    .map(([setting, { label }]) => [setting, options[`ball${capitalised(label)}`]] as const)
    .filter(([, value]) => value !== undefined);
  return {
    ...options,
    maxVertices: options.maxVerts,
    noSwerve: options.swerve ? undefined : true,
    ball: ball.length > 0 ? Object.fromEntries(ball) : undefined,
  };
}

function statusText(status: EngineStatus) {
  const { file, name, isKnownOriginal, patchedBy, original, patches, skipped, rejected } = status;
  const history = patchedBy ? `, patched by ${patchedBy === 'paddock' ? 'Paddock' : patchedBy}` : '';
  const rows = aligned(
    patches.map(({ id, state, title, detail }) => [id, state, detail ? `${title} (${detail})` : title]),
    '  ',
  ).split('\n');
  return [
    `${file}: ${name}${isKnownOriginal ? ', as shipped' : history}`,
    !original && 'There is no untouched copy to rebuild from or revert to.',
    original?.source === 'journal' && "The original is in Paddock's journal.",
    original?.source === 'vrmod' && `The original is ${original.path}.`,
    ['\nRepairs', ...rows.filter((_, index) => patches[index].isRepair)].join('\n'),
    ['\nOn request', ...rows.filter((_, index) => !patches[index].isRepair)].join('\n'),
    skipped.length > 0 && `\nSkipped on request: ${formatList(skipped)}.`,
    rejected.length > 0 && `\nNot accepted by the modern engine (viperport): ${formatList(rejected)}.`,
  ];
}

export const define: DefineCommand = (command) => {
  const requests = requestOptions();
  const names = requests.map((option) => option.attributeName());
  withPlanOptions(command)
    .description("repair the game's engine for today's computers, and change it on request")
    .addOption(
      new Option('--status', 'show the build and the state of each patch').conflicts([...names, 'revert']),
    )
    .addOption(new Option('--revert', 'put the original engine back').conflicts(names));
  for (const option of requests) command.addOption(option);
  command.result(async (options: Options) => {
    if (options.revert) return changeGame(options, planRevert);
    if (!options.status) return changeGame(options, (game) => planPatch(game, requestFrom(options)));
    const status = await engineStatus(await gameFrom(options));
    return { json: status, text: statusText(status) };
  });
};
