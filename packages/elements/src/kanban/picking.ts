import { html, type TemplateResult } from 'lit';
import type { Selection } from '../shared/events.js';

/** A name that picks its job or machine. The board hears the click, and asks `pickAfter` what it means. */
export function pickButton(kind: keyof Selection, id: string, selected: Selection): TemplateResult {
  const isPicked = selected[kind] === id;
  return html`<button
    class="pick clip"
    part="pick ${isPicked ? 'selected' : ''}"
    name=${kind}
    value=${id}
    aria-pressed=${isPicked}
  >
    ${id}
  </button>`;
}

/** What is picked after a click, if that changes. All of a chip stands for its job, and the rest of a card for its machine. */
export function pickAfter({ target }: Event, selected: Selection): Selection | undefined {
  const owner = (target as Element).closest('.pick, .chip, .station');
  const button = owner?.matches('.pick') ? owner : owner?.querySelector('.pick');
  if (!button) return undefined;
  const { name, value } = button as HTMLButtonElement;
  return selected[name as keyof Selection] === value ? {} : { [name]: value };
}
