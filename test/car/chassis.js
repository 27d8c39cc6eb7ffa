// Bodies to give physics to, in metres.
export function chassisOf(length, width, height, wheelbase, clearance, track, tyreRadius, tyreWidth) {
  const axle = { track, tyreRadius, tyreWidth };
  return { length, width, height, wheelbase, clearance, front: axle, rear: axle };
}
export const kart = chassisOf(1.9, 1.3, 0.6, 1.05, 0.06, 1.1, 0.14, 0.16);
export const low = chassisOf(4.6, 1.95, 1, 2.7, 0.06, 1.62, 0.33, 0.3);
export const quad = chassisOf(1.85, 1.15, 0.9, 1.25, 0.2, 0.92, 0.27, 0.22);
export const wideQuad = chassisOf(2.2, 1.5, 1, 1.4, 0.22, 1.25, 0.3, 0.25);
export const van = chassisOf(4.9, 2.1, 2.3, 2.8, 0.3, 1.8, 0.4, 0.15);
