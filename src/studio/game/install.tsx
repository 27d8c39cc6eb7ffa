import { useState } from 'preact/hooks';
import { LEAGUE_FILE } from '../../base/file-names.ts';
import { type NamedFile, baseName, extensionOf, sameName } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import type { Mod } from '../../install/mods/contents.ts';
import type { InstallOptions, Pack } from '../../install/mods/planning.ts';
import type { SlotState } from '../../install/mods/status.ts';
import { entries } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { isCar, isPack, isPodCar, isPodCircuit, isTrack } from '../library/kinds.ts';
import { analyser } from '../library/analysis.ts';
import { runTask } from '../shell/activity.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { askServer, hasViper, session } from '../shell/server.ts';
import { bindFields } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, SelectField } from '../ui/fields.tsx';
import { stateInWords } from './game.tsx';
import { PlanDialog } from './plan-dialog.tsx';

const README_EXTENSIONS = ['.txt', '.nfo', '.md'];
const README_BYTES = 20_000;

type Outcome = 'installed' | 'cancelled' | 'inspect';

interface InstallDialogProps {
  pack: Pack;
  mods: Mod[];
  slots: SlotState[];
  mayInspect: boolean;
  onClose: (outcome: Outcome) => void;
}

const Readme = ({ file }: { file: NamedFile }) => (
  <details>
    <summary>{file.name}</summary>
    <pre class="plain-text">{decodeText(file.bytes.subarray(0, README_BYTES))}</pre>
  </details>
);

function InstallDialog({ pack, mods, slots, mayInspect, onClose }: InstallDialogProps) {
  const [chosen, setChosen] = useState(mods);
  const [places, setPlaces] = useState(new Map<Mod, string | undefined>());
  const [flags, setFlags] = useState<InstallOptions>({});

  // Slots are given to the tracks in order, and Paddock chooses from the first track without one.
  const tracks = chosen.filter(({ kind }) => kind === 'track');
  const hasCar = chosen.some(({ kind }) => kind === 'car');
  const firstOpen = tracks.findIndex((track) => !places.get(track));
  const placed = firstOpen < 0 ? tracks : tracks.slice(0, firstOpen);
  const options: InstallOptions = {
    // A hidden tick box is ignored.
    liftLapTimes: tracks.length > 0 ? flags.liftLapTimes : undefined,
    ai: hasCar ? flags.ai : undefined,
    force: flags.force,
    only: chosen.length < mods.length ? chosen.map(({ file }) => file.name) : undefined,
    slots: placed.flatMap((track) => places.get(track) ?? []),
  };
  const slotChoices = slots.map(
    (state) => [state.slot.id, `${state.slot.menuName} (${stateInWords(state)})`] as const,
  );
  const readmes = pack.files.filter(({ name }) => README_EXTENSIONS.includes(extensionOf(name)));

  const modRow = (mod: Mod) => (
    <div key={mod.file.name} class="row install-row">
      <Checkbox
        label={mod.file.name}
        value={chosen.includes(mod)}
        disabled={chosen.length === 1 && chosen[0] === mod}
        onChange={(isOn) => setChosen(mods.filter((each) => (each === mod ? isOn : chosen.includes(each))))}
      />
      {tracks.includes(mod) && (
        <SelectField
          bare
          label={`Slot for ${mod.name}`}
          value={placed.includes(mod) ? places.get(mod) : undefined}
          disabled={tracks.indexOf(mod) > placed.length}
          choices={[[undefined, 'Let Paddock choose a slot'], ...slotChoices]}
          onChange={(slot) => setPlaces(new Map(places).set(mod, slot))}
        />
      )}
    </div>
  );
  const flag = bindFields(flags, (changes) => setFlags({ ...flags, ...changes }));

  return (
    <PlanDialog
      title={`Install ${pack.name}`}
      verb="Install"
      change={{ kind: 'install', name: pack.name, options }}
      files={pack.files}
      otherAction={mayInspect && <Button onClick={() => onClose('inspect')}>Look inside first</Button>}
      onClose={(wasApplied) => onClose(wasApplied ? 'installed' : 'cancelled')}
    >
      {mods.length > 0 && <div>{mods.map(modRow)}</div>}
      {tracks.length > 0 && (
        <Checkbox
          label="Let every AI driver go as fast as it can, whatever its strength"
          {...flag('liftLapTimes')}
        />
      )}
      {readmes.map((file) => (
        <Readme key={file.name} file={file} />
      ))}
      <details>
        <summary>More choices</summary>
        <div class="stack">
          {hasCar && <Checkbox label="Have the AI drive this car too" {...flag('ai')} />}
          <Checkbox label="Install in spite of errors" {...flag('force')} />
        </div>
      </details>
    </PlanDialog>
  );
}

/** POD has no slots, and takes every circuit and car of a pack. A league has made its choices. */
async function choicesFor({ files }: Pack): Promise<[Mod[], SlotState[]]> {
  if (!hasViper || files.some(({ name }) => sameName(baseName(name), LEAGUE_FILE))) return [[], []];
  const [{ mods }, { tracks }] = await Promise.all([
    analyser.sortPack(files),
    askServer('status', undefined),
  ]);
  return [mods, tracks];
}

export async function installPack(pack: Pack, { mayInspect = false } = {}): Promise<Outcome> {
  const choices = await runTask(`Reading ${pack.name}`, () => choicesFor(pack));
  if (!choices) return 'cancelled';
  const [mods, slots] = choices;
  return showDialog<Outcome>((close) => (
    <InstallDialog pack={pack} mods={mods} slots={slots} mayInspect={mayInspect} onClose={close} />
  ));
}

/** Of the files in the game's own folder, only a track that is in no slot is still to be installed. */
export function canInstall(entry: Entry): boolean {
  if (entry.origin === 'folder') return hasViper && extensionOf(entry.name) === '.tra';
  if (hasViper) return isTrack(entry) || isCar(entry);
  return session.game === 'POD' && (isPodCircuit(entry) || isPodCar(entry));
}

/** A mod's menu pictures, skin and variants lie beside it under the same name. */
function isCompanion(entry: Entry, other: Entry): boolean {
  const stemPath = ({ id }: Entry) => id.slice(0, id.length - extensionOf(id).length);
  return (
    other !== entry &&
    sameName(stemPath(entry), stemPath(other)) &&
    ![isTrack, isCar, isPack].some((is) => is(other))
  );
}

export async function installEntry(entry: Entry): Promise<void> {
  const chosen = [entry, ...entries.value.filter((other) => isCompanion(entry, other))];
  const read = await runTask(`Reading ${entry.name}`, () => Promise.all(chosen.map((each) => each.read())));
  if (!read) return;
  const files = read.map(({ name, bytes }) => ({ name: baseName(name), bytes }));
  const outcome = await installPack({ name: files[0].name, files });
  if (outcome === 'installed' && entry.origin !== 'folder') entry.markSaved(files[0].bytes);
}
