import * as v from 'valibot';
import { optionFields, type ForecastOptions } from '../forecast/options.js';
import type { Forecast } from '../forecast/result.js';
import { applyChanges } from '../forecast/scenarios/apply.js';
import { differencesOf, type Differences } from '../forecast/scenarios/differences.js';
import { scenariosSchema, type Scenario } from '../forecast/scenarios/schema.js';
import { inSlices, pause } from '../work/slices.js';
import { object, parse } from '../model/fields.js';
import type { ModelInput } from '../model/schema.js';
import { Experiment, shopOf } from './experiment.js';
import { report } from './forecast.js';

export interface CompareOptions extends ForecastOptions {
  scenarios: readonly Scenario[];
}

export interface Comparison {
  /** The shop as it is. */
  baseline: Forecast;
  scenarios: { name: string; forecast: Forecast; differences: Differences }[];
}

const optionsSchema = object({ ...optionFields, scenarios: v.unknown() });

/** Forecasts the shop as it is and under each scenario, all on the same random numbers, and gives the differences. */
export async function compare(modelInput: ModelInput, optionsInput: CompareOptions): Promise<Comparison> {
  const options = parse('options', optionsSchema, optionsInput ?? {});
  const scenarios = parse('scenarios', scenariosSchema, options.scenarios);
  const shop = shopOf(modelInput, options.state);
  // A mistake in the last scenario is found before any is run.
  const variants = [];
  for (const [s, { changes }] of scenarios.entries()) {
    await pause();
    variants.push(applyChanges(shop, changes, `[${s}]`));
  }

  const experiment = new Experiment(options, scenarios.length);
  const baseline = await experiment.run(shop, true);
  const result: Comparison = { baseline: await report(shop.state, baseline, options), scenarios: [] };
  for (const [s, variant] of variants.entries()) {
    const samples = await experiment.run(variant, true);
    result.scenarios.push({
      name: scenarios[s].name ?? `Scenario ${s + 1}`,
      forecast: await report(variant.state, samples, { ...options, precision: undefined }),
      differences: await inSlices(differencesOf(baseline, samples), options.signal),
    });
  }
  return result;
}
