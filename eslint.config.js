import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noImportCycles } from './scripts/no-import-cycles.js';

/** Each room imports only from those before it (docs/architecture.md). */
const coreRooms = (
  'base binary geometry mesh media formats engine assets render check track car ' +
  'packs patches install doctor crash jobs'
).split(' ');

function closedDoors(room, rooms, { platformFree }) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${rooms.join('|')})/`,
      message: `${room}/ may import only from the rooms above it; see docs/architecture.md.`,
    },
  ];
  if (platformFree) patterns.push({ regex: '^node:', message: `${room}/ also runs in the browser.` });
  return {
    files: [`src/${room}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...(platformFree ? ['Buffer', 'process'] : [])],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'out', 'coverage'] },
  js.configs.recommended,
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['test/studio/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { paddock: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: {
      'paddock/no-import-cycles': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  coreRooms.map((room, index) =>
    closedDoors(room, [...coreRooms.slice(index + 1), 'node', 'cli', 'studio'], { platformFree: true }),
  ),
  closedDoors('node', ['cli', 'studio'], { platformFree: false }),
  closedDoors('cli', ['studio'], { platformFree: false }),
  closedDoors('studio', ['node', 'cli'], { platformFree: true }),
);
