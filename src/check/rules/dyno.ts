import { action, advice, field } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { HP_DIVISOR, torqueAt } from '../../engine/car-power.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { STALL_RPM } from '../../engine/physics/engine.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** Published figures are rounded, so a near miss is let through. */
const LEEWAY = 1.03;

export const dyno = family(
  every(physicsFormat),
  {
    'physics/curve-upside-down': {
      severity: 'warning',
      when: 'The peak power needs more torque than the peak torque.',
      effect: 'The torque curve turns upside down, and the engine is far stronger at both ends than meant.',
      evidence: 'derived',
      remedy: advice`Raise ${field('torque_max')} or ${field('power_rpm')}, or lower ${field('power_max')}. ${action('car dyno')} shows the curve.`,
    },
    'physics/stalls': {
      severity: 'warning',
      when: `The engine has no torque at idle, or idles at ${STALL_RPM} rpm or less, or at its redline.`,
      effect: 'It stalls, and the car cannot pull away.',
      evidence: 'derived',
      remedy: advice`Change ${field('idle_speed')}, or move the two peaks apart. ${action('car dyno')} shows the curve.`,
    },
    'physics/power-understated': {
      severity: 'warning',
      when: 'The peak torque gives more power than the peak power.',
      effect: 'The engine is stronger than `power_max` says.',
      evidence: 'derived',
      remedy: advice`Lower ${field('torque_max')} or ${field('torque_rpm')}, or raise ${field('power_max')}. ${action('car dyno')} shows the curve.`,
    },
  },
  ({ content: physics }, report) => {
    const car = resolveSetup(physics);
    const { idle_speed: idle, power_rpm: powerRpm, redline } = physics;
    const atPowerPeak = torqueAt(car, powerRpm);
    if (atPowerPeak > car.torquePoundFeet + 0.01) {
      const message = `It gives ${formatNumber(atPowerPeak)} lb·ft at peak power, and its peak torque is ${formatNumber(car.torquePoundFeet)}.`;
      report('physics/curve-upside-down', message, { field: 'torque_max' });
    }
    if (idle <= STALL_RPM || idle >= redline || torqueAt(car, idle) <= 0) {
      const message = `It idles at ${formatNumber(idle)} rpm, with ${formatNumber(torqueAt(car, idle))} lb·ft.`;
      report('physics/stalls', message, { field: 'idle_speed' });
    }
    const atTorquePeak = (car.torquePoundFeet * physics.torque_rpm) / HP_DIVISOR;
    if (atTorquePeak > LEEWAY * car.powerHp) {
      const message = `It gives ${formatNumber(atTorquePeak)} hp at peak torque, and its peak power is ${formatNumber(car.powerHp)}.`;
      report('physics/power-understated', message, { field: 'power_max' });
    }
  },
);
