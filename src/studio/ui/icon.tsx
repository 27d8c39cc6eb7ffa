/** Strokes on a grid of 24. */
const PATHS = {
  library: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z',
  track: 'M7 20c-5 0-5-6-2-8s0-8 5-8c4 0 2 6 6 6 6 0 7 10 0 10z',
  car: 'M4 16H2v-4l3-1 3-4h7l4 4 3 1v4h-2M10 16h4M5 11h14M7 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  wheel: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 11l9-1 9 1M12 15v6M8 10.5l4 4.5 4-4.5',
  history: 'M4 12a8 8 0 1 0 3-6L4 9M4 4v5h5M12 8v4l3 2',
  doctor: 'M3 12h4l2-6 5 12 2-6h5',
  wrench: 'M20 7l-3 3-3-3 3-3a5 5 0 0 0-7 6l-6 7 3 3 7-6a5 5 0 0 0 6-7',
  sliders: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
  crash: 'M13 3L5 14h6l-1 7 9-11h-6z',
  file: 'M6 3h8l4 4v14H6zM14 3v4h4',
  folder: 'M3 6h6l2 2h10v11H3z',
  pack: 'M4 8l8-4 8 4v9l-8 4-8-4zM4 8l8 4 8-4M12 12v9',
  image: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15 9h.01',
  sound: 'M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12',
  table: 'M4 5h16v14H4zM4 10h16M10 5v14',
  layers: 'M12 4l9 5-9 5-9-5zM3 14l9 5 9-5',
  camera: 'M3 7h12v10H3zM15 11l6-3v8l-6-3',
  target: 'M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v6M12 16v6M2 12h6M16 12h6',
  flag: 'M5 21V4h14l-3 4 3 4H5',
  stopwatch: 'M12 6a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M9 2h6M12 2v4M12 14l3-3',
  play: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  upload: 'M12 15V4M7 9l5-5 5 5M4 16v4h16v-4',
  download: 'M12 4v11M7 10l5 5 5-5M4 16v4h16v-4',
  save: 'M5 4h11l4 4v12H5zM8 4v5h7V4M8 20v-6h9v6',
  undo: 'M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3',
  search: 'M11 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M16 16l5 5',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  up: 'M6 15l6-6 6 6',
  down: 'M6 9l6 6 6-6',
  left: 'M15 6l-6 6 6 6',
  right: 'M9 6l6 6-6 6',
  link: 'M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5',
  moon: 'M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10',
  good: 'M5 13l4 4L19 7',
  note: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8h.01',
  warning: 'M12 4l9 16H3zM12 10v4M12 17h.01',
  error: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9 9l6 6M15 9l-6 6',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
