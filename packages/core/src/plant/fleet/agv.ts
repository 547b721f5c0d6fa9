import { clock } from '../../kernel/event-list.js';
import { distributionOf } from '../../model/duration.js';
import type { Path, Point } from '../../model/logistics/network.js';
import type { AgvSpec } from '../../model/logistics/schema.js';
import type { Distribution } from '../../random/distribution.js';
import { Remainder } from '../../random/remainder.js';
import { purposeOf, Stream } from '../../random/stream.js';
import type { AgvState } from '../../twin/state.js';
import type { StartAgv } from '../start.js';
import type { Haul } from './haul.js';

export class Agv {
  status: AgvState['status'] = 'standing';
  /** Where it is, or has last left; and while it drives, its path. */
  point!: Point;
  path: Path | null = null;
  /** When it gets to its next waypoint if nothing is in its way. */
  due = NaN;
  haul: Haul | null = null;
  readonly cargo: number[] = [];

  readonly transfer: Distribution;
  /** What remains of the loading or unloading that is under way at the start. */
  readonly firstTransfer: Remainder;
  readonly stream = new Stream();
  private readonly purpose: number;
  private calledAt = NaN;
  private busy = NaN;
  private heldUp = NaN;
  private loads = 0;

  constructor(
    readonly spec: AgvSpec,
    readonly start: StartAgv,
  ) {
    this.transfer = distributionOf(spec.transfer);
    this.firstTransfer = new Remainder(this.transfer, -start.since);
    this.purpose = purposeOf(`transfers of ${spec.id}`);
  }

  restart(seed: number, replication: number): void {
    this.stream.open(seed, replication, this.purpose);
    this.haul = null;
    this.cargo.length = this.busy = this.heldUp = this.loads = 0;
  }

  /** Where its call takes it next. */
  get goal(): Point | undefined {
    return this.cargo.length > 0 ? this.haul?.to : this.haul?.from;
  }

  takeCall(haul: Haul): void {
    this.haul = haul;
    this.calledAt = clock.now;
  }

  endCall(): void {
    this.busy += clock.now - this.calledAt;
    this.loads += +(this.cargo.length > 0);
    this.haul = null;
    this.cargo.length = 0;
  }

  noteArrival(): void {
    this.heldUp += this.delay;
    this.due = Infinity;
  }

  /** Adds its `AGV_FIGURES` so far, times `sign`, to those in a row. */
  addFigures(row: Float64Array, first: number, sign: number): void {
    row[first] += sign * (this.busy + (this.haul ? clock.now - this.calledAt : 0));
    row[first + 1] += sign * (this.heldUp + this.delay);
    row[first + 2] += sign * this.loads;
  }

  private get delay(): number {
    return this.haul ? Math.max(0, clock.now - Math.max(this.due, this.calledAt)) : 0;
  }
}
