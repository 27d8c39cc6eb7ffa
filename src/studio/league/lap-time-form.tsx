import { useState } from 'preact/hooks';
import type { Wording } from '../../base/advice.ts';
import { GAP_SECONDS, parseLapTime } from '../../base/lap-time.ts';
import { capitalised } from '../../base/words.ts';
import type { DriverChange } from '../../install/drivers/edit.ts';
import type { LapTimeRequest } from '../../jobs/drivers/lap-times.ts';
import { inPlainWords } from '../shell/activity.ts';
import { askServer } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { NumberField, TextField } from '../ui/fields.tsx';
import { Busy, Notice } from '../ui/layout.tsx';
import { pageWording } from '../ui/wording.ts';

const wording: Wording = {
  ...pageWording,
  option: ({ option, value }) => `“${capitalised(option)}”${value === undefined ? '' : ` set to ${value}`}`,
};

interface Props {
  request: Omit<LapTimeRequest, 'lapTime' | 'within'>;
  onFitted: (changes: DriverChange[]) => void;
}

export function LapTimeForm({ request, onFitted }: Props) {
  const [text, setText] = useState('1:30');
  const [within, setWithin] = useState(GAP_SECONDS.usual);
  const [state, setState] = useState<{ isBusy?: boolean; result?: string; problem?: string }>({});

  async function rehearse(): Promise<void> {
    setState({ isBusy: true });
    try {
      const { changes, notes } = await askServer('fitLapTimes', {
        ...request,
        lapTime: parseLapTime(text),
        within,
      });
      onFitted(changes);
      setState({ result: `${notes.map((note) => note.text).join(' ')} “Apply…” writes this to the game.` });
    } catch (error) {
      setState({ problem: inPlainWords(error, wording) });
    }
  }
  return (
    <div class="card stack">
      <div class="fields lap-time-form">
        <TextField
          label="Lap in about"
          value={text}
          validate={(typed) => (Number.isNaN(parseLapTime(typed)) ? 'Give a time such as 1:30.' : undefined)}
          onChange={setText}
        />
        <NumberField
          label="Within"
          unit="s"
          least={GAP_SECONDS.least}
          most={GAP_SECONDS.most}
          value={within}
          onChange={setWithin}
        />
        <Button submits disabled={state.isBusy} onClick={rehearse}>
          Rehearse
        </Button>
      </div>
      {state.isBusy && <Busy>Simulating races</Busy>}
      {state.result && <Notice tone="good">{state.result}</Notice>}
      {state.problem && <Notice tone="error">{state.problem}</Notice>}
    </div>
  );
}
