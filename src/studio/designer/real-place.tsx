// The map and the heights of a real place.
import { formatCount } from '../../base/words.ts';
import { nearestIndex } from '../../geometry/polyline.ts';
import { tenths } from '../../geometry/scalar.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { runTask, tell } from '../shell/activity.ts';
import { session } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { Section } from '../ui/layout.tsx';
import { withRemarks } from '../work/remarks.tsx';
import { useAsync } from '../work/use-async.ts';
import { design, edit, project, projectFile } from './design.ts';
import { setFields, setHeights } from './edits.ts';
import { withFields, withList } from './project-text.ts';
import { FileRow } from './rows.tsx';
import { OnlineButtons } from './online.tsx';
import { addPlaceFiles, canTraceAgain, hasPlace, traceAgain } from './opening.ts';
import { built, workshop } from './preview.ts';
import { PlaceButtons } from './tracing.tsx';
import type { PlanView } from './use-plan-view.ts';

const survey = () => workshop.survey(projectFile(design.value), design.value);

/** Gives each point the height that the road has there by the project's files of heights. */
export const takeRealHeights = () =>
  runTask('Reading the heights', async () => {
    const asked = design.value;
    const { road } = await survey();
    if (design.value !== asked) return;
    setHeights(
      (project.value.points ?? []).map(({ x, z }) => tenths(road[nearestIndex(road, [x, 0, z])][1])),
    );
  });

/** One step of undo, after which the road is edited as a drawn one is. */
export async function turnIntoPoints(): Promise<void> {
  const asked = design.value;
  const { result, remarks } = await withRemarks(
    (reporter) => workshop.pointsOfSource(projectFile(asked), asked, reporter),
    { options: trackOptions },
  );
  const problems = remarks.filter(({ tone }) => tone !== 'note').map(({ text }) => text);
  if (design.value !== asked) return;
  if (!result) return tell('error', 'The road cannot be turned into points', problems);
  edit((text) => withList(withFields(text, [], result.fields), 'points', result.points));
  tell(
    problems.length > 0 ? 'warning' : 'good',
    `The road is now ${formatCount(result.points.length, 'point')}`,
    problems,
  );
}

/** A map that cannot be read is left out, and the build says why. */
export function MapLayer({ view }: { view: PlanView }) {
  const { map, source, origin } = project.value;
  const { generation } = design.value;
  const hasBuilt = built.value?.of.generation === generation;
  const { value } = useAsync(
    async () => ((map ?? source) ? { generation, paths: (await survey()).map } : undefined),
    [map, source, String(origin), generation, hasBuilt],
  );
  if (value?.generation !== generation || !value.paths) return null;
  return (
    <>
      <g class="plan-map" transform={view.transform}>
        {Object.entries(value.paths).map(([kind, path]) => (
          <path key={kind} class={kind} d={path} />
        ))}
      </g>
      <text class="plan-credit" x={view.width - 16} y={view.height - 40}>
        © OpenStreetMap contributors
      </text>
    </>
  );
}

export function PlacePanel() {
  const { map, elevation = [] } = project.value;
  const heights = [elevation].flat();
  if (!hasPlace() && !canTraceAgain() && !session.folder) return null;
  const remove = (index: number) =>
    setFields({ elevation: heights.length > 1 ? heights.toSpliced(index, 1) : undefined });
  return (
    <Section title={hasPlace() || !canTraceAgain() ? 'Real place' : 'Outline'}>
      {map && <FileRow label="Map" path={map} onRemove={() => setFields({ map: undefined })} />}
      {heights.map((path, index) => (
        <FileRow key={path} label="Heights" path={path} onRemove={() => remove(index)} />
      ))}
      {hasPlace() && (
        <div class="fields">
          <PlaceButtons onFiles={addPlaceFiles} />
        </div>
      )}
      {session.folder && <OnlineButtons />}
      {canTraceAgain() && <Button onClick={traceAgain}>Trace again…</Button>}
    </Section>
  );
}
