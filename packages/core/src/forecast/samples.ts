import { estimate, type Estimate } from '../stats/estimate.js';
import { Columns, type Study } from './study.js';

/** A row for each replication, in order, so that no figure depends on which worker ran what. */
export class Samples {
  readonly columns: Columns;
  readonly count: number;
  private readonly values: Float64Array;
  private readonly scratch: Float64Array;

  constructor(study: Study) {
    this.columns = new Columns(study);
    this.count = study.replications;
    this.values = new Float64Array(this.count * this.columns.width);
    this.scratch = new Float64Array(this.count);
  }

  setRows(first: number, rows: Float64Array): void {
    this.values.set(rows, first * this.columns.width);
  }

  row(replication: number): Float64Array {
    return this.values.subarray(replication * this.columns.width, (replication + 1) * this.columns.width);
  }

  estimate(column: number, cap?: number): Estimate | null {
    const { values, scratch } = this;
    const { width } = this.columns;
    for (let r = 0; r < scratch.length; r++) scratch[r] = values[r * width + column];
    return estimate(scratch, cap);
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
}
