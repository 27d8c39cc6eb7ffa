// The files that describe a TORCS car beside its model (docs/formats/torcs.md).
import { type Input, type ReadBeside, stemOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { modelKindOf } from '../../media/model-file.ts';
import { type ParamSection, paramsBeside, sectionIn } from '../../media/torcs-params.ts';

export interface TorcsCar {
  /** The name of its XML file. */
  file: string;
  /** Its own values, laid over its category's. */
  params: ParamSection;
  /** The file of a category that it names, if that was not found. */
  missingCategory?: string;
  beside: ReadBeside;
}

function laidOver(own: ParamSection, under: ParamSection | undefined): ParamSection {
  if (!under) return own;
  const inherited = new Map(under.sections.map((section) => [section.name, section]));
  const sections = own.sections.map((section) => laidOver(section, inherited.get(section.name)));
  for (const { name } of own.sections) inherited.delete(name);
  return {
    name: own.name,
    numbers: { ...under.numbers, ...own.numbers },
    strings: { ...under.strings, ...own.strings },
    sections: [...sections, ...inherited.values()],
  };
}

/** Nothing unless the model is AC3D, with a car's XML of the same name beside it. */
export async function findTorcsCar(model: Input): Promise<TorcsCar | undefined> {
  if (modelKindOf(model) !== 'AC3D') return undefined;
  const { beside } = model;
  const file = `${stemOf(model.name).replace(/-lod\d+$/i, '')}.xml`;
  const own = await paramsBeside(beside, file);
  const car = sectionIn(own, 'Car');
  if (!own || !car) return undefined;
  const categoryFile = car.strings.category && `../../categories/${car.strings.category}.xml`;
  const category = categoryFile ? await paramsBeside(beside, categoryFile) : undefined;
  return {
    file,
    params: laidOver(own, category),
    missingCategory: category ? undefined : categoryFile,
    beside,
  };
}

const inOneLine = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line))
    .join(' ')
    .replace(/\s+/g, ' ');

const LONGEST_NOTICE = 2000;

/** The whole `readme.txt`, which holds a model's authors and licence. */
export async function readmeBeside(beside: ReadBeside): Promise<string> {
  const bytes = await beside('readme.txt');
  return bytes ? inOneLine(decodeText(bytes.subarray(0, LONGEST_NOTICE))) : '';
}

/** The readme, and the notice at the top of the XML, which is all that some cars have. */
export async function creditOf({ file, beside }: TorcsCar): Promise<string> {
  const head = decodeText((await beside(file))?.subarray(0, LONGEST_NOTICE) ?? new Uint8Array());
  const notice = [
    /copyright\s*:(.*)/i.exec(head)?.[1].trim(),
    /GNU General Public License/.exec(head)?.[0],
    /version \d+(?= of the License)/
      .exec(head)?.[0]
      .concat(/any later version/.test(head) ? ' or later' : ''),
  ].filter(Boolean);
  return `${await readmeBeside(beside)} ${notice.length > 0 ? `${file}: ${notice.join(', ')}.` : ''}`.trim();
}
