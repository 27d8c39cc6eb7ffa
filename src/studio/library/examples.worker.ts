import larkfield from '../../../examples/larkfield/track.jsonc';
import { inputAmong } from '../../base/files.ts';
import { encodeText } from '../../base/text.ts';
import { serve } from '../work/serve.ts';

const builders = {
  async 'larkfield.tra'() {
    const { buildTrack } = await import('../../jobs/build-track.ts');
    return buildTrack(inputAmong({ name: 'track.jsonc', bytes: encodeText(larkfield) }));
  },
  async 'kestrel.car'() {
    const [{ buildCar }, { EXAMPLE_CAR_NAME, exampleCarSource }] = await Promise.all([
      import('../../jobs/build-car.ts'),
      import('../../car/example/example.ts'),
    ]);
    return buildCar(await exampleCarSource(), EXAMPLE_CAR_NAME);
  },
};

export type ExampleName = keyof typeof builders;

const examples = { build: async (name: ExampleName) => (await builders[name]()).bytes };

export type Examples = typeof examples;
serve(examples);
