import { BehaviorSubject, type Observable } from 'rxjs';
import { parseModel } from '../model/parse-model.js';
import type { Model, ModelInput } from '../model/schema.js';
import { toInstant } from '../model/time.js';
import { parseState } from './parse-state.js';
import type { State, StateInput } from './state.js';

/** A checked model and state. It stands in for a `Twin` that will get no events, and so needs no reducer. */
export class Snapshot {
  readonly model: Model;
  readonly state: State;
  /** When it was made, by this machine's clock, in milliseconds since 1970. */
  changedAt = Date.now();
  /** Fires at once, and never again. */
  readonly change$: Observable<void> = new BehaviorSubject<void>(undefined);

  /** Throws an `InputError` for a bad model or state. With no state, the shop is empty now. */
  constructor(model: ModelInput, state: StateInput = { at: toInstant(Date.now()) }) {
    this.model = parseModel(model);
    this.state = parseState(state, this.model);
  }

  /** The same state under another model. Throws an `InputError` if it does not fit. */
  withModel(model: ModelInput): Snapshot {
    return Object.assign(new Snapshot(model, this.state), { changedAt: this.changedAt });
  }
}
