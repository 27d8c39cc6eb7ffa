// The `aidef.ccs` of a built track (docs/formats/viper-racing-ai.md).
import { type Setup, builtInSetup } from '../../formats/viper/setup.ts';

/**
 * The AI brakes with its throttle open, which in a low gear cancels the rear brakes, so they get more of the force.
 * It does not brake at all on three wheels, so a softer front bar keeps the inner wheel down. The built-in
 * camber leans the Viper's tyres outward; more inward lean at the rear than the front keeps it from spinning.
 */
export const tunedAiSetup = (): Setup => ({
  ...builtInSetup(),
  brakeBias: 0.65,
  frontSway: 0.5,
  frontCamber: 0.35,
  rearCamber: 0.15,
});
