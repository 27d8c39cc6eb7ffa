// The fields of one livery.
import type { JSX } from 'preact';
import { type NamedFile, baseName } from '../../base/files.ts';
import { COLOUR_ADVICE, colourNamed } from '../../car/livery/colours.ts';
import {
  DECAL_SIDES,
  type Decal,
  type Livery,
  MOST_STRIPES_OR_DECALS,
  type Stripe,
} from '../../car/livery/schema.ts';
import { Button, type Choices } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { NumberField, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { inWords } from '../ui/words.ts';

interface Editing<Value> {
  value: Value;
  onChange: (changes: Partial<Value>) => void;
}

const PERCENT = { unit: '%', least: 0, most: 100 };
const RUNS: Choices<Stripe['runs']> = [
  ['over', 'Over'],
  ['side', 'Side'],
  ['across', 'Across'],
];

function ColourField({
  label,
  value: { colour = '' },
  onChange,
}: Editing<{ colour?: string }> & { label: string }) {
  const hex = colourNamed(colour)?.map((byte) => byte.toString(16).padStart(2, '0'));
  return (
    <div class="colour-field">
      <TextField
        label={label}
        value={colour}
        validate={(text) => (text && !colourNamed(text) ? `${COLOUR_ADVICE}.` : undefined)}
        onChange={(text) => onChange({ colour: text || undefined })}
      />
      <input
        type="color"
        aria-label={`Pick: ${label}`}
        value={`#${hex?.join('') ?? '808080'}`}
        onChange={({ currentTarget }) => onChange({ colour: currentTarget.value })}
      />
    </div>
  );
}

const StripeFields = ({ value, onChange }: Editing<Stripe>) => (
  <>
    <ColourField label="Colour" value={value} onChange={({ colour = 'white' }) => onChange({ colour })} />
    <SelectField label="Runs" value={value.runs} choices={RUNS} onChange={(runs) => onChange({ runs })} />
    <NumberField label="At" {...PERCENT} value={value.at} onChange={(at) => onChange({ at })} />
    <NumberField
      label="Width"
      unit="%"
      least={0.1}
      most={200}
      value={value.width}
      onChange={(width) => onChange({ width })}
    />
    <NumberField
      label="Slant"
      unit="°"
      least={-75}
      most={75}
      value={value.slant}
      onChange={(slant) => onChange({ slant })}
    />
  </>
);

function DecalFields({ value, onChange }: Editing<Decal>) {
  const { on, text, picture = '' } = value;
  const isOnEnd = on === 'front' || on === 'rear';
  const places = [isOnEnd ? 'across' : 'along', on === 'top' ? 'across' : 'up'] as const;
  return (
    <>
      {text === undefined ? (
        <TextField label="Picture" value={baseName(picture)} disabled onChange={() => undefined} />
      ) : (
        <>
          <TextField
            label="Text"
            value={text}
            maxLength={40}
            validate={(typed) => (typed ? undefined : 'Give a text.')}
            onChange={(typed) => onChange({ text: typed })}
          />
          <ColourField label="Colour" value={value} onChange={onChange} />
        </>
      )}
      <SelectField
        label="On"
        value={on}
        choices={DECAL_SIDES.map((side) => [side, inWords(side)])}
        onChange={(side) => onChange({ on: side })}
      />
      {places.map((place) => (
        <OptionalNumberField
          key={place}
          label={{ along: 'From the nose', across: 'From the left', up: 'Height' }[place]}
          {...PERCENT}
          placeholder="auto"
          value={value[place]}
          onChange={(percent) => onChange({ [place]: percent })}
        />
      ))}
      <NumberField
        label="Width"
        unit="m"
        least={0.02}
        most={20}
        value={value.width}
        onChange={(width) => onChange({ width })}
      />
      <NumberField
        label="Turn"
        unit="°"
        least={-360}
        most={360}
        value={value.turn}
        onChange={(turn) => onChange({ turn })}
      />
    </>
  );
}

interface RowsProps<Item> {
  noun: string;
  items: Item[];
  Fields: (props: Editing<Item>) => JSX.Element;
  onChange: (items: Item[]) => void;
}

const Rows = <Item,>({ noun, items, Fields, onChange }: RowsProps<Item>) => (
  <>
    {items.map((item, at) => (
      <div key={at} class="card livery-row" role="group" aria-label={`${inWords(noun)} ${at + 1}`}>
        <div class="fields grow">
          <Fields value={item} onChange={(changes) => onChange(items.with(at, { ...item, ...changes }))} />
        </div>
        <Button
          kind="quiet"
          icon="trash"
          title={`Remove ${noun} ${at + 1}`}
          onClick={() => onChange(items.toSpliced(at, 1))}
        />
      </div>
    ))}
  </>
);

export function LiveryForm({
  value,
  onChange,
  onPicture,
}: Editing<Livery> & { onPicture: (file: NamedFile) => void }) {
  const { stripes, decals, number = '' } = value;
  const addDecal = (decal: Partial<Decal>) =>
    onChange({ decals: [...decals, { on: 'sides', width: 0.6, turn: 0, ...decal }] });
  const addStripe = () =>
    onChange({ stripes: [...stripes, { colour: 'white', runs: 'over', at: 0, width: 20, slant: 0 }] });
  function addPicture([file]: NamedFile[]): void {
    onPicture(file);
    addDecal({ picture: baseName(file.name) });
  }
  const isFull = ({ length }: unknown[]) => length >= MOST_STRIPES_OR_DECALS;
  const decalButtons = (
    <div class="row">
      <Button icon="plus" disabled={isFull(decals)} onClick={() => addDecal({ text: 'TEAM' })}>
        Lettering
      </Button>
      <FileButton label="Picture…" disabled={isFull(decals)} onFiles={addPicture} />
    </div>
  );
  const stripeButton = (
    <Button icon="plus" disabled={isFull(stripes)} onClick={addStripe}>
      Stripe
    </Button>
  );
  return (
    <>
      <div class="card fields">
        <ColourField label="Body colour" value={value} onChange={onChange} />
        <TextField
          label="Number"
          value={String(number)}
          maxLength={3}
          onChange={(text) => onChange({ number: text.trim() || undefined })}
        />
      </div>
      <Section title="Stripes" actions={stripeButton}>
        <Rows
          noun="stripe"
          items={stripes}
          Fields={StripeFields}
          onChange={(all) => onChange({ stripes: all })}
        />
      </Section>
      <Section title="Decals" actions={decalButtons}>
        <Rows
          noun="decal"
          items={decals}
          Fields={DecalFields}
          onChange={(all) => onChange({ decals: all })}
        />
      </Section>
    </>
  );
}
