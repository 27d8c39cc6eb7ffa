import { isPodModel } from '../../assets/any-model.ts';
import type { Input } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatCount, formatNumber, formatSome } from '../../base/words.ts';
import type { IdentifyOptions } from '../../jobs/identify.ts';
import { type MemberInfo, describeFile } from '../../jobs/info.ts';
import type { ModelInfo } from '../../jobs/model-info.ts';
import { inline } from '../../jobs/summary-words.ts';
import { modelKindOf } from '../../media/model-file.ts';
import { readInput } from '../../node/files.ts';
import type { Result } from '../command.ts';
import { withEditionOption } from '../edition.ts';
import type { DefineCommand } from '../program.ts';
import { summaryText } from '../summary.ts';
import { aligned, terminal } from '../terminal.ts';

const MOST_FACTS = 4;

/** A list is shown as its length. A list of numbers is left out, as its length would look like its value. */
function shortened(value: unknown): unknown {
  if (typeof value !== 'object') return value;
  return Array.isArray(value) && typeof value[0] !== 'number' ? value.length : undefined;
}

/** A member's first few facts. */
function memberRow({ name, format, bytes, summary = {}, problem }: MemberInfo) {
  const facts = Object.entries(summary)
    .map(([label, value]) => [label, shortened(value)])
    .filter(([label, value]) => label !== 'version' && value !== undefined)
    .slice(0, MOST_FACTS);
  const contents = problem ? `UNREADABLE: ${problem}` : inline(Object.fromEntries(facts));
  return { name, type: format?.split('/').at(-1), bytes, contents };
}

const describeModel = async (input: Input) =>
  (await import('../../jobs/model-info.ts')).describeModel(input, terminal);

function modelText(title: string, info: ModelInfo): string[] {
  const objects = info.objects.map(
    ({ name, copies, triangles, role = 'scenery (by default)', inCar, materials }) => [
      copies > 1 ? `${name} and ${formatNumber(copies - 1)} like it` : name,
      formatNumber(triangles),
      role,
      ...(inCar ? [inCar] : []),
      formatSome(materials, 3),
    ],
  );
  const carHeading = info.objects.some(({ inCar }) => inCar) ? ['In a car'] : [];
  const materials = info.materials.map(({ name, triangles, roles, picture = '' }) => [
    name,
    formatNumber(triangles),
    roles.join(', '),
    picture,
  ]);
  return [
    `${title}, ${formatCount(info.triangles, 'triangle')}, ${info.size.map((metres) => formatNumber(metres, 1)).join(' x ')} m`,
    aligned([['Object', 'Triangles', 'In a track', ...carHeading, 'Materials'], ...objects], '  '),
    `\n${aligned([['Material', 'Triangles', 'In a track', 'Picture'], ...materials], '  ')}`,
  ];
}

async function modelResult(input: Input): Promise<Result> {
  const info = await describeModel(input);
  const formatName = `${modelKindOf(input)} model`;
  return {
    json: { format: 'model', formatName, bytes: input.bytes.length, ...info },
    text: modelText(formatName, info),
  };
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('say what a file is, and summarise its contents; for a model, what each object is taken for')
    .argument('<file>')
    .option('--as <format>', 'read it as this format, such as viper/options')
    .result(async (file: string, options: IdentifyOptions) => {
      const input = await readInput(file);
      if (!options.as && modelKindOf(input)) return modelResult(input);
      const { summary, members, ...about } = describeFile(input, options);
      const facts = summaryText({ ...summary, ...(members?.length && { members: members.map(memberRow) }) });
      // One that is damaged may have no whole mesh, and its summary says so.
      const model = isPodModel(input) ? await unlessRefused(() => describeModel(input)) : undefined;
      return {
        json: { ...about, ...summary, ...(members && { members }), ...(model && { model }) },
        text: [
          `${about.formatName}, ${formatNumber(about.bytes)} bytes`,
          facts,
          ...(model ? modelText('\nAs a model', model) : []),
        ],
      };
    });
