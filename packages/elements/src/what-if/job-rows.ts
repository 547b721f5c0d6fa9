import { byId } from '@shoptwin/core/model/catalogue.js';
import type { Comparison, Difference, JobForecast } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { max, min, sort } from 'd3-array';
import { AT_RISK } from '@shoptwin/core/forecast/risk.js';

/** A job in one scenario, if it is in it, and the change in its remaining time. */
export interface Outcome {
  job: JobForecast | undefined;
  shift?: Difference | null;
}

export interface JobRow {
  id: string;
  due: string | undefined;
  /** As the shop is, and then in each scenario. */
  outcomes: Outcome[];
}

/** The picked job, any that a scenario adds, those at risk in any scenario, and then those that move most. */
export function jobRowsOf({ baseline, scenarios }: Comparison, picked: string | undefined): JobRow[] {
  const forecasts = [baseline, ...scenarios.map(({ forecast }) => forecast)].map(({ jobs }) => byId(jobs));
  const shifts = [[], ...scenarios.map(({ differences }) => differences.jobs)].map(byId);
  const added = scenarios.flatMap(({ forecast }) => forecast.jobs.slice(baseline.jobs.length));
  const rows = Array.from(byId([...added, ...byRisk(baseline.jobs)]).values(), ({ id, due }) => ({
    id,
    due,
    outcomes: forecasts.map((jobs, f) => ({ job: jobs.get(id), shift: shifts[f].get(id)?.remaining })),
  }));
  return sort(
    rows,
    ({ id, outcomes: [asItIs] }) => (id === picked ? 0 : asItIs.job ? 2 : 1),
    ({ outcomes }) => min(outcomes, ({ job }) => Math.min(job?.onTime ?? 1, AT_RISK)),
    ({ outcomes }) => -max(outcomes, ({ shift }) => Math.abs(shift?.mean ?? 0))!,
  );
}
