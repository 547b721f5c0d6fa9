import { least } from 'd3-array';
import { Painter, type Focus, type Picture } from './painter.js';
import { paletteOf } from './palette.js';
import { isPicked } from './rows.js';
import { Viewport } from './viewport.js';

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;
export const ZOOM = 1.6;

export interface ChartHost {
  /** The focus has moved to another bar, or to none. */
  focused(): void;
  picked(focus: Focus | undefined): void;
}

/** The canvas, which stays put while its box scrolls, and what pointers and keys do to it. */
export class Chart {
  readonly view = new Viewport();
  focus: Focus | undefined;
  /** Whether the user has moved through time, so that the chart no longer follows the present. */
  steered = false;
  private picture: Picture | undefined;
  private frame = 0;
  private press: { x: number; dragged: boolean } | undefined;
  private readonly canvas: HTMLCanvasElement;

  /** `box` holds the canvas, and after it a spacer that gives the rows their height. */
  constructor(
    readonly box: HTMLElement,
    private readonly host: ChartHost,
  ) {
    this.canvas = box.querySelector('canvas')!;
    new ResizeObserver(() => this.redraw()).observe(box);
    box.addEventListener('scroll', () => this.redraw());
    box.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    box.addEventListener('keydown', (event) => this.onKey(event));
    box.addEventListener('blur', () => this.setFocus(undefined));
    this.canvas.addEventListener('pointerdown', (event) => this.onPress(event));
    this.canvas.addEventListener('pointermove', (event) => this.onMove(event));
    this.canvas.addEventListener('pointerup', (event) => this.onRelease(event));
    this.canvas.addEventListener('pointercancel', () => (this.press = undefined));
    this.canvas.addEventListener(
      'pointerleave',
      ({ pointerType }) => pointerType === 'mouse' && this.setFocus(undefined),
    );
  }

  show(picture: Picture): void {
    const { focus } = this;
    const label = focus && this.picture?.rows[focus.row].label;
    if (focus && picture.rows !== this.picture?.rows) {
      const row = picture.rows.findIndex((row) => row.label === label);
      const alike = picture.rows[row]?.bars.filter(
        ({ job, step }) => job === focus.bar.job && step === focus.bar.step,
      );
      const bar = least(alike ?? [], ({ from }) => Math.abs(from - focus.bar.from));
      this.setFocus(bar && { row, bar });
    }
    const { selected } = picture;
    const isNewPick = selected !== this.picture?.selected;
    this.picture = picture;
    this.view.lay(picture.rows);
    const row = isNewPick ? picture.rows.findIndex((row) => isPicked(row, selected)) : -1;
    if (row >= 0) this.reveal(row);
    this.redraw();
  }

  /** About the bar in focus or else the present, if that is in view. */
  zoom(factor: number): void {
    const { view } = this;
    const fixed = this.focus?.bar.from ?? this.picture!.now;
    view.zoom(factor, fixed > view.from && fixed < view.to ? view.x(fixed) : undefined);
    this.steer();
  }

  /** Scrolls no further than it must to show the row. */
  private reveal(row: number): void {
    const { view, box } = this;
    view.scrollTop = box.scrollTop;
    box.scrollTop += Math.min(0, view.y(row) - view.top) + Math.max(0, view.y(row + 1) - view.height);
    view.scrollTop = box.scrollTop;
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private steer(): void {
    this.steered = true;
    // The tip goes where its bar does.
    if (this.focus) this.host.focused();
    this.redraw();
  }

  private draw(): void {
    const { box, canvas, view, picture } = this;
    this.frame = 0;
    if (!picture || !box.isConnected) return;
    view.em = parseFloat(getComputedStyle(box).fontSize);
    box.style.setProperty('--content', `${view.wholeHeight}px`);
    Object.assign(view, { width: box.clientWidth, height: box.clientHeight, scrollTop: box.scrollTop });
    box.style.setProperty('--view', `${view.height}px`);
    const [width, height] = [view.width, view.height].map((length) => Math.round(length * devicePixelRatio));
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext('2d')!;
    pen.setTransform(width / view.width, 0, 0, height / view.height, 0, 0);
    new Painter(pen, view, paletteOf(box), picture).paint(this.focus);
  }

  private setFocus(focus: Focus | undefined): void {
    if (focus?.bar === this.focus?.bar) return;
    this.focus = focus;
    this.host.focused();
    this.redraw();
  }

  private barAt({ offsetX: x, offsetY: y }: MouseEvent): Focus | undefined {
    const { view } = this;
    const row = view.rowAt(y);
    if (x < view.left || y < view.top) return undefined;
    const distance = (bar: Focus['bar']): number => {
      const [left, top, width, height] = view.boxOf(bar, row);
      return Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
    };
    const bar = least(this.picture?.rows[row]?.bars ?? [], distance);
    return bar && distance(bar) <= SLOP ? { row, bar } : undefined;
  }

  private onPress(event: PointerEvent): void {
    this.press = { x: event.offsetX, dragged: false };
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
  }

  private onMove(event: PointerEvent): void {
    const { press } = this;
    if (!press) return this.setFocus(this.barAt(event));
    if (!(press.dragged ||= Math.abs(event.offsetX - press.x) > SLOP)) return;
    this.view.pan(press.x - event.offsetX);
    press.x = event.offsetX;
    this.setFocus(undefined);
    this.steer();
  }

  private onRelease(event: PointerEvent): void {
    if (this.press?.dragged === false) {
      this.setFocus(this.barAt(event));
      this.host.picked(this.focus);
    }
    this.press = undefined;
  }

  /** A plain turn of the wheel is left to scroll the rows. A pinch on a touchpad comes with Ctrl. */
  private onWheel(event: WheelEvent): void {
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
    if (ctrlKey || metaKey) this.view.zoom(ZOOM ** (-deltaY / 150), event.offsetX);
    else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) this.view.pan(deltaX || deltaY);
    else return;
    event.preventDefault();
    this.steer();
  }

  private onKey(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.step(0, -1),
      ArrowRight: () => this.step(0, 1),
      ArrowUp: () => this.step(-1, 0),
      ArrowDown: () => this.step(1, 0),
      '+': () => this.zoom(ZOOM),
      '=': () => this.zoom(ZOOM),
      '-': () => this.zoom(1 / ZOOM),
      Enter: () => this.host.picked(this.focus),
      Escape: () => this.setFocus(undefined),
    };
    if (!Object.hasOwn(actions, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  }

  /** Moves the focus by rows or by bars, and brings it into view. With no focus it starts nearest to now. */
  private step(byRows: number, byBars: number): void {
    const { view, focus } = this;
    const { rows, now } = this.picture!;
    let row = focus ? focus.row + byRows : Math.max(0, view.rowAt(view.top));
    while (rows[row]?.bars.length === 0) row += byRows || 1;
    const bars = rows[row]?.bars ?? [];
    const near = focus?.bar.from ?? now;
    const bar =
      focus && byBars
        ? bars[bars.indexOf(focus.bar) + byBars]
        : least(bars, ({ from }) => Math.abs(from - near));
    if (!bar) return;
    this.reveal(row);
    this.setFocus({ row, bar });
    if (bar.to > view.from && bar.from < view.to) return;
    view.from = bar.from - view.span / 3;
    this.steer();
  }
}
