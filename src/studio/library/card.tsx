import { dirname } from 'pathe';
import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { PaddockError } from '../../base/error.ts';
import { baseName } from '../../base/files.ts';
import { inPlainWords, runTask } from '../shell/activity.ts';
import { linkTo } from '../shell/route.ts';
import { Badge } from '../ui/controls.tsx';
import { Verdict } from '../ui/findings.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Picture } from '../ui/picture.tsx';
import { useAsync } from '../work/use-async.ts';
import { entries } from './entries.ts';
import { type Entry, ORIGIN_WORDS } from './entry.ts';
import { takePack } from './dropped-files.ts';
import { isPack, isProject } from './kinds.ts';
import { clashesOf, findingsOf, thumbnailOf } from './analysis.ts';

interface CardProps {
  entry: Entry;
  icon: IconName;
  /** What the game's status says of it, in place of where it lies. */
  caption?: string;
}

const whereIs = ({ origin, name }: Entry) => (dirname(name) === '.' ? ORIGIN_WORDS[origin] : dirname(name));

/** Becomes true, and stays so, once the element with the ref has been scrolled near. */
function useNearViewport(): [isNearViewport: boolean, ref: RefObject<HTMLSpanElement | null>] {
  const element = useRef<HTMLSpanElement>(null);
  const [isNearViewport, setNearViewport] = useState(false);
  useEffect(() => {
    if (!element.current) return;
    const observer = new IntersectionObserver(
      (observed) => observed.some(({ isIntersecting }) => isIntersecting) && setNearViewport(true),
      { root: element.current.closest('.page-body'), rootMargin: '25%' },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [isNearViewport, element];
}

async function openPack(entry: Entry): Promise<void> {
  const pack = await runTask(`Reading ${entry.name}`, () => entry.read());
  if (pack) await takePack(pack);
}

export function Card({ entry, icon, caption }: CardProps) {
  const [isNearViewport, frame] = useNearViewport();
  const thumbnail = useAsync(
    async (signal) => (isNearViewport ? { png: await thumbnailOf(entry, signal) } : undefined),
    [isNearViewport, entry.revision.value],
  );
  // Asked for only after the picture, so that a screen's pictures all come before its checks.
  const isDrawn = !thumbnail.isBusy && (!!thumbnail.value || !!thumbnail.error);
  const checked = useAsync((signal) => (isDrawn ? findingsOf(entry, signal) : undefined), [thumbnail]);
  const clashes = useAsync(() => checked.value && clashesOf(entry), [checked.value, entries.value.length]);
  const png = thumbnail.value?.png;
  const face = (
    <>
      <span ref={frame} class="tile-picture" aria-busy={isNearViewport && !isDrawn}>
        {png ? <Picture bytes={png} alt="" /> : <Icon name={icon} />}
      </span>
      <strong class="clipped">{baseName(entry.name)}</strong>
      <small class="clipped">{caption ?? whereIs(entry)}</small>
      <span class="tile-badges">
        {entry.isUnsaved.value && <Badge>Not saved</Badge>}
        {checked.value && <Verdict findings={[...checked.value, ...(clashes.value ?? [])]} />}
        {checked.error !== undefined && (
          <Badge
            tone="error"
            title={
              checked.error instanceof PaddockError ? checked.error.problem : inPlainWords(checked.error)
            }
          >
            {isProject(entry) ? 'Does not build' : 'Unreadable'}
          </Badge>
        )}
      </span>
    </>
  );
  return isPack(entry) ? (
    <button type="button" class="tile" title={entry.name} onClick={() => void openPack(entry)}>
      {face}
    </button>
  ) : (
    <a class="tile" href={linkTo(isProject(entry) ? 'designer' : 'file', entry.id)} title={entry.name}>
      {face}
    </a>
  );
}
