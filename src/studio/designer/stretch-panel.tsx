import { type NamedFile, baseName } from '../../base/files.ts';
import { type ProjectOption, optionsIn } from '../../base/project-options.ts';
import { formatNumber } from '../../base/words.ts';
import { wrap } from '../../geometry/scalar.ts';
import {
  type Section as Stretch,
  pitLaneStretch,
  sectionSchema,
} from '../../track/project/section-schema.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { NumberField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { type Selection, isSelected, project, shape, tool } from './design.ts';
import { moveTo, setFieldsOf } from './edits.ts';
import { FileRow, SelectButton } from './rows.tsx';
import { placeAlong } from './plan-shape.ts';
import { startMetres, stretches } from './preview.ts';

const OPTIONS = { sections: optionsIn(sectionSchema), pitLane: optionsIn(pitLaneStretch) };

/** In metres after the start line of the lap as built, whatever way the project gives them. */
function Ends({ item }: { item: Selection }) {
  const placed = stretches.value.find(isSelected);
  if (!placed) return null;
  const { factor, length, isOpen, partFrom } = shape.value;
  const start = startMetres.value + partFrom;
  const ends = [
    ['from', 'From', placed.from],
    ['to', 'To', placed.from + placed.length],
  ] as const;
  const after = (metres: number) => (isOpen ? metres - start : wrap(metres - start, length));
  return (
    <div class="fields">
      {ends.map(([end, label, metres]) => (
        <NumberField
          key={end}
          label={label}
          unit="m"
          least={isOpen ? 0 : -Math.ceil(length * factor)}
          most={Math.ceil(length * factor)}
          value={Math.round(after(metres) * factor)}
          onChange={(typed) => moveTo({ ...item, end }, placeAlong(shape.value, start + typed / factor))}
        />
      ))}
    </div>
  );
}

function Adverts({ item, paths = [] }: { item: Selection; paths?: string[] }) {
  const set = (adverts: string[], files?: NamedFile[]) =>
    setFieldsOf(item, { adverts: adverts.length > 0 ? adverts : undefined }, files);
  return (
    <>
      {paths.map((path, index) => (
        <FileRow key={index} label="Advert" path={path} onRemove={() => set(paths.toSpliced(index, 1))} />
      ))}
      <FileButton
        label="Add adverts"
        icon="image"
        multiple
        onFiles={(files) => set([...paths, ...files.map(({ name }) => baseName(name))], files)}
      />
    </>
  );
}

export function StretchFields({ item, stretch }: { item: Selection; stretch: Stretch }) {
  const isSection = item.kind === 'sections';
  const options = OPTIONS[isSection ? 'sections' : 'pitLane'];
  // A tunnel covers both sides.
  const onChange = ({ name }: ProjectOption, value: unknown) =>
    setFieldsOf(item, name === 'tunnel' && value ? { side: undefined, tunnel: true } : { [name]: value });
  return (
    <>
      <Ends item={item} />
      <OptionFields
        options={options.filter(({ name }) => name !== 'side' || !stretch.tunnel)}
        project={stretch}
        onChange={onChange}
      />
      {isSection && <Adverts item={item} paths={stretch.adverts} />}
      {isSection && !shape.value.isOpen && (
        <Button kind="quiet" onClick={() => setFieldsOf(item, { from: stretch.to, to: stretch.from })}>
          Take the rest of the lap instead
        </Button>
      )}
    </>
  );
}

function summaryOf(section: Stretch, index: number): string {
  const { tunnel, barrier, surface, buildings, adverts } = section;
  const placed = stretches.value.find((each) => each.kind === 'sections' && each.index === index);
  const length = placed && `${formatNumber(placed.length * shape.value.factor)} m`;
  const features = [tunnel && 'tunnel', surface, barrier, buildings, adverts && 'adverts'];
  return [length, ...features].filter((word) => word && word !== 'none').join(', ');
}

/** Reaches those that lie under others on the plan. */
export function StretchList() {
  const { sections = [], pitLane, points } = project.value;
  const add = (
    <Button kind="quiet" icon="plus" title="Add a stretch" onClick={() => (tool.value = 'sections')} />
  );
  return (
    <Section title="Stretches" actions={points && add}>
      {sections.length === 0 && (
        <p class="field-hint">A stretch has its own verge, barrier, adverts or tunnel.</p>
      )}
      <div class="designer-list">
        {sections.map((section, index) => (
          <SelectButton
            item={{ kind: 'sections', index }}
            text={`${index + 1}. ${summaryOf(section, index)}`}
          />
        ))}
        {typeof pitLane === 'object' && <SelectButton item={{ kind: 'pitLane', index: 0 }} text="Pit lane" />}
      </div>
    </Section>
  );
}
