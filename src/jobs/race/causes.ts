import { type Advice, action, advice, field } from '../../base/advice.ts';
import type { Cause, IncidentKind } from '../../engine/race/incidents.ts';

const remakeLines = advice`Make the lines again with ${action('track lines')}`;
const slowDown = advice`${remakeLines}, or slow them with ${action('track lines', { options: { pace: 0.9 } })}.`;

/** Why cars come to grief, and what the author can do. Faults come before racing incidents. */
export const CAUSES: Record<Cause, { explanation: string; remedy: Advice }> = {
  'too-fast': {
    explanation: 'The racing line is too fast here for this car.',
    remedy: slowDown,
  },
  'cuts-corner': {
    explanation: 'Drivers aim 20 m or more ahead, and so cut inside this bend.',
    remedy: advice`${remakeLines}. If that does not help, widen the road or ease the bend.`,
  },
  'line-off-road': {
    explanation: 'The racing line itself leaves surface 0.',
    remedy: advice`${remakeLines}, or give the road code 0 with ${action('track surface')}.`,
  },
  blocked: {
    explanation: 'Something stands on the road, and drivers do not see it.',
    remedy: advice`Move it, or lead the lines round it with ${action('track lines')}.`,
  },
  step: {
    explanation: 'The road has a step or a sharp crease.',
    remedy: 'Join the two levels with a gentle slope.',
  },
  crest: {
    explanation: 'The road falls away, and cars take off.',
    remedy: advice`Round off the crest or drop. ${action('track lines')} slows the cars for a crest.`,
  },
  'no-ground': { explanation: 'There is no ground here.', remedy: 'Add ground, or a wall before its edge.' },
  'top-heavy': {
    explanation: 'The car tips over before its tyres slide.',
    remedy: advice`Lower its ${field('cm_height')}, or widen its ${field('ftrack')} and ${field('rtrack')}, with ${action('car set')}.`,
  },
  'weak-brakes': {
    explanation: 'The car cannot stop in time for the bends.',
    remedy: advice`Raise its ${field('brake')} with ${action('car set')}. ${action('check')} says what else is wrong with it.`,
  },
  stuck: {
    explanation: 'Cars get no further for 6 s or more.',
    remedy: advice`Look for a steep slope or a very low target speed. ${action('check')} may name the fault.`,
  },
  'wheel-lift': {
    explanation: 'Cars corner on three wheels for so long that the game takes them to be stuck.',
    remedy: slowDown,
  },
  unclaimed: {
    explanation: 'No part of the racing line is beside the place of the reset, so the game would crash.',
    remedy: advice`${remakeLines}.`,
  },
  'laps-uncounted': {
    explanation: "The centre line's sectors never count a lap.",
    remedy: 'Number them 1, 2 and 3 from the start line, or build the track again.',
  },
  pacing: {
    explanation: 'A driver was ahead of its schedule, so the game pulled its handbrake.',
    remedy: advice`${remakeLines}. In a game, install the track again to give its slot suitable lap times.`,
  },
  'bold-driver': {
    explanation: 'A driver chose not to brake, as the game lets each one do now and then.',
    remedy: 'This is no fault of the track. More run-off makes it harmless.',
  },
  traffic: {
    explanation: 'Cars were passing or running close.',
    remedy: 'This is ordinary racing. The AI needs about 15 m of road to pass cleanly.',
  },
  player: { explanation: 'The player was driving.', remedy: 'Try again.' },
};

/** One incident of each kind, as a noun. */
export const KIND_WORDS: Record<IncidentKind, [singular: string, plural?: string]> = {
  'off-road': ['trip off the road', 'trips off the road'],
  wall: ['wall hit'],
  post: ['post knocked over', 'posts knocked over'],
  obstacle: ['obstacle hit'],
  collision: ['contact with a car', 'contacts with cars'],
  jolt: ['jolt'],
  jump: ['jump'],
  spin: ['spin'],
  roll: ['roll'],
  reset: ['reset'],
  retired: ['car that cannot finish', 'cars that cannot finish'],
};
