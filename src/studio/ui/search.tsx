import { useRef } from 'preact/hooks';
import { useKeys } from '../shell/keys.ts';
import { Icon } from './icon.tsx';

interface SearchProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  /** The / key puts the cursor here. A page has one such at most. */
  isMain?: boolean;
}

export function Search({ label, value, onChange, isMain }: SearchProps) {
  const input = useRef<HTMLInputElement>(null);
  useKeys(isMain ? { '/': () => input.current?.focus() } : {});
  return (
    <span class="input">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </span>
  );
}
