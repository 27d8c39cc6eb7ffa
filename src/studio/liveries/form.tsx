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
import { bindFields } from '../ui/binding.ts';
import { Button, choicesOf } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { NumberField, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { inWords } from '../ui/words.ts';

interface Editing<Value> {
  value: Value;
  onChange: (changes: Partial<Value>) => void;
}

const PERCENT = { unit: '%', least: 0, most: 100 };
const RUNS = choicesOf(['over', 'side', 'across'] as const);

interface ColourProps {
  label: string;
  value: string | undefined;
  onChange: (colour: string | undefined) => unknown;
}

function ColourField({ label, value: colour = '', onChange }: ColourProps) {
  const hex = colourNamed(colour)?.map((byte) => byte.toString(16).padStart(2, '0'));
  return (
    <div class="colour-field">
      <TextField
        label={label}
        value={colour}
        validate={(text) => (text && !colourNamed(text) ? `${COLOUR_ADVICE}.` : undefined)}
        onChange={(text) => onChange(text || undefined)}
      />
      <input
        type="color"
        aria-label={`Pick: ${label}`}
        value={`#${hex?.join('') ?? '808080'}`}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </div>
  );
}

function StripeFields({ value, onChange }: Editing<Stripe>) {
  const field = bindFields(value, onChange);
  return (
    <>
      <ColourField
        label="Colour"
        value={value.colour}
        onChange={(colour = 'white') => onChange({ colour })}
      />
      <SelectField label="Runs" choices={RUNS} {...field('runs')} />
      <NumberField label="At" {...PERCENT} {...field('at')} />
      <NumberField label="Width" unit="%" least={0.1} most={200} {...field('width')} />
      <NumberField label="Slant" unit="°" least={-75} most={75} {...field('slant')} />
    </>
  );
}

function DecalFields({ value, onChange }: Editing<Decal>) {
  const field = bindFields(value, onChange);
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
            maxLength={40}
            validate={(typed) => (typed ? undefined : 'Give a text.')}
            {...field('text')}
          />
          <ColourField label="Colour" {...field('colour')} />
        </>
      )}
      <SelectField label="On" choices={choicesOf(DECAL_SIDES)} {...field('on')} />
      {places.map((place) => (
        <OptionalNumberField
          key={place}
          label={{ along: 'From the nose', across: 'From the left', up: 'Height' }[place]}
          {...PERCENT}
          placeholder="auto"
          {...field(place)}
        />
      ))}
      <NumberField label="Width" unit="m" least={0.02} most={20} {...field('width')} />
      <NumberField label="Turn" unit="°" least={-360} most={360} {...field('turn')} />
    </>
  );
}

interface RowsProps<Item> {
  noun: string;
  value: Item[];
  Fields: (props: Editing<Item>) => JSX.Element;
  onChange: (items: Item[]) => unknown;
}

const Rows = <Item,>({ noun, value: items, Fields, onChange }: RowsProps<Item>) =>
  items.map((item, at) => (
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
  ));

type LiveryProps = Editing<Livery> & { onPicture: (file: NamedFile) => void };

export function LiveryForm({ value, onChange, onPicture }: LiveryProps) {
  const field = bindFields(value, onChange);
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
    <>
      <Button icon="plus" disabled={isFull(decals)} onClick={() => addDecal({ text: 'TEAM' })}>
        Lettering
      </Button>
      <FileButton label="Picture…" disabled={isFull(decals)} onFiles={addPicture} />
    </>
  );
  const stripeButton = (
    <Button icon="plus" disabled={isFull(stripes)} onClick={addStripe}>
      Stripe
    </Button>
  );
  return (
    <>
      <div class="card fields">
        <ColourField label="Body colour" {...field('colour')} />
        <TextField
          label="Number"
          value={String(number)}
          maxLength={3}
          onChange={(text) => onChange({ number: text.trim() || undefined })}
        />
      </div>
      <Section title="Stripes" actions={stripeButton}>
        <Rows noun="stripe" Fields={StripeFields} {...field('stripes')} />
      </Section>
      <Section title="Decals" actions={decalButtons}>
        <Rows noun="decal" Fields={DecalFields} {...field('decals')} />
      </Section>
    </>
  );
}
