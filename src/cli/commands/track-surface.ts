import { sumBy } from '../../base/collections.ts';
import { sameName } from '../../base/files.ts';
import { formatCount, formatNumber, formatList } from '../../base/words.ts';
import { Surface } from '../../engine/surfaces.ts';
import {
  type SurfaceSelection,
  type SurfaceUse,
  listSurfaces,
  retagSurfaces,
} from '../../jobs/track-surface.ts';
import { editFile } from '../../node/edit.ts';
import { readInput } from '../../node/files.ts';
import { refuse } from '../arguments.ts';
import type { Command, Result } from '../command.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

type Options = SurfaceSelection & { to?: number; output?: string };

function surfaceCode(text: string): number {
  const named = Object.entries(Surface).find(([name]) =>
    sameName(name, text.trim().replace(/^curb$/i, 'kerb')),
  );
  if (named || /^\s*\d+\s*$/.test(text)) return named?.[1] ?? Number(text);
  return refuse(`Give a number, or ${formatList(Object.keys(Surface), 'or')}.`);
}

function metres(text: string, example: string): number[] {
  const numbers = text.trim().split(/\s*[,;\s]\s*/);
  if (numbers.length === example.split(',').length && numbers.every((it) => it && Number.isFinite(+it))) {
    return numbers.map(Number);
  }
  return refuse(`Write it like ${example}, with a point before any decimals.`);
}

function region(text: string): SurfaceSelection['region'] {
  const [x1, z1, x2, z2] = metres(text, '-100,20,50,80');
  return [
    [x1, z1],
    [x2, z2],
  ];
}

function circle(text: string): SurfaceSelection['near'] {
  const [x, z, radius] = metres(text, '-100,20,30');
  return { centre: [x, z], metres: radius };
}

function table(uses: readonly SurfaceUse[]): string {
  const rows = uses.map(({ code, name = '', triangles, squareMetres, grip, drag, bump }) =>
    [code, name, formatNumber(triangles), formatNumber(squareMetres), grip, drag, bump].map(String),
  );
  return aligned([['code', 'name', 'triangles', 'square metres', 'grip', 'drag', 'bump'], ...rows]);
}

async function run(track: string, options: Options, command: Command): Promise<Result> {
  const { to, from, region: box, near, output = track } = options;
  if (to === undefined && options.output) command.error('error: --output needs --to, the new code');
  if (to !== undefined && !from && !box && !near) {
    command.error('error: say which triangles to change, with --from, --region or --near');
  }
  if (to === undefined) {
    const surfaces = listSurfaces(await readInput(track), options);
    return { json: { surfaces }, text: surfaces.length > 0 ? table(surfaces) : 'No triangle matches.' };
  }
  const { replaced } = await editFile(track, output, terminal, (old) => retagSurfaces(old, to, options));
  const changed = sumBy(replaced, ({ triangles }) => triangles);
  return {
    json: { file: output, code: to, changed, replaced },
    text: `Gave code ${to} to ${formatCount(changed, 'triangle')} in ${output}. What is drawn has not changed.`,
  };
}

export const define: DefineCommand = (command) =>
  command
    .description("list the ground's surface codes, or change some")
    .argument('<track>', 'a .tra, .trk or .bpp')
    .option('--from <codes>', 'only triangles with these codes or names, as in 10,dirt', (text) =>
      text.split(',').map(surfaceCode),
    )
    .option('--region <x1,z1,x2,z2>', 'only triangles whose middle is in this rectangle, in metres', region)
    .option('--near <x,z,radius>', 'only triangles whose middle is in this circle, in metres', circle)
    .option(
      '--to <code>',
      `give them this code: a number, or ${formatList(Object.keys(Surface), 'or')}`,
      surfaceCode,
    )
    .option('-o, --output <file>', 'where to write (default: the track itself, after a backup)')
    .result(run);
