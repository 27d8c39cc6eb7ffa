import { useState } from 'preact/hooks';
import { Button } from '../ui/controls.tsx';
import { Checkbox } from '../ui/fields.tsx';
import type { Ink, Layer } from './display/display.ts';

interface LayerMenuProps {
  layers: readonly Layer[];
  shown: readonly string[];
  onChange: (shown: string[]) => void;
}

const cssColour = (ink: Ink) => `rgb(${ink.map((share) => Math.round(255 * share)).join(' ')})`;

export const Legend = ({ layer }: { layer: Layer }) => (
  <ul class="legend" aria-label={`Key to ${layer.name}`}>
    {layer.legend.map(({ text, ink }) => (
      <li key={text}>
        <i style={{ background: cssColour(ink) }} />
        {text}
      </li>
    ))}
  </ul>
);

export function LayerMenu({ layers, shown, onChange }: LayerMenuProps) {
  const [isOpen, setOpen] = useState(false);
  const toggle = (name: string, isOn: boolean) =>
    onChange(isOn ? [...shown, name] : shown.filter((each) => each !== name));
  return (
    <div class="overlay layer-menu">
      <Button kind="quiet" icon="layers" pressed={isOpen} onClick={() => setOpen(!isOpen)}>
        Layers
      </Button>
      {isOpen &&
        layers.map((layer) => (
          <div key={layer.name}>
            <Checkbox
              label={layer.name}
              value={shown.includes(layer.name)}
              onChange={(isOn) => toggle(layer.name, isOn)}
            />
            {shown.includes(layer.name) && <Legend layer={layer} />}
          </div>
        ))}
    </div>
  );
}
