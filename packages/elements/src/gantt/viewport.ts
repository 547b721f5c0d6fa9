import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { Bar } from './bars.js';

const SHORTEST = 10 * MILLISECONDS.s;
const LONGEST = 5 * 366 * MILLISECONDS.d;

/** Where things are on the canvas, in CSS pixels. Rows scroll beneath the axis, and time beside the labels. */
export class Viewport {
  width = 0;
  height = 0;
  /** The font size, by which everything is measured. */
  em = 14;
  scrollTop = 0;
  /** The instant at the left edge of the bars, and the time from there to the right. */
  from = 0;
  span = 1;

  get left(): number {
    return Math.round(Math.min(11 * this.em, 0.27 * this.width));
  }

  get top(): number {
    return Math.round(2.9 * this.em);
  }

  get rowHeight(): number {
    return Math.round(2.3 * this.em);
  }

  get to(): number {
    return this.from + this.span;
  }

  /** Kept near the canvas, as far-off coordinates are slow to draw. */
  x(instant: number): number {
    const x = this.left + ((instant - this.from) / this.span) * (this.width - this.left);
    return Math.min(Math.max(x, -50), this.width + 50);
  }

  instantAt(x: number): number {
    return this.from + ((x - this.left) / (this.width - this.left)) * this.span;
  }

  y(row: number): number {
    return this.top + row * this.rowHeight - this.scrollTop;
  }

  rowAt(y: number): number {
    return Math.floor((y - this.top + this.scrollTop) / this.rowHeight);
  }

  boxOf({ from, to, lane, lanes }: Bar, row: number): [x: number, y: number, width: number, height: number] {
    const margin = Math.round((lanes > 2 ? 0.15 : 0.35) * this.em);
    const pitch = (this.rowHeight - 2 * margin + 1) / lanes;
    const x = this.x(from);
    return [x, this.y(row) + margin + lane * pitch, Math.max(1, this.x(to) - x - 1), pitch - 1];
  }

  show(from: number, to: number): void {
    this.from = from;
    this.span = Math.min(Math.max(to - from, SHORTEST), LONGEST);
  }

  /** Keeps the instant at `x` where it is. */
  zoom(factor: number, x = (this.left + this.width) / 2): void {
    const fixed = this.instantAt(x);
    this.show(this.from, this.from + this.span / factor);
    this.from += fixed - this.instantAt(x);
  }

  pan(pixels: number): void {
    this.from = this.instantAt(this.left + pixels);
  }
}
