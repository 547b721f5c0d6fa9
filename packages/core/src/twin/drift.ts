/** Finds the machines whose real times have left the model's. */
import { group, sum } from 'd3-array';
import { scaleStep } from '../model/route.js';
import type { MachineSpec, Model, StepSpec } from '../model/schema.js';
import type { History } from './history.js';
import { observe, type Observed } from './observed.js';

export interface MachineDrift {
  id: string;
  /** Real time ÷ the model's, over the operations that have drifted, and how many of those were seen. */
  ratio: number;
  operations: number;
}

export interface Drift {
  /** The largest drift first. */
  machines: MachineDrift[];
  /** The model with those times scaled to what was seen. */
  model: Model;
}

/** A machine is judged on this many of its latest operations, and on no fewer than the second. */
const LATEST = 200;
const FEWEST = 10;
/** Every machine is looked at again and again, so a difference must be this many standard errors. */
const ERRORS = 4;
/** And it must matter. */
const LEAST_CHANGE = 0.05;

export function driftOf(model: Model, history: History): Drift | undefined {
  const work = group(
    history.operations.filter(({ kind, whole }) => kind === 'work' && whole),
    ({ machine }) => machine,
  );
  const refitted = new Map<StepSpec, StepSpec>();
  const stepsOn = new Map(model.machines.map(({ id }): [string, StepSpec[]] => [id, []]));
  for (const { route } of model.products)
    for (const step of route) for (const id in step.on) stepsOn.get(id)!.push(step);
  const machines = model.machines.flatMap((machine) => {
    const seen = observe(model, machine, work.get(machine.id)?.slice(-LATEST) ?? []);
    return refit(machine, stepsOn.get(machine.id)!, seen, refitted) ?? [];
  });
  if (machines.length === 0) return undefined;
  const products = model.products.map((product) => ({
    ...product,
    route: product.route.map((step) => refitted.get(step) ?? step),
  }));
  machines.sort((a, b) => Math.abs(b.ratio - 1) - Math.abs(a.ratio - 1));
  return { machines, model: { ...model, products } };
}

/** A step that has drifted by itself gets its own factor. The machine's other steps share one. */
function refit(
  { id }: MachineSpec,
  steps: readonly StepSpec[],
  seen: Observed[],
  refitted: Map<StepSpec, StepSpec>,
): MachineDrift | undefined {
  const byStep = group(seen, ({ step }) => step);
  const own = new Map([...byStep].filter(([, some]) => hasDrifted(some)));
  const rest = seen.filter(({ step }) => !own.has(step));
  // The rest follow a machine that has drifted as a whole, unless they speak against it.
  const whole = hasDrifted(seen) && !differs(rest, ratioOf(seen));
  const shared = hasDrifted(rest) ? rest : whole ? seen : undefined;
  if (!shared && own.size === 0) return undefined;

  for (const step of steps) {
    const evidence = own.get(step) ?? shared;
    if (evidence) refitted.set(step, scaleStep(refitted.get(step) ?? step, id, ratioOf(evidence)));
  }
  const drifted = shared ? seen : [...own.values()].flat();
  return { id, ratio: ratioOf(drifted), operations: drifted.length };
}

function ratioOf(seen: Observed[]): number {
  return sum(seen, ({ worked }) => worked) / sum(seen, ({ mean }) => mean);
}

function hasDrifted(seen: Observed[]): boolean {
  const ratio = ratioOf(seen);
  return (
    seen.length >= FEWEST &&
    ratio > 0 &&
    ratio < Infinity &&
    Math.abs(ratio - 1) >= LEAST_CHANGE &&
    differs(seen, 1, ERRORS)
  );
}

/** Whether the times are not `factor` times the model's. Their spread is the model's or their own, whichever is wider. */
function differs(seen: Observed[], factor: number, errors = 2): boolean {
  const ratio = ratioOf(seen);
  const excess = sum(seen, ({ worked, mean }) => worked - factor * mean);
  const modelled = factor * factor * sum(seen, ({ variance }) => variance);
  const real = sum(seen, ({ worked, mean }) => (worked - ratio * mean) * (worked - ratio * mean));
  return excess * excess > errors * errors * Math.max(modelled, real);
}
