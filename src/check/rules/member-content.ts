import { formatOfMember } from '../../formats/viper/index.ts';
import { family } from '../rule.ts';
import { contentOf, everyMember } from '../subjects.ts';

/** Reads each member, so that a damaged one is found even if no rule is about its type. */
export const memberContent = family(everyMember, {}, (member, _, examination) => {
  const format = formatOfMember(member);
  if (format) contentOf(examination, member, format);
});
