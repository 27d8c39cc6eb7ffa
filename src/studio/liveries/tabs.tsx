// A car's tabs in the editor: the paints that it has, and liveries to give it.
import './liveries.css';
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { type NamedFile, baseName, stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { encodeText } from '../../base/text.ts';
import type { CarPictureOptions } from '../../car/livery/pictures.ts';
import { teamLiveries } from '../../car/livery/teams.ts';
import { VIEWPOINTS, type Viewpoint } from '../../car/livery/viewpoints.ts';
import { CAR_FORMAT_VERSION } from '../../car/project.ts';
import { carLimits } from '../../engine/car-members.ts';
import { type TabProps, addMemberAs, edit } from '../editor/editing.ts';
import type { Entry } from '../library/entry.ts';
import { runTask } from '../shell/activity.ts';
import { bindFields } from '../ui/binding.ts';
import { Button, type Choices, Segments } from '../ui/controls.tsx';
import { DownloadButton, FileButton } from '../ui/drop.tsx';
import { SelectField } from '../ui/fields.tsx';
import { download } from '../ui/files.ts';
import { Loaded } from '../ui/layout.tsx';
import { Picture } from '../ui/picture.tsx';
import { inWords } from '../ui/words.ts';
import { connect } from '../work/connect.ts';
import { type Async, useAsync } from '../work/use-async.ts';
import { LiveryForm } from './form.tsx';
import type liveriesWorker from './liveries.worker.ts';

const worker = connect<typeof liveriesWorker>('liveries');

const SIDES = (Object.keys(VIEWPOINTS) as Viewpoint[]).map(
  (side) => [side, inWords(side.replace('-', ' '))] as const,
);
const LEVELS: Choices<number> = Array.from({ length: carLimits.mostLods }, (_, lod) => [lod, `Level ${lod}`]);

const TEMPLATE_SIZES = [256, 512, 1024, 2048, 4096].map((size) => [size, `${size} pixels`] as const);

const CarPicture = ({ from, label }: { from: Async<Uint8Array>; label: string }) => (
  <Loaded from={from}>
    {(bytes) => <Picture class="car-picture" bytes={bytes} alt={label} aria-busy={from.isBusy} />}
  </Loaded>
);

/** The way out to a paint program and back, for a paint or for another texture of the body. */
function Template({ entry, whole, paint }: Omit<TabProps, 'part'> & { paint: number }) {
  const [size, setSize] = useState(1024);
  const [chosen, choose] = useState<string>();
  const others = useAsync(() => worker.otherTextures(whole), [whole.checksum]).value ?? [];
  const texture = others.find((name) => name === chosen);
  const textures: Choices<string | undefined> = [
    [undefined, `Paint ${paint}`],
    ...others.map((name) => [name, name] as const),
  ];
  const save = () =>
    runTask('Drawing the template', async (reporter) =>
      (await worker.template(whole, { paint, texture, size }, reporter)).forEach(download),
    );
  const wear = ([skin]: NamedFile[]) =>
    texture
      ? addMemberAs(entry, skin, texture)
      : edit(
          entry,
          `Replace paint ${paint}`,
          (file) => worker.wearSkin(file, skin, paint),
          `Replaced paint ${paint}`,
        );
  return (
    <div class="row">
      <SelectField bare label="Texture to paint" choices={textures} value={texture} onChange={choose} />
      <SelectField
        bare
        label="Size of the template"
        choices={TEMPLATE_SIZES}
        value={size}
        onChange={setSize}
      />
      <Button icon="download" onClick={save}>
        Template
      </Button>
      <FileButton label={`Replace ${texture ?? `paint ${paint}`}…`} onFiles={wear} />
    </div>
  );
}

export function PaintsTab({ entry, whole }: TabProps) {
  const [view, setView] = useState<Required<Omit<CarPictureOptions, 'width'>>>({
    from: 'front-left',
    paint: 'all',
    lod: 0,
  });
  const paints = useAsync(() => worker.paints(whole), [whole.checksum]).value ?? [1];
  const paint: typeof view.paint =
    paints.find((each) => each === view.paint) ?? (paints.length > 1 ? 'all' : 1);
  const picture = useAsync(() => worker.picture(whole, { ...view, paint }), [whole.checksum, view, paint]);
  const choices: Choices<typeof view.paint> = [
    ['all', 'The whole field'],
    ...paints.map((each) => [each, `Paint ${each}`] as const),
  ];

  const field = bindFields({ ...view, paint }, (changes) => setView({ ...view, ...changes }));
  const layOut = () => edit(entry, 'Lay out a skin', worker.layOutSkin, 'The skin is laid out for painting');
  const makeLevels = () =>
    edit(entry, 'Make the levels again', worker.levels, 'Made the levels of detail again');
  return (
    <div class="page-body liveries">
      <div class="row">
        <SelectField bare label="Paint" choices={choices} {...field('paint')} />
        <SelectField bare label="Seen from" choices={SIDES} {...field('from')} />
        <SelectField bare label="Level shown" choices={LEVELS} {...field('lod')} />
        <DownloadButton label="Picture" name={`${stemOf(whole.name)}-view.png`} bytes={picture.value} />
      </div>
      <CarPicture from={picture} label="The car in its paints" />
      <Template entry={entry} whole={whole} paint={paint === 'all' ? 1 : paint} />
      <div class="row">
        <Button onClick={layOut}>Lay out a skin</Button>
        <Button icon="layers" onClick={makeLevels}>
          Make the levels again
        </Button>
      </div>
    </div>
  );
}

/** Each car keeps its draft while the studio is open. */
const draftOf = memoise<Entry, ReturnType<typeof newDraft>>(() => newDraft());
const newDraft = () => signal({ liveries: teamLiveries(), pictures: [] as NamedFile[] });

export function LiveriesTab({ entry, whole }: TabProps) {
  const draft = draftOf(entry);
  const { liveries, pictures } = draft.value;
  const [driver, setDriver] = useState(0);
  const [from, setFrom] = useState<Viewpoint>('front-left');
  const livery = liveries[driver];
  const preview = useAsync(
    () => worker.preview(whole, livery, pictures, { from }),
    [whole.checksum, livery, pictures, from],
  );

  const change = (changes: Partial<typeof draft.value>) => (draft.value = { ...draft.value, ...changes });
  const addPictures = (files: NamedFile[]) =>
    change({ pictures: [...files.map((file) => ({ ...file, name: baseName(file.name) })), ...pictures] });
  const paint = (count: number) =>
    edit(
      entry,
      'Paint',
      (file, reporter) => worker.paint(file, draft.value.liveries.slice(0, count), pictures, reporter),
      'Painted',
    );
  async function open(files: NamedFile[]): Promise<void> {
    const project = files.find(({ name }) => /\.jsonc?$/i.test(name));
    addPictures(files.filter((file) => file !== project));
    const described = project && (await runTask(`Opening ${project.name}`, () => worker.liveriesIn(project)));
    if (described) change({ liveries: teamLiveries().map((team, at) => described.at(at) ?? team) });
  }
  function save(): void {
    const text = JSON.stringify({ formatVersion: CAR_FORMAT_VERSION, paint: { liveries } }, undefined, 2);
    download({ name: `${stemOf(whole.name)}-liveries.json`, bytes: encodeText(text) });
  }
  return (
    <div class="page-body liveries">
      <div class="livery-preview">
        <div class="row">
          <Segments
            label="Livery"
            value={driver}
            choices={liveries.map((_, at) => [at, String(at + 1)])}
            onChange={setDriver}
          />
          <SelectField bare label="Seen from" value={from} choices={SIDES} onChange={setFrom} />
          <Button submits onClick={() => paint(1)}>
            Paint only 1
          </Button>
          <Button kind="primary" onClick={() => paint(liveries.length)}>
            Paint all seven
          </Button>
        </div>
        <CarPicture from={preview} label={`Livery ${driver + 1}`} />
      </div>
      <LiveryForm
        key={driver}
        value={livery}
        onChange={(changes) => change({ liveries: liveries.with(driver, { ...livery, ...changes }) })}
        onPicture={(file) => addPictures([file])}
      />
      <div class="row">
        <FileButton label="Open a project and its pictures…" multiple onFiles={open} />
        <Button icon="download" onClick={save}>
          Keep the description
        </Button>
      </div>
    </div>
  );
}
