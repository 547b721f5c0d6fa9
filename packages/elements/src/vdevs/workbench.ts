import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { Observable } from 'rxjs';
import { chartStyles } from '../shared/chart-styles.js';
import { download } from '../shared/download.js';
import { emit } from '../shared/events.js';
import { panelStyles } from '../shared/panel-styles.js';
import { errorNotice, header, nothingToShow, panel } from '../shared/panel.js';
import { Bench } from './bench.js';
import { outputPanel, utilizationPanel } from './charts.js';
import { controls, factsOf, phasePill } from './controls.js';
import { Diagram } from './diagram/diagram.js';
import { diagramStyles } from './diagram/styles.js';
import { Draft, fetchText, ownText } from './draft.js';
import { Editor } from './editor/editor.js';
import { problemList } from './editor/problems.js';
import { editorStyles } from './editor/styles.js';
import type { RunSource } from './run-source.js';
import { workbenchStyles } from './styles.js';
import type { TwinVdevs } from './twin-vdevs.js';

/** Milliseconds without typing, after which the text is checked. */
const QUIET = 250;

/** Takes the text from the page and the user to the bench, and lays out the panels. */
export class Workbench {
  readonly styles = [panelStyles, chartStyles, workbenchStyles, editorStyles, diagramStyles];
  readonly bench: Bench;
  /** Resolves when the latest text that the page gave is ready to run, or has failed. */
  loaded: Promise<unknown> = Promise.resolve();

  private editor: Editor | undefined;
  private readonly diagram: Diagram;
  /** The inputs that the draft came from. Undefined at first. */
  private taken: { url: string; source: TwinVdevs['source'] } | undefined;
  private fetching: AbortController | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: TwinVdevs,
    private readonly views: RunSource,
  ) {
    this.bench = new Bench(host, views);
    this.diagram = new Diagram(
      () => host.requestUpdate(),
      ({ file, offset }) => {
        if (file === this.bench.draft.name && !this.bench.isStale) this.editor?.reveal(offset);
      },
    );
  }

  watch(): Observable<never> {
    const { host, bench } = this;
    return new Observable((subscriber) => {
      const editor = (this.editor = new Editor(host.shadowRoot!, (text) => this.edited(text)));
      editor.load(bench.draft.text);
      if (!this.takeText()) this.start(bench.restart());
      subscriber.add(this.views.each('held').subscribe((held) => this.obeyPlayback(!held)));
      host.requestUpdate();
      return () => {
        clearTimeout(this.timer);
        editor.destroy();
        this.editor = undefined;
        bench.close();
      };
    });
  }

  takeInputs(changed: PropertyValues): void {
    if (!this.editor || this.takeText() || this.fetching) return;
    if (changed.has('seed') || changed.has('devices')) this.start(this.bench.restart());
    else if (changed.has('speed') || changed.has('until')) void this.bench.pace();
  }

  render(): TemplateResult {
    const { bench, editor, host } = this;
    const { draft, trial, problems } = bench;
    const isLoading = this.fetching !== undefined || bench.isOpening;
    const why = problems.length > 0 ? 'Mend the errors to see the model.' : 'Write a model, or open a file.';
    editor?.mark(problems, draft.name);
    return html`${header(draft.name, factsOf(bench), controls(host, bench), phasePill(bench))}
      ${errorNotice(bench.error)}
      <div class="panels">
        ${panel(
          'editor',
          'Source',
          this.renderFileTools(),
          html`<div class="text">${editor?.dom}</div>
            ${problemList(problems, draft.name, (problem) => editor?.goTo(problem))}`,
        )}
        ${
          trial
            ? this.diagram.render(trial)
            : panel('diagram', 'Couplings', nothing, nothingToShow(isLoading ? 'Loading the model…' : why))
        }
        ${trial ? [utilizationPanel(trial.layer), outputPanel(trial)] : nothing}
      </div>`;
  }

  private renderFileTools(): TemplateResult {
    const { draft } = this.bench;
    const choose = (): void => this.host.shadowRoot!.querySelector<HTMLElement>('[type=file]')!.click();
    return html`<div class="tools">
      <input type="file" accept=".vdevs" hidden @change=${(event: Event) => this.openFile(event)} />
      <button @click=${choose}>Open…</button>
      <button @click=${() => download(draft.name, draft.text)}>Save</button>
    </div>`;
  }

  /** Returns whether the page has given it a new one. A `source` comes before a URL that is set with it. */
  private takeText(): boolean {
    const { host, taken } = this;
    const [url, source] = [host.src || host.model || '', host.source];
    this.taken = { url, source };
    const isGiven = source !== taken?.source && source !== undefined && source !== null;
    if (!isGiven && taken && (url === taken.url || !url)) return false;
    this.replace(url, async (signal) => {
      if (isGiven) return String(source);
      return url ? fetchText('VDEVS model', url, signal) : ownText(host);
    });
    return true;
  }

  /** A `name` is that of a file that the user chose. */
  private replace(url: string, read: (signal: AbortSignal) => Promise<string>, name?: string): void {
    const { bench, host } = this;
    this.fetching?.abort();
    const { signal } = (this.fetching = new AbortController());
    const adopt = async (text: string): Promise<void> => {
      if (signal.aborted) return;
      this.fetching = undefined;
      bench.close();
      bench.draft = new Draft(text, url, name);
      host.source = this.taken!.source = text;
      this.editor?.load(text);
      if (name) emit(host, 'twin-edit', text);
      const restarting = bench.restart();
      if (!name) this.start(restarting);
      await restarting;
    };
    this.loaded = read(signal).then(adopt, (error) => {
      if (signal.aborted) return;
      this.fetching = undefined;
      if (!bench.trial) bench.close();
      bench.fail(error);
    });
  }

  private start(restarting: Promise<void>): void {
    this.loaded = restarting.then(() => {
      if (this.host.autoplay && this.bench.trial?.phase === 'ready') void this.bench.play();
    });
  }

  private openFile({ target }: Event): void {
    const input = target as HTMLInputElement;
    const [file] = input.files!;
    if (file) this.replace(this.taken!.url, () => file.text(), file.name);
    // So that the same file can be chosen again.
    input.value = '';
  }

  private edited(text: string): void {
    this.host.source = this.taken!.source = this.bench.draft.text = text;
    emit(this.host, 'twin-edit', text);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.bench.check(), QUIET);
  }

  /** Playback also goes live by itself, when its past catches up. That must neither command equipment nor lose a run. */
  private obeyPlayback(isToRun: boolean): void {
    const { bench } = this;
    if (isToRun === bench.isRunning) return;
    const canGoOn = bench.trial?.canGoOnTo(bench.until) && !bench.isStale;
    void (isToRun && canGoOn && !bench.hasDevice('live', 'held') ? bench.play() : bench.pause());
  }
}
