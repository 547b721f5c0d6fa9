import type { OutlineNode } from '@shoptwin/core';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { counted } from '../../shared/formats.js';
import { icon } from '../../shared/icons.js';
import { panel } from '../../shared/panel.js';
import type { Layer } from '../layer.js';
import type { Trial } from '../trial.js';
import type { Box } from './boxes.js';
import { pictureOf, type Picture } from './layout.js';
import { edgeMark, memberMark, wireMarks } from './marks.js';
import { breadcrumb, pager } from './trail.js';

/** A picture's pixels to the em, at full size. */
const EM = 14;
const [ZOOM, LEAST_ZOOM, MOST_ZOOM] = [1.3, 0.25, 4];
const MOVES: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The coupling diagram of the layer that a trial has open. */
export class Diagram {
  private layer: Layer | undefined;
  private picture!: Picture;
  private zoom = 1;
  /** The member that Tab reaches, and the one whose wires stand out. */
  private tabStop = 0;
  private focus: Box | undefined;
  /** Set when the member that had the keyboard's focus is about to go with its layer. */
  private isFocusOwed = false;

  constructor(
    private readonly onChange: () => void,
    private readonly showSource: (block: OutlineNode) => void,
  ) {}

  render(trial: Trial): TemplateResult {
    const { layer } = trial;
    if (layer !== this.layer) {
      if (layer.outline.path !== this.layer?.outline.path) this.zoom = 1;
      [this.layer, this.picture, this.tabStop, this.focus] = [layer, pictureOf(layer), 0, undefined];
    }
    const { wiresLeftOut } = this.picture;
    // A run that has been closed meanwhile has no layers.
    const open = (path: string, first?: number): void =>
      void trial.openLayer(path, first).catch(() => undefined);
    const zoomBy = (factor: number): void => {
      this.zoom = Math.min(Math.max(this.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
      this.onChange();
    };
    return panel(
      'diagram',
      'Couplings',
      html`<div class="tools">
        <span class="key event">Event</span><span class="key data">Data</span>
        <button aria-label="Zoom out" @click=${() => zoomBy(1 / ZOOM)}>${icon('minus')}</button>
        <button aria-label="Zoom in" @click=${() => zoomBy(ZOOM)}>${icon('plus')}</button>
      </div>`,
      html`${breadcrumb(trial.name, layer, open)}
      ${keyed(`${layer.outline.path} ${layer.first}`, this.renderPicture(layer, open))} ${pager(layer, open)}
      ${wiresLeftOut > 0 ? html`<p class="note muted">Not drawn: ${counted(wiresLeftOut, 'wire')}.</p>` : nothing}`,
    );
  }

  private renderPicture({ activity, outline }: Layer, open: (path: string) => void): TemplateResult {
    const { boxes, width, height, isRanked } = this.picture;
    const point = (event: Event): void => {
      const box = /out$/.test(event.type) ? undefined : this.boxAt(event);
      if (event.type === 'focusin') this.tabStop = box?.index ?? 0;
      if (box === this.focus) return;
      this.focus = box;
      this.onChange();
    };
    const choose = (event: Event): void => {
      const node = this.boxAt(event)?.node;
      this.isFocusOwed = node?.layer !== undefined && event.type === 'keydown';
      if (node?.layer) open(node.path);
      else if (node) this.showSource(node);
    };
    const press = (event: KeyboardEvent): void => {
      const member = `[data-index="${this.tabStop + MOVES[event.key]}"]`;
      if (event.key in MOVES) (event.currentTarget as Element).querySelector<SVGElement>(member)?.focus();
      else if (event.key === 'Enter' || event.key === ' ') choose(event);
      else return;
      event.preventDefault();
    };
    // Through the style object, as a strict policy refuses the attribute.
    const size = (sheet?: Element): void => {
      (sheet as HTMLElement | undefined)?.style.setProperty('--full', `${width / EM}em`);
      (sheet as HTMLElement | undefined)?.style.setProperty('--zoom', String(this.zoom));
    };
    return html`<div
      class="sheet ${isRanked ? '' : 'dense'}"
      ${ref(size)}
      @click=${choose}
      @keydown=${press}
      @pointerover=${point}
      @pointerout=${point}
      @focusin=${point}
      @focusout=${point}
    >
      <svg
        viewBox="0 0 ${width} ${height}"
        role="group"
        aria-label="Members of ${outline.model}"
        ${ref(this.repayFocus)}
      >
        ${wireMarks(this.picture, this.focus)}
        ${boxes.map((box) =>
          box.index === undefined
            ? edgeMark(box)
            : memberMark(box, activity[box.index], box.index === this.tabStop),
        )}
      </svg>
    </div>`;
  }

  private boxAt({ target }: Event): Box | undefined {
    const index = (target as SVGElement).dataset.index;
    return index === undefined ? undefined : this.picture.boxes.find((box) => box.index === Number(index));
  }

  private readonly repayFocus = (picture?: Element): void => {
    if (!picture || !this.isFocusOwed) return;
    this.isFocusOwed = false;
    queueMicrotask(() => picture.querySelector<SVGElement>('.handle')?.focus());
  };
}
