/** The error type, the limits on input, and how files and progress are passed around. */
export * from './assignments.ts';
export * from './error.ts';
export * from './files.ts';
export * from './limits.ts';
export * from './memory.ts';
export * from './reporter.ts';
