/** What a model fixes about each machine. */
import { NONE } from '../kernel/tables.js';
import { distributionOf } from '../model/duration.js';
import type { MachineSpec } from '../model/schema.js';
import type { Distribution } from '../random/distribution.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf, Stream } from '../random/stream.js';
import type { Haul } from './fleet/haul.js';
import { ruleNamed, type Rule } from './rules.js';
import type { StartMachine } from './start.js';
import { DOWN, IN_LANES, machines, RANKED, OFF_SHIFT, PLANNED_STOP, servers, UNLIMITED } from './tables.js';
import type { Timetable } from './timetables.js';

export interface Failures {
  readonly slot: number;
  readonly stream: Stream;
  readonly purpose: number;
  readonly between: Distribution;
  readonly repair: Distribution;
  /** What remains at the start of the time to its next failure, and of its repair if it is down. */
  readonly firstLife: Remainder;
  readonly firstRepair: Remainder | null;
}

export class Machine {
  readonly id: string;
  readonly rule: Rule | null;
  readonly failures: Failures | null;
  /** The setups that it has needed so far, by the family after and then one more than that before; null with none at all. */
  readonly setups: (number[] | undefined)[] | null;
  /** Whether anything but its queue can hold up a job here. */
  readonly hinderable: boolean;
  /** Whether each choice must rank every waiting job afresh. */
  scans: boolean;
  /** Whether lots of an unusual size have lanes of their own, as their ranks change at another pace. */
  lanesByQuantity = false;
  /** If its jobs wait in several queues, those that are not empty. */
  readonly lanes: number[] | null;
  /** The queues of jobs that may be waiting for room here. */
  readonly held: number[] = [];
  /** The operations here that begin saturated products, and ordered ones. */
  readonly saturated: number[] = [];
  readonly ordered: number[] = [];
  /** The haul that brings the jobs of those. */
  supply: Haul | null = null;
  /** The slot of the event at which a batch has waited long enough. */
  batchSlot = NONE;
  shifts: Timetable | null = null;

  /** Fills the constant columns of its row. */
  constructor(
    readonly spec: MachineSpec,
    start: StartMachine,
    row: number,
    firstServer: number,
    failureSlot: number,
    skill: number,
  ) {
    const { id, dispatch, failures, queueLimit = UNLIMITED, batch, setups, calendar, stops, operator } = spec;
    const overruns = calendar !== undefined && spec.atShiftEnd === 'finish';
    this.id = id;
    this.rule = ruleNamed(dispatch);
    this.scans = this.rule?.scans === true;
    this.lanes = batch || this.rule?.rankNow ? [] : null;
    this.setups = setups.length > 0 ? [] : null;
    this.hinderable = Boolean(failures ?? calendar ?? operator) || stops.length > 0 || start.staysDown;
    this.failures = failures ? failuresOf(spec, start, failureSlot) : null;

    machines.servers[row] = spec.servers;
    machines.firstServer[row] = firstServer;
    machines.queueLimit[row] = Math.min(queueLimit, UNLIMITED);
    machines.batchSize[row] = batch?.size ?? 1;
    machines.ruled[row] = this.lanes ? IN_LANES : this.rule ? RANKED : 0;
    machines.patient[row] = batch ? 1 : 0;
    machines.equipped[row] = batch || operator || this.setups || overruns ? 1 : 0;
    machines.haltedBy[row] = DOWN | PLANNED_STOP | (overruns ? 0 : OFF_SHIFT);
    machines.skill[row] = skill;
    machines.attended[row] = operator?.during === 'work' ? 1 : 0;
    servers.machine.fill(row, firstServer, firstServer + spec.servers);
  }
}

function failuresOf(
  { id, failures }: MachineSpec,
  { workedSinceRepair, downFor }: StartMachine,
  slot: number,
): Failures {
  const [between, repair] = [failures!.between, failures!.repair].map(distributionOf);
  return {
    slot,
    stream: new Stream(),
    purpose: purposeOf(`failures of ${id}`),
    between,
    repair,
    firstLife: new Remainder(between, workedSinceRepair),
    firstRepair: downFor === undefined ? null : new Remainder(repair, downFor),
  };
}
