import fc from 'fast-check';

fc.configureGlobal({ seed: 1998, numRuns: 50 });
