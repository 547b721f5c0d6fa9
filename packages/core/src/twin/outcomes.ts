import type { Catalogue } from '../model/catalogue.js';
import { isChore } from '../model/route.js';
import { shown } from '../model/wording.js';
import { requireStep } from './check-event.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import type { Floor, JobRecord } from './floor.js';
import { Recent } from './recent.js';
import { isAtWork, placed, type JobState } from './state.js';

/** How work ends and jobs leave, and what the history and the output learn from it. */
export class Outcomes {
  /** The last that was known of each job that has left, so that a stray event does not bring it back. */
  gone = new Recent<string, { job: JobState; observed: number; lastFinished: number }>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly floor: Floor,
  ) {}

  /** Takes the job from its place. `ended` says whether what it was doing there ran to its end. */
  lift(record: JobRecord, at: number, ended: boolean): void {
    const { job, scrapped } = record;
    this.floor.remove(record, at);
    record.scrapped = 0;
    if (job.status === 'setup') this.floor.handling.noteServed(job);
    if (job.status === 'planned') {
      const first = this.catalogue.products.get(job.product)!.route[0].id;
      if (!record.returned && (job.step ?? first) === first) this.floor.resources.issue(job, at);
    } else if (
      isAtWork(job) ||
      job.status === 'away' ||
      (ended && job.status === 'queued' && record.worked > 0)
    ) {
      const from = job.since === undefined ? at - record.worked : Date.parse(job.since);
      const loaded = job.machine === undefined ? undefined : record.load?.first.since;
      this.floor.history.addOperation({
        kind: job.status === 'setup' ? 'setup' : 'work',
        job: job.id,
        product: job.product,
        step: job.step!,
        machine: job.machine,
        loaded: loaded === undefined ? from : Date.parse(loaded),
        from,
        to: at,
        worked: record.worked,
        whole: ended && this.isWhole(record, from, at),
        quantity: this.piecesOf(job) + scrapped,
        scrapped,
        reworked: false,
      });
    }
  }

  private isWhole(
    { job, worked, hidesSetup, oustedAt = -Infinity }: JobRecord,
    from: number,
    to: number,
  ): boolean {
    if (job.since === undefined && worked === 0) return false;
    const machine = this.catalogue.machines.get(job.machine ?? '');
    if (!machine) return true;
    // A job is queued at its finish when the next one's start was told first.
    if (hidesSetup || (job.status === 'queued' && to - oustedAt > 0.05 * worked)) return false;
    const works = (instant: number): boolean =>
      this.catalogue.hours.working(machine, instant, instant + 1) > 0;
    return worked >= to - from || (works(from) && works(to - 1));
  }

  /** Records that a job which is off the floor has left the shop, from the `last` position that it finished. */
  depart(job: JobState, at: number, last?: number, pieces = this.piecesOf(job)): void {
    const quantity = isChore(this.catalogue.products.get(job.product)!) ? 0 : pieces;
    const released = job.released === undefined ? undefined : Date.parse(job.released);
    const lastFinished = last ?? this.catalogue.products.get(job.product)!.route.length - 1;
    this.gone.set(job.id, { job: placed(job, { status: 'planned' }), observed: at, lastFinished });
    this.floor.history.addDeparture(job.id, { product: job.product, released, at, quantity });
    this.floor.output.add(quantity, at);
  }

  /** Undoes a departure. */
  recall(id: string): void {
    this.takeBack(id, Infinity);
    this.gone.delete(id);
    this.floor.history.departures.delete(id);
  }

  complete({ job: id, at: instant }: EventOf<'completed'>, at: number): Verdict {
    const record = this.floor.jobs.get(id);
    if (!record) return this.gone.get(id) ? undefined : notInShop(id);
    if (at < record.observed) return late('completed', id, instant);
    this.lift(record, at, false);
    this.depart(record.job, at);
    return undefined;
  }

  /** Ruined pieces stay ruined, so this holds however late it is told. */
  scrap({ job: id, step, quantity = Infinity }: EventOf<'scrapped'>, at: number): Verdict {
    const record = this.floor.jobs.get(id);
    const known = record ?? this.gone.get(id);
    if (!known) return notInShop(id);
    if (step !== undefined) requireStep('step', step, this.catalogue.products.get(known.job.product)!);
    if (!record) return this.blame(id, step, this.takeBack(id, quantity));
    const signature = `scrapped ${at} ${step} ${quantity}`;
    if (record.applied.includes(signature))
      return ['repeated', `That scrap of ${shown(id)} was told already.`];
    record.applied.push(signature);

    const { job } = record;
    const ruined = Math.min(quantity, this.piecesOf(job));
    const underWay = job.status === 'processing' || job.status === 'away';
    if (underWay && (step ?? job.step) === job.step) record.scrapped += ruined;
    else this.blame(id, step, ruined);
    record.lost += ruined;
    record.job = { ...job, quantity: this.piecesOf(job) - ruined };
    if (record.job.quantity! > 0) return undefined;
    this.lift(record, Math.max(at, record.observed), false);
    this.depart(job, Math.max(at, record.observed), undefined, 0);
    return undefined;
  }

  /** Returns how many pieces of a job that has left are no longer counted. */
  private takeBack(id: string, most: number): number {
    const departure = this.floor.history.departures.get(id);
    if (!departure) return 0;
    const pieces = this.floor.history.takeBack(departure, most);
    this.floor.output.add(-pieces, departure.at);
    return pieces;
  }

  private blame(id: string, step: string | undefined, ruined: number): undefined {
    this.floor.history.amendWork(id, step, ({ quantity, scrapped }) => ({
      scrapped: Math.min(quantity, scrapped + ruined),
    }));
  }

  private piecesOf({ quantity, product }: JobState): number {
    return quantity ?? this.catalogue.products.get(product)!.quantity;
  }
}

export function notInShop(id: string): Verdict {
  return ['contradictory', `${shown(id)} is not in the shop.`];
}
