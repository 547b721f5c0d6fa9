/** Makes the shop that a scenario describes. Whatever it does not touch keeps its id, and so its random numbers. */
import { max } from 'd3-array';
import { scaled } from '../../model/duration.js';
import { InputError, refuse } from '../../model/input-error.js';
import { parseModel } from '../../model/parse-model.js';
import { scaleStep } from '../../model/route.js';
import type { Model, StepSpec } from '../../model/schema.js';
import { MILLISECONDS, toInstant } from '../../model/time.js';
import { shown, suggestion } from '../../model/wording.js';
import { entryOf, isAtWork, type JobState, type State } from '../../twin/state.js';
import { workedOn } from '../../twin/worked.js';
import type { CheckedChange } from './schema.js';

export interface Shop {
  model: Model;
  state: State;
}

/** `place` names the scenario in errors. The state's jobs keep their positions, and new ones follow them. */
export function applyChanges(shop: Shop, changes: readonly CheckedChange[], place: string): Shop {
  let changed = withWorkStated(shop);
  changes.forEach((change, c) => {
    try {
      changed = applyChange(changed, change);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refuse('scenarios', `${place}.changes[${c}].${error.problems[0].place}`, error.problems[0].message);
    }
  });
  try {
    return { ...changed, model: parseModel(changed.model) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    refuse(
      'scenarios',
      place,
      `in the changed model, ${error.problems[0].place}: ${error.problems[0].message}`,
    );
  }
}

/** A change to the hours must not change how much work has been done. */
export function withWorkStated({ model, state }: Shop): Shop {
  const jobs = state.jobs.map((job) =>
    isAtWork(job) ? { ...job, worked: workedOn(job, state, model) } : job,
  );
  return { model, state: { ...state, jobs } };
}

export function applyChange({ model, state }: Shop, change: CheckedChange): Shop {
  const inModel = (part: Partial<Model>): Shop => ({ model: { ...model, ...part }, state });
  const withJobs = (jobs: JobState[]): Shop => ({ model, state: { ...state, jobs } });
  const top = (): number => 1 + max([...model.products, ...state.jobs], ({ priority }) => priority)!;
  switch (change.type) {
    case 'down': {
      const { machine, from = state.at, duration } = change;
      const stop = { from, to: toInstant(Date.parse(from) + duration * MILLISECONDS[model.timeUnit]) };
      return inModel({
        machines: update(model.machines, 'machine', machine, ({ stops }) => ({ stops: [...stops, stop] })),
      });
    }
    case 'add-machine':
      return addMachine({ model, state }, change.like, change.id);
    case 'speed':
      return speedUp({ model, state }, change.machine, change.factor);
    case 'add-shift': {
      const { calendar, name, days, start, end, breaks } = change;
      const shift = { name, days, start, end, breaks };
      return inModel({
        calendars: update(model.calendars, 'calendar', calendar, ({ shifts }) => ({
          shifts: [...shifts, shift],
        })),
      });
    }
    case 'overtime': {
      const { calendar, name, from, to } = change;
      const added = { name, from, to };
      return inModel({
        calendars: update(model.calendars, 'calendar', calendar, ({ overtime }) => ({
          overtime: [...overtime, added],
        })),
      });
    }
    case 'add-operator':
      return inModel({
        operators: [...model.operators, copyOf(model.operators, 'operator', change.like, change.id)],
      });
    case 'rush-order': {
      const { id, product, released, due, quantity, priority = top() } = change;
      find(model.products, 'product', product);
      return withJobs([
        ...state.jobs,
        { id: newId(state.jobs, 'Rush', id), product, status: 'planned', released, due, quantity, priority },
      ]);
    }
    case 'priority':
      return withJobs(update(state.jobs, 'job', change.job, () => ({ priority: change.priority ?? top() })));
    case 'dispatch':
      return inModel({
        machines: update(model.machines, 'machine', change.machine, () => ({ dispatch: change.rule })),
      });
    case 'delivery':
      return deliver({ model, state }, change.material, change.quantity, change.at ?? state.at);
  }
}

/** The new machine does all that the other does, and takes every second job of its queue. */
function addMachine({ model, state }: Shop, like: string, givenId: string | undefined): Shop {
  const copy = copyOf(model.machines, 'machine', like, givenId);
  // A robot on a rail must know where to go, so one that it serves stands at the same station.
  const isOnRail = model.operators.some(
    ({ rail, skills }) => rail && skills.includes(copy.operator?.skill ?? ''),
  );
  const machine = { ...copy, stops: [], position: isOnRail ? copy.position : undefined };
  const { id } = machine;
  const extend = (times: StepSpec['on']): StepSpec['on'] =>
    Object.hasOwn(times, like) ? { ...times, [id]: times[like] } : times;
  const changed = mapSteps(model, (step) => ({
    ...step,
    on: extend(step.on),
    perPiece: step.perPiece && extend(step.perPiece),
  }));
  const since = (job: JobState): number => Date.parse(job.since ?? state.at);
  const queue = state.jobs.filter((job) => job.machine === like && job.status === 'queued' && !job.worked);
  const moved = new Set(queue.sort((a, b) => since(a) - since(b)).filter((_, place) => place % 2 === 0));
  return {
    model: { ...changed, machines: [...model.machines, machine] },
    state: { ...state, jobs: state.jobs.map((job) => (moved.has(job) ? { ...job, machine: id } : job)) },
  };
}

/** Its work and its setups. A job that is part done has done the same share. */
function speedUp({ model, state }: Shop, id: string, factor: number): Shop {
  const machines = update(model.machines, 'machine', id, ({ setups }) => ({
    setups: setups.map((setup) => ({ ...setup, time: scaled(setup.time, 1 / factor) })),
  }));
  const jobs = state.jobs.map((job) =>
    job.machine === id && job.worked && job.status !== 'moving'
      ? { ...job, worked: job.worked / factor }
      : job,
  );
  return {
    model: { ...mapSteps(model, (step) => scaleStep(step, id, 1 / factor)), machines },
    state: { ...state, jobs },
  };
}

function deliver({ model, state }: Shop, id: string, quantity: number, at: string): Shop {
  const { stock } = find(model.materials, 'material', id);
  if (Date.parse(at) > Date.parse(state.at)) {
    const materials = update(model.materials, 'material', id, ({ deliveries }) => ({
      deliveries: [...deliveries, { at, quantity }],
    }));
    return { model: { ...model, materials }, state };
  }
  const before = entryOf(state.materials, id) ?? { stock };
  return {
    model,
    state: {
      ...state,
      materials: { ...state.materials, [id]: { ...before, stock: before.stock + quantity } },
    },
  };
}

function mapSteps(model: Model, change: (step: StepSpec) => StepSpec): Model {
  return {
    ...model,
    products: model.products.map((product) => ({ ...product, route: product.route.map(change) })),
  };
}

function find<Item extends { id: string }>(
  items: readonly Item[],
  kind: string,
  id: string,
  key = kind,
): Item {
  const item = items.find((item) => item.id === id);
  return (
    item ??
    refuse(
      'change',
      key,
      `${shown(id)} is not a known ${kind}. ${suggestion(
        id,
        items.map(({ id }) => id),
      )}`,
    )
  );
}

/** Changes the item with this id, or with no id every item. */
function update<Item extends { id: string }>(
  items: readonly Item[],
  kind: string,
  id: string | undefined,
  change: (item: Item) => Partial<Item>,
): Item[] {
  if (id !== undefined) find(items, kind, id);
  else if (items.length === 0)
    refuse('change', kind, `the model has no ${kind}, so there is nothing to change.`);
  return items.map((item) => ((id ?? item.id) === item.id ? { ...item, ...change(item) } : item));
}

function copyOf<Item extends { id: string }>(
  items: readonly Item[],
  kind: string,
  like: string,
  id: string | undefined,
): Item {
  return { ...find(items, kind, like, 'like'), id: newId(items, `${like} +`, id), name: undefined };
}

function newId(items: readonly { id: string }[], stem: string, given: string | undefined): string {
  const taken = new Set(items.map(({ id }) => id));
  if (given !== undefined && taken.has(given))
    refuse('change', 'id', `${shown(given)} is in use. Choose another.`);
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  return given ?? `${stem}${number}`;
}
