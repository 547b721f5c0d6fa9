import * as v from 'valibot';
import { optionFields, type ForecastOptions } from '../forecast/options.js';
import type { Forecast, MachineForecast } from '../forecast/result.js';
import type { Samples } from '../forecast/samples.js';
import { applyChange, withWorkStated } from '../forecast/scenarios/apply.js';
import { differenceIn, MEASURES, type Difference, type Measure } from '../forecast/scenarios/differences.js';
import { directionOf, verdictOn } from '../forecast/scenarios/verdict.js';
import { inSlices } from '../work/slices.js';
import { catalogueOf } from '../model/catalogue.js';
import { id, list, object, oneOf, parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { Problems } from '../model/problems.js';
import type { Model, ModelInput } from '../model/schema.js';
import { Experiment, shopOf } from './experiment.js';
import { report } from './forecast.js';

export interface BottleneckOptions extends ForecastOptions {
  /** What should improve. Default: output if the shop is saturated or overloaded, else flow time, else makespan. */
  measure?: Measure;
  /** The machines to try. Default: the 20 that are busiest while they are on shift. */
  machines?: readonly string[];
}

export interface BottleneckResult {
  baseline: Forecast;
  measure: Measure;
  /** The machine that helps most; null if none clearly helps. */
  bottleneck: string | null;
  /** Whether it clearly helps more than the next. */
  clear: boolean;
  /** What making each 10% faster does to the measure, the most helpful first. */
  machines: { id: string; difference: Difference }[];
}

const FASTER = 1.1;
const CANDIDATES = 20;

const optionsSchema = object({
  ...optionFields,
  measure: v.optional(oneOf(MEASURES)),
  machines: v.optional(list(id, 1, LIMITS.machines)),
});

/** Finds the machine that, made 10% faster, helps most. A long queue or a high load need not be where that is. */
export async function findBottleneck(
  modelInput: ModelInput,
  optionsInput: BottleneckOptions,
): Promise<BottleneckResult> {
  const options = parse('options', optionsSchema, optionsInput ?? {});
  const shop = withWorkStated(shopOf(modelInput, options.state));
  const problems = new Problems('options');
  options.machines?.forEach((id, m) =>
    problems.requireKnown(`machines[${m}]`, id, 'a machine', catalogueOf(shop.model).machines),
  );
  problems.throwIfAny();

  const chosen = options.machines && new Set(options.machines);
  const experiment = new Experiment(
    options,
    chosen?.size ?? Math.min(CANDIDATES, shop.model.machines.length),
  );
  const samples = await experiment.run(shop, true);
  const baseline = await report(shop.state, samples, options);
  const measure = options.measure ?? measureFor(shop.model, baseline);
  const between = async (before: Samples, after: Samples): Promise<Difference> =>
    (await inSlices(differenceIn(measure, before, after), options.signal)) ??
    refuse(
      'options',
      'measure',
      `this shop has no "${measure}" to improve. Choose another, or give it work.`,
    );
  await between(samples, samples);

  const tried: { id: string; difference: Difference; samples?: Samples }[] = [];
  for (const machine of chosen ?? busiest(baseline)) {
    const faster = await experiment.run(applyChange(shop, { type: 'speed', machine, factor: FASTER }), false);
    tried.push({ id: machine, difference: await between(samples, faster), samples: faster });
    tried.sort((a, b) => directionOf(measure) * (b.difference.mean - a.difference.mean));
    // Only the best two are compared with each other.
    for (const beaten of tried.slice(2)) beaten.samples = undefined;
  }
  const [best, second] = tried;
  const helps = verdictOn(measure, best.difference) === 'better';
  const clear =
    helps &&
    samples.count > 1 &&
    (!second || verdictOn(measure, await between(second.samples!, best.samples!)) === 'better');
  const machines = tried.map(({ id, difference }) => ({ id, difference }));
  return { baseline, measure, bottleneck: helps ? best.id : null, clear, machines };
}

function measureFor(model: Model, { warnings, flowTime }: Forecast): Measure {
  const { products } = model;
  const limited =
    products.some((product) => catalogueOf(model).isPulled(product)) ||
    warnings.some(({ code }) => code === 'overloaded');
  if (limited) return 'completed';
  return flowTime && products.some(({ arrivals }) => arrivals !== undefined) ? 'flowTime' : 'makespan';
}

function busiest({ machines }: Forecast): string[] {
  const load = ({ shares: { processing, setup, repair, offShift, plannedStop } }: MachineForecast): number =>
    (processing + setup + repair) / (1 - offShift - plannedStop) || 0;
  return [...machines]
    .sort((a, b) => load(b) - load(a))
    .slice(0, CANDIDATES)
    .map(({ id }) => id);
}
