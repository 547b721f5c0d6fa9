import type { Diagnostic } from '@shoptwin/core';
import { html, nothing, type TemplateResult } from 'lit';
import { counted } from '../../shared/formats.js';
import { icon } from '../../shared/icons.js';

/** Each that is in the editor's `file` is a button that goes there. */
export function problemList(
  problems: readonly Diagnostic[],
  file: string,
  goTo: (problem: Diagnostic) => void,
): TemplateResult {
  const item = (problem: Diagnostic): TemplateResult => {
    const isHere = problem.file === file;
    const words = html`${icon('fault')}<b>${isHere ? `Line ${problem.line}` : problem.place}</b>
      <span>${problem.message}</span>`;
    return html`<li>
      ${isHere ? html`<button @click=${() => goTo(problem)}>${words}</button>` : html`<p>${words}</p>`}
    </li>`;
  };
  return html`<p class="unseen" role="status">${counted(problems.length, 'error')}</p>
    ${
      problems.length > 0
        ? html`<ul class="problems" part="problems" tabindex="0" aria-label="Errors">
            ${problems.map(item)}
          </ul>`
        : nothing
    }`;
}
