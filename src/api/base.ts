/** The error type, the limits on input, and how files, progress and remedies are passed around. */
export { type Advice, type Wording, worded } from '../base/advice.ts';
export { type Place, PaddockError } from '../base/error.ts';
export { type NamedFile, type ReadBeside, type Input, inputAmong } from '../base/files.ts';
export { inputLimits } from '../base/limits.ts';
export { Cache } from '../base/cache.ts';
export { type RemarkDetails, type Remark, type Reporter, describeRemark, silent } from '../base/reporter.ts';
