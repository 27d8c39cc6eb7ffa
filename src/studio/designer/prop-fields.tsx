import { type NamedFile, baseName } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { optionsIn } from '../../base/project-options.ts';
import { type Props, type SceneryProp, propsSchema } from '../../track/props/schema.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { NumberField, SelectField } from '../ui/fields.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { inWords } from '../ui/words.ts';
import { type Selection, project } from './design.ts';
import { setFieldsOf } from './edits.ts';
import { isCompanion } from './file-kinds.ts';
import type { PropKind } from './props.ts';

type Prop = Props[PropKind][number];
type Look = Pick<SceneryProp, 'model' | 'picture' | 'building'>;

const BUILDINGS = propsSchema.shape.scenery.unwrap().element.shape.building.unwrap().options;
const NO_LOOK = { model: undefined, picture: undefined, building: undefined };
const SIZE_LABELS = ['Width', 'Height', 'Depth'];
const SIZE_METRES = { least: 0.1, most: 1000 };
const optionsOf = memoise(optionsIn);

function schemaOf(kind: PropKind, prop: Prop) {
  const { element } = propsSchema.shape[kind].unwrap();
  // A block's fields go by its shape.
  return 'options' in element
    ? (element.options.find((each) => each.safeParse(prop).success) ?? element)
    : element;
}

/** Paddock's own buildings, the files that the project's scenery already uses, or new ones. */
function SceneryLook({ item, prop }: { item: Selection; prop: SceneryProp }) {
  const nameOf = ({ model, picture, building = 'house' }: Look) => model ?? picture ?? inWords(building);
  const used = project.value.props?.scenery.map(({ model, picture, building }) => ({
    model,
    picture,
    building,
  }));
  const all: Look[] = [...BUILDINGS.map((building) => ({ building })), ...(used ?? [])];
  const looks = new Map(all.map((look) => [nameOf(look), look]));
  const use = (look?: Look, files?: NamedFile[]) =>
    setFieldsOf(item, { ...NO_LOOK, ...look, size: undefined }, files);

  function useFiles(files: NamedFile[]): void {
    const model = files.find((file) => !isCompanion(file));
    use(model ? { model: baseName(model.name) } : { picture: baseName(files[0].name) }, files);
  }

  return (
    <>
      <SelectField
        label="What it is"
        value={nameOf(prop)}
        choices={[...looks.keys()].map((name) => [name, name] as const)}
        onChange={(name) => use(looks.get(name))}
      />
      <FileButton label="Your own model or picture" multiple onFiles={useFiles} />
    </>
  );
}

export function PropFields({ item, kind, prop }: { item: Selection; kind: PropKind; prop: Prop }) {
  const { at } = prop;
  const set = (fields: object) => setFieldsOf(item, fields);
  const size = 'size' in prop && Array.isArray(prop.size) ? prop.size : undefined;
  const scenery = 'count' in prop ? prop : undefined;
  const height = typeof scenery?.size === 'number' ? scenery.size : 10;
  const metres = (label: string, value: number, onChange: (value: number) => void, limits = {}) => (
    <NumberField key={label} unit="m" {...{ label, value, onChange, ...limits }} />
  );
  return (
    <>
      {scenery && <SceneryLook item={item} prop={scenery} />}
      <div class="fields">
        {Array.isArray(at)
          ? ['East', 'North'].map((label, axis) =>
              metres(label, at[axis], (value) => set({ at: at.with(axis, value) })),
            )
          : [
              metres('After the start', at.lap, (lap) => set({ at: { ...at, lap } })),
              metres('To the right', at.right, (right) => set({ at: { ...at, right } })),
            ]}
        {size?.map((value, axis) =>
          metres(SIZE_LABELS[axis], value, (typed) => set({ size: size.with(axis, typed) }), SIZE_METRES),
        )}
      </div>
      <OptionFields
        options={optionsOf(schemaOf(kind, prop)).filter(({ name }) => name !== 'size' || !size)}
        project={prop}
        onChange={({ name }, value) => set({ [name]: value })}
      />
      {scenery && (
        <Button kind="quiet" onClick={() => set({ size: size ? size[1] : [2 * height, height, height] })}>
          {size ? 'Keep its proportions' : 'Set its width and depth too'}
        </Button>
      )}
    </>
  );
}
