import { isDated } from '../model/hours.js';
import { estimate, marginOf, type Estimate } from '../stats/estimate.js';
import { Columns, type Study } from './study.js';

/** A row for each replication, in order, so that no figure depends on which worker ran what. */
export class Samples {
  readonly columns: Columns;
  /** What the ledger has summed over all the replications. */
  readonly sums: Float64Array;
  count = 0;
  private readonly dated: boolean;
  private values = new Float64Array();
  private scratch = new Float64Array();

  constructor(readonly study: Study) {
    this.dated = isDated(study.model);
    this.columns = new Columns(study);
    this.sums = new Float64Array(this.columns.ledger.size);
  }

  /** Makes room for this many rows in all. */
  grow(count: number): void {
    const before = this.values;
    this.count = count;
    this.values = new Float64Array(count * this.columns.width);
    this.values.set(before);
    this.scratch = new Float64Array(count);
  }

  setRows(first: number, rows: Float64Array): void {
    this.values.set(rows, first * this.columns.width);
  }

  row(replication: number): Float64Array {
    return this.values.subarray(replication * this.columns.width, (replication + 1) * this.columns.width);
  }

  estimate(column: number, cap?: number): Estimate | null {
    return estimate(this.read(column), cap, column < this.columns.finish || !this.dated);
  }

  /** Of a figure that is worked out from each row. */
  estimateOf(figure: (row: Float64Array) => number): Estimate | null {
    return estimate(this.scratch.map((_, replication) => figure(this.row(replication))));
  }

  /** Half the width of the mean's 95% interval, as a share of the mean; 0 where there is no mean. */
  relativeMargin(column: number): number {
    const values = this.read(column).filter(Number.isFinite);
    const { mean, margin } = marginOf(values, values.length);
    return Math.abs(margin / mean) || 0;
  }

  sum(column: number, of = (value: number): number => value): number {
    let sum = 0;
    for (let i = column; i < this.values.length; i += this.columns.width) sum += of(this.values[i]);
    return sum;
  }

  mean(column: number): number {
    return this.sum(column) / this.count;
  }

  share(column: number, holds: (value: number) => boolean): number {
    return this.sum(column, (value) => +holds(value)) / this.count;
  }

  private read(column: number): Float64Array {
    const { values, scratch } = this;
    const { width } = this.columns;
    for (let r = 0; r < scratch.length; r++) scratch[r] = values[r * width + column];
    return scratch;
  }
}
