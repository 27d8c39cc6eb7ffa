/** The camera's yaw and pitch, in degrees. */
// prettier-ignore
export const VIEWPOINTS = {
  'front-left': [-40, 20], front: [0, 10], 'front-right': [40, 20], right: [90, 4], 'rear-right': [140, 20],
  rear: [180, 10], 'rear-left': [-140, 20], left: [-90, 4], top: [90, 89], below: [90, -89],
} as const;

export type Viewpoint = keyof typeof VIEWPOINTS;
