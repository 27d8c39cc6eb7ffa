import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec2, boundsOf } from '../../geometry/vector.ts';

/** Room for the toolbar, in pixels. */
const MARGIN = { side: 40, top: 64, bottom: 40 };
/** Narrower than this, the toolbar takes two rows. */
const NARROW = { width: 440, top: 104 };
const METRES_PER_PIXEL = { least: 0.02, usual: 2, most: 100 };

export function useElementSize() {
  const element = useRef<SVGSVGElement>(null);
  const [[width, height], setSize] = useState([1, 1]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width, contentRect.height]),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return { element, width, height };
}

/** The part of the plan that an element shows, with north up. Until the user moves it, it frames `places`, and again for each new `of`. */
export function usePlanView(places: readonly Vec2[], of: string) {
  const [fits, setFits] = useState(0);
  const subject = `${of} ${fits}`;
  const { element, width, height } = useElementSize();
  const [moved, setMoved] = useState<{ corner: Vec2; metresPerPixel: number; subject: string }>();
  const framed = useRef({ key: '', corner: [0, 0] as Vec2, metresPerPixel: 1 });

  function framing(): { corner: Vec2; metresPerPixel: number } {
    if (places.length === 0) return { corner: [-width, height], metresPerPixel: METRES_PER_PIXEL.usual };
    const { min, max } = boundsOf(places.map(([x, z]) => [x, 0, z]));
    const top = width < NARROW.width ? NARROW.top : MARGIN.top;
    const room = [Math.max(50, width - 2 * MARGIN.side), Math.max(50, height - top - MARGIN.bottom)];
    const metresPerPixel = Math.max(
      METRES_PER_PIXEL.least,
      (max[0] - min[0]) / room[0],
      (max[2] - min[2]) / room[1],
    );
    const corner: Vec2 = [
      (min[0] + max[0] - width * metresPerPixel) / 2,
      (min[2] + max[2] + (height + top - MARGIN.bottom) * metresPerPixel) / 2,
    ];
    return { corner, metresPerPixel };
  }

  // Not after every edit, or the plan would slide away under the pointer.
  const key = `${subject} ${width} ${height} ${places.length > 0}`;
  if (framed.current.key !== key) framed.current = { key, ...framing() };
  const { corner, metresPerPixel } = moved?.subject === subject ? moved : framed.current;

  function placeUnder({ clientX, clientY }: MouseEvent): Vec2 {
    const { left = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
    return [corner[0] + (clientX - left) * metresPerPixel, corner[1] - (clientY - top) * metresPerPixel];
  }

  return {
    element,
    width,
    height,
    corner,
    metresPerPixel,
    placeUnder,
    middle: [corner[0] + (width * metresPerPixel) / 2, corner[1] - (height * metresPerPixel) / 2] as Vec2,
    pixelOf: ([x, z]: Vec2): Vec2 => [(x - corner[0]) / metresPerPixel, (corner[1] - z) / metresPerPixel],
    /** For a drawing in metres east and north. */
    transform: `scale(${1 / metresPerPixel} ${-1 / metresPerPixel}) translate(${-corner[0]} ${-corner[1]})`,
    frame: () => setFits(fits + 1),
    /** Slides the plan so that `held` comes under the pointer. */
    drag(held: Vec2, event: MouseEvent) {
      const [x, z] = placeUnder(event);
      setMoved({ corner: [corner[0] + held[0] - x, corner[1] + held[1] - z], metresPerPixel, subject });
    },
    /** A factor above 1 shows more. `still` stays where it is. */
    zoom(factor: number, still: Vec2) {
      const next = clamp(factor * metresPerPixel, METRES_PER_PIXEL.least, METRES_PER_PIXEL.most);
      const scaled = corner.map(
        (metres, axis) => still[axis] + ((metres - still[axis]) * next) / metresPerPixel,
      );
      setMoved({ corner: scaled as Vec2, metresPerPixel: next, subject });
    },
  };
}

export type PlanView = ReturnType<typeof usePlanView>;
