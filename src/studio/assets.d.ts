// What the bundler makes of files that are not code (scripts/build/studio.js).
declare module '*.css';

declare module '*.jsonc' {
  const text: string;
  export default text;
}
