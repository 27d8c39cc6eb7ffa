import { useLayoutEffect, useState } from 'preact/hooks';
import { ToggleButton } from '../ui/controls.tsx';
import { Checkbox, toggled } from '../ui/fields.tsx';
import type { Display, Rgb, Layer } from './display/display.ts';
import type { Screen } from './gl/screen.ts';

const cssColour = (colour: Rgb) => `rgb(${colour.map((share) => Math.round(255 * share)).join(' ')})`;

const Legend = ({ layer }: { layer: Layer }) => (
  <ul class="legend" aria-label={`Key to ${layer.name}`}>
    {layer.legend.map(({ text, colour }) => (
      <li key={text}>
        <i style={{ background: cssColour(colour) }} />
        {text}
      </li>
    ))}
  </ul>
);

interface LayersProps {
  screen: Screen;
  display?: Display;
  /** Always on show. */
  marks?: Layer;
}

/** The menu of a display's layers, which puts the chosen ones on the screen. */
export function Layers({ screen, display, marks }: LayersProps) {
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState<string[]>([]);
  const layers = display?.layers ?? [];
  // A file that is nothing but a layer, such as a track's ground, has no choice to offer.
  const onlyLayer = display?.batches.length === 0 ? layers.at(0) : undefined;
  useLayoutEffect(() => {
    const shown = layers.filter((layer) => layer === onlyLayer || chosen.includes(layer.name));
    screen.showLayers(marks ? [...shown, marks] : shown);
  }, [screen, display, chosen, marks]);

  const row = (layer: Layer) => (
    <div key={layer.name}>
      <Checkbox
        label={layer.name}
        value={chosen.includes(layer.name)}
        onChange={(isOn) => setChosen(toggled(chosen, layer.name, isOn))}
      />
      {chosen.includes(layer.name) && <Legend layer={layer} />}
    </div>
  );
  if (layers.length === 0) return null;
  return (
    <div class="overlay layer-menu">
      {onlyLayer ? (
        <Legend layer={onlyLayer} />
      ) : (
        <>
          <ToggleButton label="Layers" icon="layers" value={isOpen} onChange={setOpen} />
          {isOpen && layers.map(row)}
        </>
      )}
    </div>
  );
}
