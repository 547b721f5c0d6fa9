/** The forms in which scenarios are built. They change nothing themselves, but hand on a new list. */
import type { Change, Scenario } from '@shoptwin/core';
import type { Zone } from '@shoptwin/core/model/zone.js';
import { html, nothing, type TemplateResult } from 'lit';
import { icon } from '../shared/icons.js';
import { control } from './inputs.js';
import { KINDS, possibleChanges, summaryOf, type Context } from './kinds.js';

export function editor(
  scenarios: readonly Scenario[],
  context: Context,
  zone: Zone,
  edit: (scenarios: Scenario[]) => void,
): TemplateResult {
  const possible = possibleChanges(context);
  const start = (change: Change): TemplateResult =>
    html`<button @click=${() => edit([...scenarios, { changes: [change] }])}>
      ${icon('plus')}${KINDS[change.type].name}
    </button>`;

  const form = (scenario: Scenario, s: number): TemplateResult => {
    const { name, changes } = scenario;
    const update = (part: Partial<Scenario>): void => edit(replace(scenarios, s, { ...scenario, ...part }));
    const add = ({ target }: { target: HTMLSelectElement }): void => {
      const change = possible.find(({ type }) => type === target.value)!;
      target.value = '';
      update({ changes: [...changes, change] });
    };
    const fields = (change: Change, c: number): TemplateResult => {
      const set =
        (key: string) =>
        (value: unknown): void =>
          update({ changes: replace(changes, c, { ...change, [key]: value }) });
      const { name, fields } = KINDS[change.type];
      return html`<div class="change" role="group" aria-label=${name}>
        <div class="line">
          <b>${name}</b>
          ${changes.length > 1 ? removeButton(`Remove ${name}`, () => update({ changes: replace(changes, c) })) : nothing}
        </div>
        <div class="fields">
          ${fields.map((field) => control(field, (change as Record<string, unknown>)[field.key], context, zone, set(field.key)))}
        </div>
      </div>`;
    };
    return html`<li class="card scenario" part="scenario">
      <div class="line">
        ${badge(s)}
        <input
          class="title"
          aria-label="Name of scenario ${letterOf(s)}"
          placeholder=${summaryOf(changes)}
          .value=${name ?? ''}
          @change=${({ target }: { target: HTMLInputElement }) => update({ name: target.value || undefined })}
        />
        ${removeButton(`Remove scenario ${letterOf(s)}`, () => edit(replace(scenarios, s)))}
      </div>
      ${changes.map(fields)}
      <select class="also" aria-label="Add a change to scenario ${letterOf(s)}" @change=${add}>
        <option value="">And also…</option>
        ${possible.map(({ type }) => html`<option value=${type}>${KINDS[type].name}</option>`)}
      </select>
    </li>`;
  };

  return html`<div class="tools starters" role="group" aria-label="Add a scenario">
      ${possible.map(start)}
    </div>
    ${
      scenarios.length > 0
        ? html`<ul class="scenarios">
            ${scenarios.map(form)}
          </ul>`
        : nothing
    }`;
}

export function letterOf(scenario: number): string {
  return scenario < 26 ? String.fromCharCode(65 + scenario) : String(scenario + 1);
}

export function badge(scenario: number): TemplateResult {
  return html`<span class="badge">${letterOf(scenario)}</span>`;
}

/** The focus would go with the button, so it moves to the control that adds another of what is removed. */
function removeButton(label: string, remove: () => void): TemplateResult {
  const onClick = ({ currentTarget: button }: { currentTarget: HTMLElement }): void => {
    const owner = button.closest('.change') ? button.closest('.scenario')! : button.closest('.frame')!;
    owner.querySelector<HTMLElement>('.starters button, .also')!.focus();
    remove();
  };
  return html`<button class="remove" aria-label=${label} title=${label} @click=${onClick}>
    ${icon('close')}
  </button>`;
}

/** With no `item`, that place is removed. */
function replace<Item>(items: readonly Item[], place: number, ...item: Item[]): Item[] {
  return [...items.slice(0, place), ...item, ...items.slice(place + 1)];
}
