import { filter, fromEvent, map, switchMap, take, type Observable } from 'rxjs';

/** A press that moves further than this many pixels is a drag. */
const SLOP = 5;

/** The taps and clicks on an element, in its own pixels from its top left corner, however it is transformed. */
export function clicksOn(element: HTMLElement): Observable<{ x: number; y: number }> {
  return fromEvent<PointerEvent>(element, 'pointerdown').pipe(
    switchMap((down) =>
      fromEvent<PointerEvent>(element, 'pointerup').pipe(
        take(1),
        filter(
          (up) => down.isPrimary && down.button === 0 && Math.hypot(up.x - down.x, up.y - down.y) <= SLOP,
        ),
      ),
    ),
    filter((up) => !up.composedPath().some((target) => (target as Element).part?.contains('pin'))),
    map(({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY })),
  );
}
