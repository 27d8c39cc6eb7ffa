/** The error type, the limits on input, and how files and progress are passed around. */
export * from '../base/assignments.ts';
export * from '../base/error.ts';
export * from '../base/files.ts';
export * from '../base/limits.ts';
export * from '../base/memory.ts';
export * from '../base/reporter.ts';
