import type { Twin } from '@shoptwin/core';
import { refuse } from '@shoptwin/core/model/input-error.js';
import { from, Observable, of, switchMap, type Subscribable } from 'rxjs';

export interface Selection {
  job?: string;
  machine?: string;
}

export interface Shown {
  twin?: Twin;
  selected?: Selection;
  /** Set while the twin on show is not the live one. */
  playback?: object;
  simulated?: boolean;
}

/** What a `<twin-shop>` offers. */
export interface SharedShop {
  shown$: Subscribable<Shown>;
  select(selected: Selection): void;
}

export type Shop = Twin | SharedShop;

export function shownBy(shop: Shop): Observable<Shown> {
  // It may come from another copy of RxJS.
  const follow = (): Observable<Shown> =>
    new Observable((subscriber) => (shop as SharedShop).shown$.subscribe(subscriber));
  if (shop && 'change$' in Object(shop)) return of({ twin: shop as Twin });
  if (shop && 'shown$' in Object(shop)) return follow();
  if (shop instanceof Element && shop.localName === 'twin-shop')
    return from(customElements.whenDefined('twin-shop')).pipe(switchMap(follow));
  return refuse('shop', '', 'expected a <twin-shop> element, or a Twin.');
}
