// The XML in which TORCS describes tracks and cars (docs/formats/torcs.md).
import { within } from '../base/error.ts';
import type { ReadBeside } from '../base/files.ts';
import { decodeText } from '../base/text.ts';
import { type XmlElement, walkXml } from '../base/xml.ts';

export interface ParamSection {
  name: string;
  /** In metres, radians and plain ratios. */
  numbers: Partial<Record<string, number>>;
  strings: Partial<Record<string, string>>;
  sections: ParamSection[];
}

const UNITS: Partial<Record<string, number>> = {
  km: 1000,
  cm: 0.01,
  mm: 0.001,
  ft: 0.3048,
  in: 0.0254,
  deg: Math.PI / 180,
  '%': 0.01,
};

/** A section with the file's title, which holds those at its top. Other files that it includes are not read. */
function readParams(bytes: Uint8Array): ParamSection {
  const sections = new Map<XmlElement | undefined, ParamSection>();
  const sectionOf = (element?: XmlElement) => {
    const key = element?.name === 'section' ? element : undefined;
    const name = key?.attributes.name ?? '';
    const section = sections.get(key) ?? { name, numbers: {}, strings: {}, sections: [] };
    sections.set(key, section);
    return section;
  };
  walkXml(decodeText(bytes), (element) => {
    const { name = '', val = '', unit = '' } = element.attributes;
    const parent = sectionOf(element.parent);
    if (element.name === 'params') parent.name = name;
    if (element.name === 'section') parent.sections.push(sectionOf(element));
    if (element.name === 'attstr') parent.strings[name] = val;
    if (element.name === 'attnum') parent.numbers[name] = parseFloat(val) * (UNITS[unit] ?? 1);
  });
  return sectionOf();
}

export const sectionIn = (parent: ParamSection | undefined, ...names: string[]): ParamSection | undefined =>
  parent?.sections.find(({ name }) => names.includes(name));

export const allSections = (parent: ParamSection): ParamSection[] =>
  parent.sections.flatMap((section) => [section, ...allSections(section)]);

/** The parameter file at a path beside a model, if there is one. */
export async function paramsBeside(beside: ReadBeside, file: string) {
  const bytes = await beside(file);
  return bytes && within({ file }, () => readParams(bytes));
}
