import larkfield from '../../../examples/larkfield/track.jsonc';
import { inputAmong } from '../../base/files.ts';
import { encodeText } from '../../base/text.ts';
import { serve } from '../work/serve.ts';

export default serve({
  async 'larkfield.tra'() {
    const { buildTrack } = await import('../../jobs/build-track.ts');
    return (await buildTrack(inputAmong({ name: 'track.jsonc', bytes: encodeText(larkfield) }))).bytes;
  },
  async 'kestrel.car'() {
    const [{ buildCar }, { EXAMPLE_CAR_NAME, exampleCarSource }] = await Promise.all([
      import('../../jobs/build-car.ts'),
      import('../../car/example/example.ts'),
    ]);
    return (await buildCar(await exampleCarSource(), EXAMPLE_CAR_NAME)).bytes;
  },
});
