import { html, nothing, type TemplateResult } from 'lit';
import type { Entered } from './analyse.js';
import { readingForm } from './reading-form.js';

const WAYS = { file: 'A file', paste: 'Paste numbers', estimates: 'No data: estimate' };
const ESTIMATES = { low: 'Low', likely: 'Most likely', high: 'High' };

/** The three ways in which a user can give times. Each keeps what was typed while another is on show. */
export class Entry {
  private way = 'file';
  private hovering = false;

  constructor(
    private readonly enter: (entered: Entered) => void,
    private readonly redraw: () => void,
  ) {}

  render(entered: Entered | undefined, error: Error | undefined): TemplateResult {
    const hasFile = entered && 'file' in entered && this.way !== 'estimates';
    return html`<section
      class="card panel entry ${this.hovering ? 'hovering' : ''}"
      part="entry"
      @dragover=${this.drag}
      @dragleave=${this.drag}
      @drop=${this.drag}
    >
      <div class="ways" role="radiogroup" aria-label="Where the times come from">
        ${Object.entries(WAYS).map(
          ([way, name]) =>
            html`<label>
              <input
                class="unseen"
                type="radio"
                name="way"
                .checked=${way === this.way}
                @change=${() => this.show(way)}
              />${name}
            </label>`,
        )}
      </div>
      <label class="drop" ?hidden=${this.way !== 'file'}>
        <input class="unseen" type="file" @change=${this.choose} />
        <span><b>Choose a file</b> or drop it here</span>
        <span class="note muted">CSV, xlsx or JSON, with a column of times. It stays in this browser.</span>
      </label>
      <form class="fields" ?hidden=${this.way !== 'paste'} @submit=${this.paste}>
        <label class="wide">
          <span class="note muted">Times, one to a line or all on one</span>
          <textarea name="times" rows="4" required></textarea>
        </label>
        <button class="primary">Fit</button>
      </form>
      <form class="fields" ?hidden=${this.way !== 'estimates'} @submit=${this.estimate}>
        ${Object.entries(ESTIMATES).map(
          ([key, name]) =>
            html`<label>
              <span class="note muted">${name}</span>
              <input name=${key} type="number" min="0" step="any" required />
            </label>`,
        )}
        <label class="long">
          <span class="note muted">Low and high are</span>
          <select name="coverage">
            <option value="1">Never passed</option>
            <option value="0.8">Each passed 1 time in 10</option>
          </select>
        </label>
        <button class="primary">Estimate</button>
      </form>
      ${hasFile ? readingForm(entered, error, this.enter) : nothing}
    </section>`;
  }

  private show(way: string): void {
    this.way = way;
    this.redraw();
  }

  private readonly drag = (event: DragEvent): void => {
    // Text that is dragged is for the text box.
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.hovering = event.type === 'dragover';
    const [file] = event.dataTransfer.files;
    if (event.type !== 'drop' || !file) return this.redraw();
    this.show('file');
    this.enter({ file, reading: {} });
  };

  private readonly choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const [file] = input.files!;
    if (file) this.enter({ file, reading: {} });
    // So that the same file can be chosen again, once it is mended.
    input.value = '';
  };

  private readonly paste = (event: SubmitEvent): void =>
    this.enter({ file: new File([submitted(event).times], 'Pasted'), reading: {} });

  private readonly estimate = (event: SubmitEvent): void => {
    const { low, likely, high, coverage } = submitted(event);
    this.enter({ estimates: { low: +low, likely: +likely, high: +high, coverage: +coverage } });
  };
}

function submitted(event: SubmitEvent): Record<string, string> {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
}
