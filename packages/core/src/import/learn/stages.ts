/** Follows each job through the log, and tallies what happened at each stage of its product's route. */
import { OUTCOMES } from '../logs/event-log.js';
import { byName } from './sorting.js';
import type { Station } from './station.js';
import type { View } from './view.js';
import { pathOf, Visits } from './visits.js';

/** Times in milliseconds: of what has ended, and of what is still going on. */
export interface Sample {
  ended: number[];
  open: number[];
}

/** An activity; or a planned return to one; or, with no activity, the release. */
export interface Kind {
  /** Of its step, and of the wait after it. */
  id: string;
  waitId: string;
  readonly activity: string | undefined;
  readonly stages: Stage[];
}

/** A kind of step in one product. */
export class Stage {
  readonly next = new Map<Kind, number>();
  readonly work = new Map<Station, Sample>();
  /** For each job that went on, the least and the most that it can have waited for something other than a machine. */
  readonly leastWaits: number[] = [];
  readonly mostWaits: number[] = [];
  /** How many of those started at once. */
  prompt = 0;
  /** The jobs of which it is the last that is known. */
  readonly last: Trail[] = [];
  /** The jobs that have reached it, and the operations that they had had before, in all. */
  reached = 0;
  before = 0;

  constructor(
    readonly product: Product,
    readonly kind: Kind,
  ) {}
}

export interface Product {
  readonly id: string;
  readonly stages: Map<Kind, Stage>;
  readonly releases: number[];
}

/** Where a job's record ends. */
export interface Trail {
  readonly job: number;
  readonly stage: Stage;
  readonly released: number;
  /** Its row that is under way or suspended, or -1; and when that started, or else when it was last seen. */
  readonly row: number;
  readonly since: number;
  readonly worked: number;
}

/** The part of a name that is kept in an id made from it, which has a limit. */
const LONGEST = 180;

export class Stages {
  readonly products: Product[] = [];
  readonly release: Kind = { id: '', waitId: 'Before the first step', activity: undefined, stages: [] };
  readonly kinds: Kind[] = [this.release];
  private readonly kindsByActivity: Kind[][] = [];

  constructor(
    private readonly view: View,
    private readonly stations: readonly Station[],
    jobsByProduct: ReadonlyMap<string, number[]>,
  ) {
    for (const [id, jobs] of [...jobsByProduct].sort(([a], [b]) => byName(a, b))) {
      const product: Product = { id, stages: new Map(), releases: [] };
      this.products.push(product);
      const visits = new Visits(view, jobs);
      for (const job of jobs) this.follow(job, product, visits);
    }
    this.makeIdsUnique();
  }

  /** An activity keeps its own name, whatever that is. */
  private makeIdsUnique(): void {
    const taken = new Set(this.kinds.map(({ activity }) => activity));
    const unique = (id: string): string => (taken.has(id) ? unique(`${id}'`) : (taken.add(id), id));
    for (const kind of this.kinds) {
      if (kind.id !== kind.activity) kind.id = unique(kind.id);
      kind.waitId = unique(kind.waitId);
    }
  }

  private follow(job: number, product: Product, visits: Visits): void {
    const { log, start, end, timed, machine } = this.view;
    const path = pathOf(this.view, job);
    const planned = visits.planned(path);
    const stated = this.view.released[job];
    const released = Number.isNaN(stated) || start[path[0]] < stated ? start[path[0]] : stated;
    product.releases.push(released);
    let stage = stageOf(product, this.release);
    let ready = stated;
    let worked = 0;
    let unfinished = false;
    for (const [i, row] of path.entries()) {
      const station = this.stations[machine[row]];
      const kind = this.kindOf(log.activity[row], planned[i]);
      if (!unfinished || kind !== stage.kind) {
        stage.next.set(kind, (stage.next.get(kind) ?? 0) + 1);
        if (timed[row] && ready >= this.view.from) noteWait(stage, station, ready, start[row]);
        stage = stageOf(product, kind);
        stage.reached++;
        stage.before += i;
        worked = 0;
      }
      // Work that overlaps the job's previous step holds the job up only for the rest of its time.
      const overlap = i > 0 && ready > start[row] ? station.week.working(start[row], ready) : 0;
      const outcome = end[row] < Infinity ? (log.outcome?.[row] ?? OUTCOMES.finished) : OUTCOMES.suspended;
      worked += Math.max(0, station.changeover(row) + station.worked(row) - overlap);
      unfinished = outcome === OUTCOMES.suspended;
      ready = end[row];

      if (!stage.work.has(station)) stage.work.set(station, { ended: [], open: [] });
      const sample = stage.work.get(station)!;
      if (timed[row] && outcome === OUTCOMES.finished) sample.ended.push(worked);
      else if (timed[row] && (!unfinished || i === path.length - 1)) sample.open.push(worked);
    }
    const row = unfinished ? path.at(-1)! : -1;
    stage.last.push({ job, stage, released, row, worked, since: ready < Infinity ? ready : start[row] });
  }

  private kindOf(activity: number, visit: number): Kind {
    const kinds = (this.kindsByActivity[activity] ??= []);
    if (!kinds[visit]) {
      const name = this.view.log.names.activity[activity];
      const id = visit > 0 ? `${name.slice(0, LONGEST)} (${visit + 1})` : name;
      this.kinds.push(
        (kinds[visit] = { id, waitId: `After ${id.slice(0, LONGEST)}`, activity: name, stages: [] }),
      );
    }
    return kinds[visit];
  }
}

function stageOf(product: Product, kind: Kind): Stage {
  let stage = product.stages.get(kind);
  if (!stage) {
    product.stages.set(kind, (stage = new Stage(product, kind)));
    kind.stages.push(stage);
  }
  return stage;
}

function noteWait(stage: Stage, station: Station, ready: number, start: number): void {
  const prompt = start - ready <= station.handover;
  stage.prompt += +prompt;
  stage.leastWaits.push(prompt ? 0 : station.lastChance(ready, start) - ready);
  stage.mostWaits.push(prompt ? 0 : start - ready);
}
