/** A control for each kind of field. Each shows a value of the scenario format, and gives one back. */
import type { Measure, State } from '@shoptwin/core';
import { MEASURE_NAMES } from '@shoptwin/core/forecast/scenarios/verdict.js';
import { ruleNames } from '@shoptwin/core/model/rules.js';
import { MILLISECONDS, toInstant } from '@shoptwin/core/model/time.js';
import { WEEKDAYS, type Zone } from '@shoptwin/core/model/zone.js';
import { html, nothing, type TemplateResult } from 'lit';
import { RULE_NAMES, type Context, type Field } from './kinds.js';

/** With more choices than this, the id is typed. */
const MOST_OPTIONS = 500;

type Setter = (value: unknown) => void;

export function control(
  field: Field,
  value: unknown,
  context: Context,
  zone: Zone,
  set: Setter,
): TemplateResult {
  const { input, label, otherwise } = field;
  if (input === 'days') return days(label, (value ?? []) as string[], set);
  const hint = input === 'instant' && otherwise && !value ? ` (${otherwise})` : '';
  return html`<label class=${input}
    ><span class="muted">${label}${hint}</span
    >${inputFor(field, value ?? undefined, context, zone, set)}</label
  >`;
}

function inputFor(
  field: Field,
  value: unknown,
  { model, state }: Context,
  zone: Zone,
  set: Setter,
): TemplateResult {
  const typed = (type: string, shown: unknown, read: (input: HTMLInputElement) => unknown): TemplateResult =>
    html`<input
      type=${type}
      step=${type === 'number' ? 'any' : nothing}
      placeholder=${field.otherwise ?? nothing}
      .value=${value === undefined ? '' : String(shown)}
      @change=${({ target }: { target: HTMLInputElement }) => set(target.value === '' ? undefined : read(target))}
    />`;
  const number = (scale: number, offset = 0): TemplateResult =>
    typed(
      'number',
      +((Number(value) - offset) * scale).toPrecision(10),
      ({ valueAsNumber }) => valueAsNumber / scale + offset,
    );
  const choice = (ids: string[], names: typeof RULE_NAMES = {}): TemplateResult => {
    if (ids.length > MOST_OPTIONS) return typed('text', value, (input) => input.value);
    // It may name something that an earlier change adds, or a job that has left.
    const all = new Set([...ids, ...(value === undefined ? [] : [value as string])]);
    return html`<select
      @change=${({ target }: { target: HTMLSelectElement }) => set(target.value || undefined)}
    >
      ${field.otherwise ? html`<option value="" .selected=${value === undefined}>${field.otherwise}</option>` : nothing}
      ${[...all].map((id) => html`<option value=${id} .selected=${id === value}>${(Object.hasOwn(names, id) && names[id]) || id}</option>`)}
    </select>`;
  };

  switch (field.input) {
    case 'hours':
      return number(MILLISECONDS[model.timeUnit] / MILLISECONDS.h);
    case 'percent':
      return number(100, 1);
    case 'number':
      return number(1);
    case 'time':
      return typed('time', String(value).padStart(5, '0').replace(/^24/, '00'), (input) => input.value);
    case 'instant': {
      const wall = value && toInstant(zone.wallTimeOf(Date.parse(value as string))).slice(0, 16);
      return typed('datetime-local', wall, ({ valueAsNumber }) =>
        toInstant(zone.instantOf(0, valueAsNumber / MILLISECONDS.min)),
      );
    }
    case 'rule':
      return choice(ruleNames(), RULE_NAMES);
    case 'job':
      return choice(state.jobs.map(({ id }) => id).sort());
    default:
      return choice(model[`${field.input as 'machine'}s`].map(({ id }) => id));
  }
}

/** What the bottleneck is sought for. The machine that most shortens flow need not be the one that saves late jobs. */
export function measureChoice(
  { jobs }: State,
  chosen: Measure | null | undefined,
  set: (measure?: Measure) => void,
): TemplateResult {
  const hasDates = jobs.some(({ due }) => due !== undefined);
  const applies: Partial<Record<Measure, boolean>> = {
    lateJobs: hasDates,
    lateness: hasDates,
    makespan: jobs.length > 0,
  };
  const measures = (Object.keys(MEASURE_NAMES) as Measure[]).filter(
    (measure) => measure === chosen || (applies[measure] ?? true),
  );
  return html`<select
    aria-label="What the bottleneck is sought for"
    @change=${({ target }: { target: HTMLSelectElement }) => set((target.value as Measure) || undefined)}
  >
    <option value="" .selected=${!chosen}>for the whole shop</option>
    ${measures.map((measure) => html`<option value=${measure} .selected=${measure === chosen}>for ${measure === 'makespan' ? 'the last current job' : MEASURE_NAMES[measure].name.toLowerCase()}</option>`)}
  </select>`;
}

function days(label: string, chosen: string[], set: Setter): TemplateResult {
  const toggle = (day: string): void =>
    set(WEEKDAYS.filter((other) => chosen.includes(other) !== (other === day)));
  return html`<div class="days" role="group" aria-label=${label}>
    ${WEEKDAYS.map((day) => html`<button aria-pressed=${chosen.includes(day)} @click=${() => toggle(day)}>${day}</button>`)}
  </div>`;
}
