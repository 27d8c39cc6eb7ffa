import { type NamedFile, extensionOf } from '../../base/files.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import { inline } from '../../jobs/summary-words.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Facts, Loaded, Section } from '../ui/layout.tsx';
import { inWords, sizeInWords } from '../ui/words.ts';
import { useAsync } from '../work/use-async.ts';
import { type TabProps, editor, exportPart } from './editing.ts';
import { Media } from './media.tsx';
import { DynoSection, isTunable } from './tuning.tsx';

const LONGEST_LIST = 8;

/** Tables and long lists are left to the form. */
const fitsOnLine = (value: unknown) =>
  !Array.isArray(value) || (value.length <= LONGEST_LIST && value.every((item) => typeof item !== 'object'));

function Summary({ part }: { part: Part }) {
  const facts = useAsync(async () => {
    const all = Object.entries(await editor.summary(part)).filter(([, value]) => fitsOnLine(value));
    return all
      .map(([label, value]) => [inWords(label), inline(value, label)] as const)
      .filter(([, text]) => text);
  }, [part.checksum]);
  return (
    <Loaded from={facts}>
      {(value) => <Facts facts={[...value, ['File size', sizeInWords(part.bytes.length)]]} />}
    </Loaded>
  );
}

interface InspectorProps extends TabProps {
  sharing: readonly string[];
  /** Shows a picture or a sound in small, for when the large view shows something else. */
  withPreview: boolean;
  onReplace: (files: NamedFile[]) => unknown;
  onRemove?: () => unknown;
}

export function Inspector({ sharing, withPreview, onReplace, onRemove, ...tabProps }: InspectorProps) {
  const { part } = tabProps;
  const { editedAs } = part;
  const actions = (
    <>
      {sharing.length > 0 && (
        <Badge icon="link" tone="note">
          Shared
        </Badge>
      )}
      {onRemove && <Button kind="quiet" icon="trash" title={`Remove ${part.name}`} onClick={onRemove} />}
    </>
  );
  return (
    <>
      {isTunable(part) && <DynoSection {...tabProps} />}
      <Section title={inWords(part.formatName.replace(/^Viper Racing /, ''))} actions={actions}>
        {sharing.length > 0 && <p>{sharing.join(' ')}</p>}
        {withPreview && (part.kind === 'picture' || part.kind === 'sound') && (
          <DropArea class="media" hint="Drop to replace" onFiles={onReplace}>
            <Media part={part} />
          </DropArea>
        )}
        {!isTunable(part) && <Summary part={part} />}
        {editedAs && (
          <div class="row">
            <FileButton label="Replace…" multiple={part.kind === 'model'} onFiles={onReplace} />
            <Button icon="download" onClick={() => exportPart(part, editedAs)}>
              {`As ${extensionOf(editedAs).slice(1).toUpperCase()}`}
            </Button>
          </div>
        )}
      </Section>
    </>
  );
}
