import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { bisectRight, cumsum } from 'd3-array';
import type { Bar } from './bars.js';
import type { Row } from './rows.js';

const SHORTEST = 10 * MILLISECONDS.s;
const LONGEST = 5 * 366 * MILLISECONDS.d;
/** In em: the height of a row with one place, and what each lane takes in a taller one. */
const ROW = 2.3;
const LANE = 1.15;

export type Box = [x: number, y: number, width: number, height: number];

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
  private rows: Row[] = [];
  /** Where each row begins, and the last ends, in em. */
  private edges: Float64Array = Float64Array.of(0);

  lay(rows: Row[]): void {
    if (rows === this.rows) return;
    this.rows = rows;
    this.edges = cumsum([0, ...rows.map(({ places }) => Math.max(ROW, 0.6 + places * LANE))]);
  }

  get left(): number {
    return Math.round(Math.min(12.5 * this.em, 0.3 * this.width));
  }

  get top(): number {
    return Math.round(2.9 * this.em);
  }

  /** Of the axis and all the rows. */
  get wholeHeight(): number {
    return this.y(this.rows.length) + this.scrollTop;
  }

  get to(): number {
    return this.from + this.span;
  }

  /** A whole pixel, so that edges are sharp. Kept near the canvas, as far-off coordinates are slow to draw. */
  x(instant: number): number {
    const x = this.left + ((instant - this.from) / this.span) * (this.width - this.left);
    return Math.min(Math.max(Math.round(x), -50), this.width + 50);
  }

  instantAt(x: number): number {
    return this.from + ((x - this.left) / (this.width - this.left)) * this.span;
  }

  y(row: number): number {
    return this.top + Math.round(this.edges[row] * this.em) - this.scrollTop;
  }

  heightOf(row: number): number {
    return this.y(row + 1) - this.y(row);
  }

  /** -1 above the first row, and the number of rows below the last. */
  rowAt(y: number): number {
    return bisectRight(this.edges, (y - this.top + this.scrollTop) / this.em) - 1;
  }

  boxOf({ from, to, lane, lanes }: Bar, row: number): Box {
    const { places, job } = this.rows[row];
    const above = Math.round((lanes > places ? 0.15 : 0.3) * this.em);
    // A job's finish goes beneath its bars.
    const below = job === undefined ? above : Math.round(0.75 * this.em);
    const pitch = (this.heightOf(row) - above - below) / Math.max(lanes, places);
    const x = this.x(from);
    return [x, this.y(row) + above + lane * pitch, Math.max(1, this.x(to) - x - 1), pitch - 1];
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
