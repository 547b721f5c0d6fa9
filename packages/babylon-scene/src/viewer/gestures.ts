/** The pointer, touches and keys that move the camera. */
import { filter, fromEvent, map, merge, type Observable } from 'rxjs';
import type { Orbit } from './orbit.js';

export type Gesture = 'turn' | 'pan' | 'zoom';

/** Radians for a drag of the picture's height; and for one key, shares of that height and a factor. */
const TURN = 3;
const KEY_STEP = 0.05;
const KEY_ZOOM = 1.25;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { '+': 1 / KEY_ZOOM, '=': 1 / KEY_ZOOM, '-': KEY_ZOOM };

/** Moves the orbit, and tells how. While `isFlat`, a plain drag pans. */
export function gesturesOn(element: HTMLElement, orbit: Orbit, isFlat: () => boolean): Observable<Gesture> {
  /** In shares of the height, from the middle. */
  const pointers = new Map<number, { x: number; y: number }>();
  const placeOf = ({ x, y }: MouseEvent): { x: number; y: number } => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: (x - left - width / 2) / height, y: (y - top - height / 2) / height };
  };
  const grip = (): { x: number; y: number; spread: number } => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };
  const move = (across: number, down: number, pans: boolean): Gesture => {
    if (pans) orbit.panBy(across, down);
    else orbit.turnBy(TURN * across, TURN * down);
    return pans ? 'pan' : 'turn';
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => Gesture | void,
  ): Observable<Gesture | void> =>
    fromEvent<HTMLElementEventMap[Type]>(element, type, { passive: false }).pipe(
      // What a page has put on a machine keeps its own events.
      filter(({ target }) => target === element),
      map(handle),
    );

  return merge(
    on('pointerdown', (event) => {
      pointers.set(event.pointerId, placeOf(event));
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
    }),
    on('pointermove', (event) => {
      if (!pointers.has(event.pointerId)) return undefined;
      const before = grip();
      pointers.set(event.pointerId, placeOf(event));
      const { x, y, spread } = grip();
      if (spread > 0 && before.spread > 0) orbit.zoomBy(before.spread / spread, x, y);
      const isOther = event.shiftKey || event.buttons > 1;
      return move(x - before.x, y - before.y, pointers.size > 1 || isOther !== isFlat());
    }),
    on('pointerup', ({ pointerId }) => void pointers.delete(pointerId)),
    on('pointercancel', ({ pointerId }) => void pointers.delete(pointerId)),
    on('contextmenu', (event) => event.preventDefault()),
    on('wheel', (event) => {
      event.preventDefault();
      const { x, y } = placeOf(event);
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      orbit.zoomBy(Math.exp(pixels / (event.ctrlKey ? 150 : 600)), x, y);
      return 'zoom';
    }),
    on('keydown', (event) => {
      const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
      if ((!arrow && !zoom) || event.ctrlKey || event.metaKey || event.altKey) return undefined;
      event.preventDefault();
      if (arrow) return move(KEY_STEP * arrow[0], KEY_STEP * arrow[1], event.shiftKey !== isFlat());
      orbit.zoomBy(zoom);
      return 'zoom';
    }),
  ).pipe(filter((gesture): gesture is Gesture => gesture !== undefined));
}
