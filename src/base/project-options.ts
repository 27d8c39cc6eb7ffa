// A project's option is declared once, in its schema. Its flag, its field in the studio and its docs follow from that.
import type * as z from 'zod';

interface Declaration {
  /** The label of the studio's field. */
  label: string;
  description: string;
  /** What remedies and the flag call it, if not the field's own name. */
  name?: string;
  /** Beside the studio's field, as in `m`. */
  unit?: string;
  /** Stands for the value in the command's usage, as in `metres`. */
  operand?: string;
  /** Its schema also takes other spellings of its choices. */
  hasAliases?: boolean;
  /** Describes a second flag that turns the switch off, for one that some inputs turn on. */
  opposite?: string;
  /** What applies when it is left out. Only shown: the field stays absent. */
  usual?: unknown;
  /** The heading under which the studio shows it. Without one, a page places it by name or leaves it out. */
  group?: string;
}

export interface ProjectOption extends Declaration {
  name: string;
  /** The path of its field in the project. */
  path: string[];
  /** A `map` is given as NAME=VALUE, any number of times. */
  kind: 'switch' | 'choice' | 'number' | 'text' | 'list' | 'map';
  /** The values of a choice, or words such as `auto` that another kind also takes. */
  words: string[];
  least?: number;
  most?: number;
  maxLength?: number;
}

/** Makes a field of a project's schema an option. It may then be left out. */
export const projectOption = <Type extends z.ZodType>(
  type: Type,
  { label, description, usual, ...option }: Declaration,
) => type.optional().meta({ title: label, description, default: usual, option });

/** Gives a field of a list's items a control in the studio. It gets no flag. */
export const withLabel = <Type extends z.ZodType>(type: Type, label: string, unit?: string): Type =>
  type.meta({ ...type.meta(), title: label, option: { unit } });

type Field = z.core.JSONSchema.BaseSchema;

/** Of a field that has several types, the first of these decides. */
const KINDS = {
  boolean: 'switch',
  string: 'text',
  number: 'number',
  integer: 'number',
  array: 'list',
  object: 'map',
} as const;

function optionOf(field: Field, path: string[]): ProjectOption {
  const forms = field.anyOf ?? [field];
  const words = forms.flatMap((form) => form.enum ?? form.const ?? []).map(String);
  const open = forms.filter((form) => !form.enum && form.const === undefined);
  const [type, kind = 'choice'] =
    Object.entries(KINDS).find(([name]) =>
      open.some((form) => [form.type].flat().some((type) => type === name)),
    ) ?? [];
  const { minimum: least, maximum: most, maxLength } = open.find((form) => form.type === type) ?? {};
  const { title: label = '', description = '', default: usual } = field;
  const declared = field.option as Partial<Declaration>;
  return {
    name: path[path.length - 1],
    ...declared,
    label,
    description,
    usual,
    path,
    kind,
    words,
    least,
    most,
    maxLength,
  };
}

/** The options in a project's schema, at any depth and in its order. */
export function optionsIn(schema: z.ZodType, path: string[] = []): ProjectOption[] {
  // Only the options are made into JSON Schema, as every run of a command pays for that.
  if (schema.meta()?.option) return [optionOf(schema.toJSONSchema({ io: 'input' }), path)];
  const { innerType, shape = {} } = schema.def as {
    innerType?: z.ZodType;
    shape?: Record<string, z.ZodType>;
  };
  if (innerType) return optionsIn(innerType, path);
  return Object.entries(shape).flatMap(([name, field]) => optionsIn(field, [...path, name]));
}

type Fields = Record<string, unknown>;

export const valueOfOption = (project: object, { path }: ProjectOption): unknown =>
  path.reduce<unknown>((fields, name) => (fields as Fields | undefined)?.[name], project);

/** A copy of `project` with one option set. */
export function withOption<Project extends object>(
  project: Project,
  { path }: Pick<ProjectOption, 'path'>,
  value: unknown,
): Project {
  const [name, ...rest] = path;
  const inner = (project as Fields)[name] ?? {};
  return { ...project, [name]: rest.length > 0 ? withOption(inner, { path: rest }, value) : value };
}
