import { brokenCars } from './cars.js';
import { brokenCollision } from './collision.js';
import { brokenGraphics } from './graphics.js';
import { brokenPod } from './pod.js';
import { brokenRacing } from './racing.js';
import { brokenResources } from './resources.js';

const all = {
  ...brokenResources,
  ...brokenGraphics,
  ...brokenCollision,
  ...brokenRacing,
  ...brokenCars,
  ...brokenPod,
};

/** For each rule, a good file broken in just that way. `also` lists what such a fault may bring with it. */
export const brokenFiles = Object.entries(all).map(([code, recipe]) => {
  const { make = recipe, also = [] } = recipe;
  const file = () => {
    const { name, bytes } = make();
    return { name, bytes };
  };
  return { code, file, also };
});
