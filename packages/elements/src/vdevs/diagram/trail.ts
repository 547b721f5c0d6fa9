import { html, nothing, type TemplateResult } from 'lit';
import { number } from '../../shared/formats.js';
import { icon } from '../../shared/icons.js';
import { PAGE, type Layer } from '../layer.js';

type Open = (path: string, first?: number) => void;

/** Of a long path, the root and this many of the last layers are named. */
const MOST_CRUMBS = 3;

export function breadcrumb(root: string, { outline: { path } }: Layer, open: Open): TemplateResult {
  const names = path ? path.split('.') : [];
  const skipped = Math.max(0, names.length - MOST_CRUMBS);
  const crumb = (name: string, depth: number): TemplateResult =>
    html`<button
      aria-current=${depth === names.length ? 'location' : nothing}
      @click=${() => open(names.slice(0, depth).join('.'))}
    >
      <span class="clip">${name}</span>
    </button>`;
  return html`<div class="trail" role="group" aria-label="Layers">
    ${crumb(root, 0)} ${skipped > 0 ? [icon('open'), crumb(`${number(skipped)} more`, skipped)] : nothing}
    ${names.slice(skipped).map((name, n) => [icon('open'), crumb(name, skipped + n + 1)])}
  </div>`;
}

export function pager({ outline, first, members }: Layer, open: Open): TemplateResult | typeof nothing {
  const [last, total] = [first + members.length, outline.members.length];
  if (total <= PAGE) return nothing;
  return html`<div class="tools">
    <button ?disabled=${first === 0} @click=${() => open(outline.path, first - PAGE)}>Previous</button>
    Members ${number(first + 1)} to ${number(last)} of ${number(total)}
    <button ?disabled=${last === total} @click=${() => open(outline.path, last)}>Next</button>
  </div>`;
}
