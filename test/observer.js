/** Works out a run's figures from its events and the documented rules alone, for the shops of random-shops.js. */
import { hoursTo } from './shops.js';

export const SHARES = [
  'processing',
  'setup',
  'blocked',
  'idle',
  'operator',
  'repair',
  'plannedStop',
  'offShift',
];

const byId = (list, id) => list.find((item) => item.id === id);

/** These shifts are daily, in whole hours of UTC. */
export function isOnShift(model, { calendar }, time) {
  const holds = ({ start, end }) =>
    (time + 24 - parseInt(start)) % 24 < (parseInt(end) + 24 - parseInt(start)) % 24;
  return (
    !calendar ||
    byId(model.calendars, calendar).shifts.some((shift) => holds(shift) && !shift.breaks.some(holds))
  );
}

export class Observer {
  /** The jobs in the shop. Those on one server share a `load`. */
  jobs = new Map();
  gone = new Map();
  /** Each setup or piece of work that began, with why its machine was stopped, if it was. */
  starts = [];

  /** The state may have one load at most on a batch machine. */
  constructor(model, state) {
    this.model = model;
    this.now = hoursTo(state.at);
    this.down = new Set(
      Object.keys(state.machines ?? {}).filter((id) => state.machines[id].status === 'down'),
    );
    for (const job of state.jobs ?? []) {
      const onServer = ['setup', 'processing', 'blocked'].includes(job.status);
      const load = byId(model.machines, job.machine)?.batch ? job.machine : job.id;
      this.add(job.id, job, hoursTo(job.released), { ...job, load: onServer && load });
    }
    this.openWindow();
  }

  add(id, { product, quantity }, released, more) {
    if (this.jobs.has(id) || this.gone.has(id)) throw new Error(`${id} is doubled.`);
    const spec = byId(this.model.products, product);
    this.jobs.set(id, { ...more, id, spec, released, pieces: quantity ?? spec.quantity, busy: 0 });
  }

  openWindow() {
    this.opened = this.now;
    this.area = this.scrapped = 0;
    this.left = [];
    this.times = this.model.machines.map(() => Object.fromEntries(SHARES.map((share) => [share, 0])));
    this.tending = Object.fromEntries(this.model.operators.map(({ id }) => [id, 0]));
  }

  stopOf(machine, time) {
    const inStop = machine.stops?.some(({ from, to }) => hoursTo(from) <= time && time < hoursTo(to));
    const [offShift, down] = [!isOnShift(this.model, machine, time), this.down.has(machine.id)];
    return {
      reason: offShift ? 'offShift' : inStop ? 'plannedStop' : down ? 'repair' : undefined,
      halted: down || inStop || (offShift && machine.atShiftEnd === 'pause'),
    };
  }

  /** Books the time up to `end`, an hour of the clock at a time. */
  pass(end) {
    while (this.now < end) {
      const next = Math.min(end, Math.floor(this.now) + 1);
      this.area += this.jobs.size * (next - this.now);
      this.model.machines.forEach((machine, m) => this.book(machine, this.times[m], next - this.now));
      this.now = next;
    }
  }

  book(machine, times, time) {
    const { reason, halted } = this.stopOf(machine, this.now);
    const here = [...this.jobs.values()].filter((job) => job.machine === machine.id);
    const loads = [...new Map(here.filter(({ load }) => load).map((job) => [job.load, job])).values()];
    const works = ({ load, status, paused }) => load && status !== 'blocked' && !paused && !halted;
    const queued = loads.length < machine.servers && here.some(({ status }) => status === 'queued');
    const otherwise = reason ?? (queued || loads.some(({ paused }) => paused) ? 'operator' : 'idle');
    for (const job of loads)
      times[works(job) || (job.status === 'blocked' && !reason) ? job.status : otherwise] += time;
    times[otherwise] += (machine.servers - loads.length) * time;
    for (const job of here.filter(works)) job.busy += time;
    for (const { operator } of loads.filter(works)) if (operator) this.tending[operator] += time;
  }

  push(events) {
    for (const event of events) {
      const { type, machine } = event;
      this.pass(hoursTo(event.at));
      if (type === 'down') this.down.add(machine);
      else if (type === 'up') this.down.delete(machine);
      else if (type === 'released') this.add(event.job, event, this.now);
      else if (event.job) this.move(event);
      if (type !== 'setup' && type !== 'started') this.filling = undefined;
    }
  }

  move({ type, job: id, step, machine, operator, quantity, next }) {
    const job = this.jobs.get(id);
    if (!job) throw new Error(`${id} is ${type}, but is not in the shop.`);
    if (type === 'scrapped') {
      this.scrapped += quantity;
      if ((job.pieces -= quantity) === 0) this.leave(job);
    } else if (type === 'completed' || (type === 'finished' && !next && isSurelyLast(job.spec.route, step))) {
      this.leave(job);
    } else if (type === 'paused' || type === 'resumed') {
      Object.assign(job, { paused: type === 'paused', operator });
    } else if ((type === 'setup' || type === 'started') && machine) {
      const load = job.status === 'setup' ? job.load : this.loadFor(job, type, step, machine, operator);
      Object.assign(job, {
        status: type === 'setup' ? type : 'processing',
        machine,
        operator,
        load,
        paused: false,
      });
    } else {
      const load = type === 'blocked' && (job.load || job.lastLoad);
      Object.assign(job, { status: type, machine, load, lastLoad: job.load });
    }
  }

  /** The jobs of a batch start one after another, with no event between them. */
  loadFor(job, type, step, id, operator) {
    const machine = byId(this.model.machines, id);
    const kind = [type, step, id, job.spec.family, this.now].join();
    if (this.filling?.kind !== kind || this.filling.room === 0) {
      this.filling = { kind, room: machine.batch?.size ?? 1 };
      const { reason } = this.stopOf(machine, this.now);
      const away = operator && !isOnShift(this.model, byId(this.model.operators, operator), this.now);
      this.starts.push({ job: job.id, at: this.now, despite: reason ?? (away ? operator : undefined) });
    }
    this.filling.room--;
    return this.filling;
  }

  leave(job) {
    job.end = this.now;
    this.jobs.delete(job.id);
    this.gone.set(job.id, job);
    this.left.push(job);
  }
}

/** After any other step, a job that leaves is `completed`. */
function isSurelyLast(route, step) {
  return step === route.at(-1).id && !route.at(-1).branches;
}
