// The map and the heights of a real place.
import { nearestIndex } from '../../geometry/polyline.ts';
import { tenths } from '../../geometry/scalar.ts';
import { runTask } from '../shell/activity.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { Section } from '../ui/layout.tsx';
import { useAsync } from '../work/use-async.ts';
import { design, project, projectFile } from './design.ts';
import { setFields, setHeights } from './edits.ts';
import { FileRow } from './rows.tsx';
import { addPlaceFiles, canTraceAgain, hasPlace, traceAgain } from './opening.ts';
import { built, workshop } from './preview.ts';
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
  if (!hasPlace() && !canTraceAgain()) return null;
  const remove = (index: number) =>
    setFields({ elevation: heights.length > 1 ? heights.toSpliced(index, 1) : undefined });
  return (
    <Section title={hasPlace() ? 'Real place' : 'Outline'}>
      {map && <FileRow label="Map" path={map} onRemove={() => setFields({ map: undefined })} />}
      {heights.map((path, index) => (
        <FileRow key={path} label="Heights" path={path} onRemove={() => remove(index)} />
      ))}
      {hasPlace() && (
        <div class="fields">
          <FileButton label="Map" onFiles={([file]) => addPlaceFiles({ map: file, heights: [] })} />
          <FileButton label="Heights" multiple onFiles={(files) => addPlaceFiles({ heights: files })} />
        </div>
      )}
      {canTraceAgain() && <Button onClick={traceAgain}>Trace again…</Button>}
    </Section>
  );
}
