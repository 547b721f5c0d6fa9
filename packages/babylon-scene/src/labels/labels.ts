import type { Emphasis, Floor } from '../floor/floor.js';
import type { Selection } from '../shop.js';
import type { Seen, Sight } from '../sight.js';
import { notesOn, URGENT, type Words } from './notes.js';
import { Ruler } from './ruler.js';
import { LABEL, labelStyles } from './styles.js';

const MOST_LABELS = 60;
/** Where a metre takes fewer pixels than this, labels would hide a large shop, and only urgent ones are shown. */
const NEAR_ENOUGH = 7;
/** With fewer than this, a line's machines are closer together than their labels are wide. */
const CLOSE = 26;

interface Label {
  element: HTMLElement;
  text: string;
  picks: Selection | undefined;
  /** Its middle and its foot. */
  x: number;
  y: number;
  width: number;
}

let sheet: CSSStyleSheet | undefined;

/** HTML over the canvas, so that text is sharp and one size at any distance. No two labels overlap. */
export class Labels {
  readonly layer = Object.assign(document.createElement('div'), { className: 'twin-labels' });
  private labels = new Map<string, Label>();
  private readonly pins = new Map<HTMLElement, string>();
  private ruler: Ruler | undefined;

  /** `parent` covers the canvas, and is in a shadow root. */
  constructor(parent: ParentNode & Node) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(labelStyles);
    const { adoptedStyleSheets } = parent.getRootNode() as ShadowRoot;
    if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
    parent.append(this.layer);
  }

  /** Holds content above a machine. Returns what lets it go. */
  pin(machine: string, content: Node): () => void {
    const holder = Object.assign(document.createElement('div'), { part: 'pin', hidden: true });
    holder.append(content);
    this.layer.append(holder);
    this.pins.set(holder, machine);
    return () => {
      this.pins.delete(holder);
      holder.remove();
    };
  }

  /** What the label at a pixel stands for. */
  at(x: number, y: number): Selection | undefined {
    return [...this.labels.values()].find(
      (one) => Math.abs(x - one.x) <= one.width / 2 && y <= one.y && y >= one.y - LABEL.height,
    )?.picks;
  }

  /** With no `emphasis`, only the pins are shown. */
  show(floor: Floor | undefined, sight: Sight, emphasis: Emphasis | undefined): void {
    const inView = (floor && emphasis ? notesOn(floor, emphasis) : []).flatMap((note) => {
      const seen = sight.see(note.point);
      // One that is on show keeps its turn, so that labels do not flicker as the camera moves.
      const rank = note.rank + (this.labels.has(note.key) ? 0.5 : 0);
      return seen ? [{ note, seen, rank }] : [];
    });
    inView.sort((a, b) => b.rank - a.rank || b.seen.scale - a.seen.scale);

    const shown = new Map<string, Label>();
    const placed: Label[] = [];
    const isFree = (x: number, y: number, width: number): boolean =>
      placed.every(
        (one) => Math.abs(one.x - x) >= (one.width + width) / 2 || Math.abs(one.y - y) >= LABEL.height,
      );
    for (const { note, seen } of inView) {
      if (placed.length === MOST_LABELS) break;
      if (inView.length > MOST_LABELS && seen.scale < NEAR_ENOUGH && note.rank < URGENT) continue;
      if (note.quiet && seen.scale < CLOSE) continue;
      const words = note.words();
      const width = widthOf(words, (this.ruler ??= new Ruler(this.layer)));
      const x = sight.keepIn(seen.x, width);
      const y = [0, -1, 1]
        .map((step) => Math.max(LABEL.height, seen.y) + step * LABEL.height)
        .find((foot) => foot >= LABEL.height && isFree(x, foot, width));
      if (y === undefined) continue;
      const label = this.labels.get(note.key) ?? this.create();
      write(label, words);
      if (label.x !== x || label.y !== y) moveTo(label.element, { x, y });
      shown.set(note.key, Object.assign(label, { x, y, width, picks: words.picks }));
      placed.push(label);
    }
    for (const [key, { element }] of this.labels) if (!shown.has(key)) element.remove();
    this.labels = shown;

    for (const [holder, machine] of this.pins) {
      const bay = floor?.bayOf(machine);
      const seen = bay && sight.see(bay.label);
      const label = shown.get(machine);
      holder.hidden = !seen;
      if (seen) moveTo(holder, label ? { x: seen.x, y: label.y - LABEL.height } : seen);
    }
  }

  private create(): Label {
    const element = this.layer.appendChild(document.createElement('div'));
    return { element, text: '', picks: undefined, x: NaN, y: NaN, width: 0 };
  }
}

function widthOf({ name, facts }: Words, ruler: Ruler): number {
  const texts = [name, ...facts.map(([text]) => text)];
  return LABEL.padding + ruler.widthOf(texts.join('')) + LABEL.gap * texts.length;
}

function write(label: Label, { name, facts, status, progress = 0, selected }: Words): void {
  const { element } = label;
  element.style.setProperty('--progress', progress.toFixed(2));
  const text = `${name} ${facts.join()} ${status} ${selected}`;
  if (text === label.text) return;
  label.text = text;
  const piece = (tag: string, textContent = '', className = ''): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent, className });
  element.setAttribute('part', ['label', status, selected && 'selected'].filter(Boolean).join(' '));
  element.replaceChildren(
    ...(status ? [piece('i')] : []),
    piece('b', name),
    ...facts.map((fact) => piece('span', ...fact)),
  );
}

function moveTo(element: HTMLElement, { x, y }: Pick<Seen, 'x' | 'y'>): void {
  element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}
