import type { Assignment } from '../../base/assignments.ts';
import { within } from '../../base/error.ts';
import { type NamedFile, inputAmong } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { dynoFile } from '../../car/dyno/dyno.ts';
import type { LinesOptions } from '../../jobs/redo-lines.ts';
import type { SurfaceSelection } from '../../jobs/track-surface.ts';
import { listFields, setFields } from '../../jobs/tune-car.ts';
import { readNamed } from '../../formats/format.ts';
import { convertFile } from '../../jobs/convert/convert.ts';
import { identify } from '../../jobs/identify.ts';
import { describeFile } from '../../jobs/info.ts';
import { type FormEdit, withFormEdit } from '../../jobs/studio/form-edit.ts';
import { type FormView, formOf } from '../../jobs/studio/form.ts';
import {
  type Address,
  contentsOf,
  replacementFor,
  withMemberNamed,
  withMembersFrom,
  withPartChanged,
  withoutMember,
} from '../../jobs/studio/parts.ts';
import { withLabels } from '../../jobs/studio/form-labels.ts';
import { serve } from '../work/serve.ts';

export default serve({
  contents: contentsOf,
  summary: (part: NamedFile) => describeFile(part).summary,
  convert: (part: NamedFile, output: string) => convertFile(inputAmong(part), output, { sky: false }),
  add: withMembersFrom,
  addAs: withMemberNamed,
  remove: withoutMember,
  tuning: listFields,
  dyno: dynoFile,

  form(part: NamedFile, view: FormView) {
    const format = identify(part);
    const value = within({ file: part.name }, () => readNamed(format, part));
    return { root: withLabels(formOf(format, value, view), format, part.name), isWritable: !!format.write };
  },

  redoLines: async (track: NamedFile, options: LinesOptions, reporter: Reporter) =>
    (await (await import('../../jobs/redo-lines.ts')).redoLines(track, options, reporter)).bytes,

  retag: async (track: NamedFile, code: number, selection: SurfaceSelection) =>
    (await import('../../jobs/track-surface.ts')).retagSurfaces(track, code, selection).bytes,

  rename: async (car: NamedFile, to: string, reporter: Reporter) =>
    (await import('../../car/rename.ts')).renameCarFile(car, to, {}, reporter),

  editForm: (file: NamedFile, at: Address, edit: FormEdit, reporter: Reporter) =>
    withPartChanged(file, at, (part) => [withFormEdit(part, edit, reporter)], reporter),

  replace: (file: NamedFile, at: Address, given: NamedFile[], reporter: Reporter) =>
    withPartChanged(file, at, (part) => replacementFor(part, given, reporter), reporter),

  tune: (file: NamedFile, at: Address, assignment: Assignment, reporter: Reporter) =>
    withPartChanged(
      file,
      at,
      (part) => [{ ...part, bytes: setFields(part, [assignment], reporter).bytes }],
      reporter,
    ),
});
