import type { Timeline } from '@shoptwin/core';

/** Where now is on the scrubber, when there is a future. */
const NOW = 60;

/**
 * Places on the scrubber, from 0 to 100, and their instants in milliseconds. The past and the future each have a
 * scale of their own, so that now stays put and a short past can still be scrubbed.
 */
export class Scale {
  readonly from: number;
  readonly now: number;
  readonly to: number;
  readonly placeOfNow: number;

  constructor({ from, now, to }: Timeline) {
    [this.from, this.now, this.to] = [from, now, to];
    this.placeOfNow = to > now ? NOW : 100;
  }

  placeOf(instant: number): number {
    const { from, now, to, placeOfNow } = this;
    if (instant > now) return placeOfNow + (100 - placeOfNow) * Math.min(1, (instant - now) / (to - now));
    return instant === now ? placeOfNow : placeOfNow * Math.max(0, (instant - from) / (now - from));
  }

  instantAt(place: number): number {
    const { from, now, to, placeOfNow } = this;
    return place > placeOfNow
      ? now + ((to - now) * (place - placeOfNow)) / (100 - placeOfNow)
      : from + ((now - from) * place) / placeOfNow;
  }
}
