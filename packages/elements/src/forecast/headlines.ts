import type { Estimate, Forecast } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { html, nothing, type TemplateResult } from 'lit';
import { inUnit, number, percent, unitFor, type Formats } from '../shared/formats.js';
import { AT_RISK } from '@shoptwin/core/forecast/risk.js';

export function headlines(result: Forecast, formats: Formats): TemplateResult {
  const unit = MILLISECONDS[result.timeUnit];
  return html`<dl class="figures" part="figures">
    ${counts('Parts completed', result.completed)} ${risk(result)} ${makespan(result, formats)}
    ${times('Flow time per job', result.flowTime, unit)}
    ${times('Response per task', result.responseTime, unit)} ${longestQueue(result)}
  </dl>`;
}

function figure(label: string, value: string, detail: string, unit = ''): TemplateResult {
  return html`<div class="card figure" part="figure">
    <dt class="muted">${label}</dt>
    <dd class="value clip" title=${value}>
      ${value}${unit ? html`<small class="muted"> ${unit}</small>` : nothing}
    </dd>
    <dd class="muted">${detail}</dd>
  </div>`;
}

function range(low: string, high: string, unit = ''): string {
  return low === high ? 'in 8 runs of 10' : `likely ${low} – ${high} ${unit}`;
}

function counts(label: string, { mean, p10, p90 }: Estimate): TemplateResult {
  return figure(label, number(mean), range(number(p10), number(p90)));
}

function times(label: string, estimate: Estimate | null, milliseconds: number): TemplateResult {
  if (!estimate) return figure(label, '–', 'nothing finishes');
  const unit = unitFor(estimate.mean * milliseconds);
  const [mean, p10, p90] = [estimate.mean, estimate.p10, estimate.p90].map((time) =>
    inUnit(time * milliseconds, unit),
  );
  return figure(label, mean, range(p10, p90, unit.name), unit.name);
}

function risk({ jobs, orders }: Forecast): TemplateResult {
  const [label, items] = orders.length > 0 ? ['Orders at risk', orders] : ['Jobs at risk', jobs];
  const chances = items.flatMap(({ onTime }) => onTime ?? []);
  if (chances.length === 0) return figure(label, '–', 'no due dates');
  const atRisk = chances.filter((chance) => chance < AT_RISK).length;
  const late = chances.reduce((sum, chance) => sum + 1 - chance, 0);
  return figure(
    label,
    number(atRisk),
    late < 0.5 ? 'most likely none late' : `about ${number(late)} will be late`,
    `of ${number(chances.length)}`,
  );
}

function makespan({ at, makespan, jobs, timeUnit, cap }: Forecast, formats: Formats): TemplateResult {
  const label = 'Current jobs done';
  if (!makespan || makespan.p50 >= cap)
    return figure(label, '–', jobs.length > 0 ? 'some never finish' : 'no jobs now');
  const now = Date.parse(at!);
  const when = (time: number): string =>
    time < cap ? formats.near(now + time * MILLISECONDS[timeUnit], now) : 'never';
  return figure(label, when(makespan.p50), range(when(makespan.p10), when(makespan.p90)));
}

function longestQueue({ machines, bottleneck }: Forecast): TemplateResult {
  const machine = machines.find(({ id }) => id === bottleneck);
  if (!machine) return figure('Longest queue', '–', 'no job waits');
  return figure('Longest queue', machine.id, `in ${percent(machine.bottleneckProbability)} of runs`);
}
