import type { Catalogue } from '../model/catalogue.js';
import { meanOf } from '../model/duration.js';
import { familyOf } from '../model/route.js';
import type { ProductSpec, StepSpec } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { momentsOf } from './observed.js';
import type { JobState, State } from './state.js';
import { workedOn } from './worked.js';

/** The latest state, which a board shares with its tickets. */
export interface Present {
  readonly catalogue: Catalogue;
  state: State;
  now: number;
}

/** A job on a board. It lasts for as long as the job is unchanged, and works out only what is asked. Times are in milliseconds. */
export class Ticket {
  constructor(
    readonly job: JobState,
    private readonly present: Present,
  ) {}

  get late(): boolean {
    return Date.parse(this.job.due ?? '') < this.present.now;
  }

  get since(): number {
    return this.job.since === undefined ? this.present.now : Date.parse(this.job.since);
  }

  get priority(): number {
    return this.job.priority ?? this.product.priority;
  }

  get quantity(): number {
    return this.job.quantity ?? this.product.quantity;
  }

  /** This and the rest are for a job on a server. */
  get step(): string {
    const { id, name } = this.stepSpec;
    return name ?? id;
  }

  get worked(): number {
    const { state, catalogue } = this.present;
    return workedOn(this.job, state, catalogue.model) * MILLISECONDS[catalogue.model.timeUnit];
  }

  /** The mean duration of its step or setup on this machine. */
  get usual(): number {
    const { job } = this;
    const { catalogue } = this.present;
    const usual =
      job.status === 'setup'
        ? meanOf(
            catalogue.setupUnderWay(
              catalogue.machines.get(job.machine!)!,
              job.setupFrom,
              familyOf(this.product),
            ),
          )
        : momentsOf(this.stepSpec, job.machine!, this.quantity).mean;
    return usual * MILLISECONDS[catalogue.model.timeUnit];
  }

  private get product(): ProductSpec {
    return this.present.catalogue.products.get(this.job.product)!;
  }

  private get stepSpec(): StepSpec {
    return this.product.route.find(({ id }) => id === this.job.step)!;
  }
}
