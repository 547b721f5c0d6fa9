import { BehaviorSubject, map, Subject, type Observable } from 'rxjs';
import { refuse } from '../model/input-error.js';
import { parseModel } from '../model/parse-model.js';
import type { Model, ModelInput } from '../model/schema.js';
import { toInstant } from '../model/time.js';
import { carriedOver } from './carry-over.js';
import { driftOf, type Drift } from './drift.js';
import type { TwinEvent } from './events.js';
import type { Fault, FaultKind } from './fault.js';
import { fork } from './fork.js';
import type { History } from './history.js';
import { oeeOf, type Oee } from './oee.js';
import { parseState } from './parse-state.js';
import { Reducer } from './reducer.js';
import type { State, StateInput } from './state.js';
import { ForecastLog, type ScoredForecast, type TrackRecord } from './track-record.js';

/** A model, and the state of its shop as events arrive. No event throws or ends its streams. */
export class Twin {
  readonly model: Model;
  /** How many events have had each kind of fault. */
  readonly faults: Record<FaultKind, number> = { invalid: 0, repeated: 0, late: 0, contradictory: 0 };

  /** When it was made or last changed, by this machine's clock, in milliseconds since 1970. */
  changedAt = Date.now();

  private readonly changes = new BehaviorSubject<void>(undefined);
  private readonly faulty = new Subject<Fault>();
  private readonly applied = new Subject<TwinEvent>();
  private reducer: Reducer;
  private forecasts = new ForecastLog();
  private latest: State | undefined;

  /** Fires at once and after each push, without building a state. For views that read `state` once a frame. */
  readonly change$: Observable<void> = this.changes.asObservable();
  /** The state at once, and after each push. */
  readonly state$: Observable<State> = this.changes.pipe(map(() => this.state));
  readonly fault$: Observable<Fault> = this.faulty.asObservable();
  /** Each well-formed event just after it is applied, in the midst of a push, when `state` is out of date. @internal */
  readonly event$: Observable<TwinEvent> = this.applied.asObservable();

  /** Throws an `InputError` for a bad model or state. With no state, the shop starts empty. */
  constructor(model: ModelInput, state?: StateInput) {
    this.model = parseModel(model);
    const start = state === undefined ? undefined : parseState(state, this.model);
    this.reducer = new Reducer(this.model, start, toInstant(Date.now()));
  }

  /** Never changed once it is handed out, and not to be changed by its readers. */
  get state(): State {
    return (this.latest ??= this.reducer.state());
  }

  /** The state's `at` in milliseconds since 1970, without building a state; -Infinity until a state or event gives one. */
  get now(): number {
    return this.reducer.now;
  }

  /** The operations, failures and finishes that it has seen. */
  get history(): History {
    return this.reducer.history;
  }

  /** Keeps a forecast that was made from one of its states, to be scored as the jobs finish. */
  keep(forecast: ScoredForecast, from: State = this.state): void {
    if (!Array.isArray(forecast?.jobs)) refuse('options', '', 'keep() takes the result of forecast().');
    this.forecasts.keep(forecast, from, this.history);
  }

  /** How the forecasts that it has kept have fared. */
  trackRecord(): TrackRecord {
    return this.forecasts.score(this.history, this.model.timeUnit);
  }

  /** The machines whose real times have left the model's, and the model refitted to them; undefined if none has. */
  drift(): Drift | undefined {
    return driftOf(this.model, this.history);
  }

  /** Each machine's OEE by ISO 22400, from an instant until now. Default: from the start of the day. */
  oee(from?: string): Oee[] {
    return oeeOf(this.model, this.state, this.history, from);
  }

  /** A twin of another model that carries on from this one. Throws an `InputError` if the state does not fit it. */
  withModel(input: ModelInput): Twin {
    const model = parseModel(input);
    const twin = new Twin(model, carriedOver(this.state, model));
    twin.reducer.inherit(this.reducer);
    Object.assign(twin.faults, this.faults);
    twin.forecasts = this.forecasts;
    twin.changedAt = this.changedAt;
    return twin;
  }

  /** A twin that knows only this state, and keeps the history and forecasts of this one unless the state is older. */
  withState(state: StateInput): Twin {
    const twin = new Twin(this.model, state);
    Object.assign(twin.faults, this.faults);
    if (twin.now < this.now || this.now === -Infinity) return twin;
    twin.reducer.history = this.history;
    twin.forecasts = this.forecasts;
    return twin;
  }

  /** A twin that knows just what this one does, and goes its own way. It has none of the kept forecasts. */
  fork(): Twin {
    const twin = new Twin(this.model);
    twin.reducer = fork(this.reducer);
    Object.assign(twin.faults, this.faults);
    return twin;
  }

  /** Applies one event, or several in order with one new state for all. */
  push(events: TwinEvent | readonly TwinEvent[]): void {
    const faults: Fault[] = [];
    const listener = this.applied.observed ? this.applied : undefined;
    let changed = false;
    for (const event of Array.isArray(events) ? events : [events]) {
      const fault = this.reducer.apply(event, listener);
      changed ||= fault?.kind !== 'invalid';
      if (!fault) continue;
      this.faults[fault.kind]++;
      faults.push(fault);
    }
    if (changed) [this.latest, this.changedAt] = [undefined, Date.now()];
    for (const fault of faults) this.faulty.next(fault);
    if (changed) this.changes.next();
  }
}
