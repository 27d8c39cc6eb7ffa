// The two kinds of 4-bit ADPCM that WAV files hold. Both come in blocks that each start afresh.
// wavefile has no Microsoft ADPCM, and turns other programs' IMA into noise.
import { viewOf } from '../base/bytes.ts';
import { clamp } from '../geometry/scalar.ts';

/** The 16-bit samples of one channel of a block. */
export type BlockDecoder = (block: Uint8Array, channel: number, channels: number) => number[];

const clampTo16Bits = (sample: number) => clamp(sample, -0x8000, 0x7fff);

// prettier-ignore
const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
  107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
  876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428,
  4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350,
  22385, 24623, 27086, 29794, 32767,
];

/** Channels take turns of four bytes, the first of which hold a sample and a step. */
export const decodeImaBlock: BlockDecoder = (block, channel, channels) => {
  const turn = 4 * channels;
  if (block.length < turn) return [];
  let sample = viewOf(block).getInt16(4 * channel, true);
  let step = block[4 * channel + 2];
  const samples = [sample];
  for (let start = turn; start + turn <= block.length; start += turn) {
    for (let place = 0; place < 8; place++) {
      const code = (block[start + 4 * channel + (place >> 1)] >> (4 * (place & 1))) & 15;
      const size = code & 7;
      step = clamp(step, 0, IMA_STEPS.length - 1);
      const change = ((2 * size + 1) * IMA_STEPS[step]) >> 3;
      sample = clampTo16Bits(code & 8 ? sample - change : sample + change);
      step += size < 4 ? -1 : 2 * (size - 3);
      samples.push(sample);
    }
  }
  return samples;
};

const MS_ADAPTION = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
// prettier-ignore
const MS_PREDICTORS = [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];

/** The header holds each channel's predictor, then its step and two samples; then channels take turns of four bits. */
export const decodeMicrosoftBlock: BlockDecoder = (block, channel, channels) => {
  if (block.length < 7 * channels) return [];
  const [lastWeight, earlierWeight] = MS_PREDICTORS[Math.min(block[channel], MS_PREDICTORS.length - 1)];
  const field = (index: number) => viewOf(block).getInt16(channels * (1 + 2 * index) + 2 * channel, true);
  let [step, last, earlier] = [field(0), field(1), field(2)];
  const samples = [earlier, last];
  for (let place = 14 * channels + channel; place < 2 * block.length; place += channels) {
    const code = (block[place >> 1] >> (place & 1 ? 0 : 4)) & 15;
    const predicted = Math.trunc((last * lastWeight + earlier * earlierWeight) / 256);
    earlier = last;
    last = clampTo16Bits(predicted + (code < 8 ? code : code - 16) * step);
    step = Math.max(16, (MS_ADAPTION[code] * step) >> 8);
    samples.push(last);
  }
  return samples;
};
