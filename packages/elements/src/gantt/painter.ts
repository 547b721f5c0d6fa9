import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { spanOf, type Span } from '@shoptwin/core/model/spans.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { Selection } from '../shared/events.js';
import { percent, type Formats } from '../shared/formats.js';
import { toneOfChance } from '../shared/risk.js';
import { ticksOf } from './axis.js';
import { certaintyOf, type Bar } from './bars.js';
import { SERIES, type Palette } from './palette.js';
import type { Row } from './rows.js';
import type { Viewport } from './viewport.js';

/** Beyond this, shifts are too thin to show. */
const LONGEST_WITH_SHIFTS = 100 * MILLISECONDS.d;

export interface Picture {
  model: Model;
  now: number;
  rows: Row[];
  formats: Formats;
  selected: Selection | undefined;
}

/** A bar that is pointed at. */
export interface Focus {
  row: number;
  bar: Bar;
}

/** Draws one frame: the rows and the time that are in view, and nothing else. */
export class Painter {
  private readonly series: Map<string, number>;
  private readonly closed = new Map<string | undefined, Span[]>();

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly view: Viewport,
    private readonly palette: Palette,
    private readonly picture: Picture,
  ) {
    this.series = seriesOf(picture.model);
  }

  paint(focus: Focus | undefined): void {
    const { view, picture, palette } = this;
    const first = Math.max(0, view.rowAt(view.top));
    const rows = picture.rows.slice(first, view.rowAt(view.height) + 1);
    const ticks = ticksOf(
      view.from,
      view.to,
      view.instantAt(view.left + 4 * view.em) - view.from,
      picture.formats.clock,
    );
    this.pen.textBaseline = 'middle';
    this.fill(palette.surface, 1, 0, 0, view.width, view.height);
    for (const tick of ticks.times)
      this.fill(palette.border, 0.45, Math.round(view.x(tick)), 0, 1, view.height);
    for (const tick of ticks.days) this.fill(palette.border, 1, Math.round(view.x(tick)), 0, 1, view.height);
    rows.forEach((row, r) => this.paintRow(row, first + r, focus));
    if (focus) this.paintFocus(focus);
    this.fill(palette.surface, 1, 0, 0, view.left, view.height);
    rows.forEach((row, r) => this.paintLabel(row, first + r));
    this.paintAxis(ticks);
  }

  private paintRow(row: Row, r: number, focus: Focus | undefined): void {
    const { view, palette, picture } = this;
    const y = view.y(r);
    const picked = focus?.bar.job ?? picture.selected?.job;
    this.fill(palette.border, 0.6, 0, y + view.rowHeight - 1, view.width, 1);
    if (row.finish) this.band(row.finish, y + 2, view.rowHeight - 5, this.colourOf(row.note!), 0.16);
    // Bars that are thinner than a pixel are drawn once for each pixel and lane.
    const drawn: number[] = [];
    for (const bar of row.bars) {
      if (bar.from > view.to) break;
      if (bar.to < view.from) continue;
      const box = view.boxOf(bar, r);
      if (box[0] + box[2] < drawn[bar.lane] + 1 && box[2] <= 1 && bar.job !== picked) continue;
      drawn[bar.lane] = box[0] + box[2];
      this.paintBar(
        bar,
        box,
        row.job === undefined ? bar.job : (bar.machine ?? bar.step),
        bar.job === picked && row.job === undefined,
      );
    }

    // Stops lie over the bars, as they pause them.
    const { model } = picture;
    const calendar =
      row.job === undefined ? row.machine?.calendar : (model.targets?.calendar ?? model.calendars[0]?.id);
    for (const span of this.closedTimes(calendar)) {
      if (row.machine?.atShiftEnd === 'pause') this.band(span, y, view.rowHeight - 1, palette.surface, 0.72);
      this.band(span, y, view.rowHeight, palette.muted, 0.1);
    }
    for (const stop of row.machine?.stops ?? [])
      this.paintStop(spanOf(stop), y, palette.muted, stop.name ?? 'Planned stop');
    for (const failure of row.failures ?? []) this.paintStop(failure, y, palette.bad, 'Down');
    if (row.due !== undefined) this.paintDue(view.x(row.due), y + view.rowHeight / 2);
  }

  private paintBar(bar: Bar, box: [number, number, number, number], label: string, picked: boolean): void {
    const { pen, palette, view } = this;
    const colour = bar.kind === 'setup' ? palette.muted : this.colourOf(bar.product);
    const [x, y, width, height] = box;
    const expected = bar.kind === 'expected';
    this.fill(colour, expected ? 0.1 + 0.4 * certaintyOf(bar) : 1, ...box);
    if (picked) this.outline(palette.text, 1, 1.5, box);
    else if (expected && width > 3 && height > 3) this.outline(colour, 0.3 + 0.7 * certaintyOf(bar), 1, box);

    const room = Math.min(x + width, view.width) - Math.max(x, view.left) - 0.6 * view.em;
    if (room < 1.4 * view.em || height < 0.75 * view.em || bar.kind === 'setup') return;
    this.setFont(0.8, 550);
    if (pen.measureText(label).width <= room)
      this.write(
        label,
        Math.max(x, view.left) + 0.3 * view.em,
        y + height / 2 + 0.5,
        expected ? palette.text : palette.surface,
      );
  }

  private paintStop(span: Span, y: number, colour: string, label: string): void {
    const { view, palette } = this;
    if (span[1] < view.from || span[0] > view.to) return;
    this.band(span, y + 1, view.rowHeight - 3, palette.surface, 0.85);
    this.band(span, y + 1, view.rowHeight - 3, colour, 0.22);
    this.band(span, y + view.rowHeight - 4, 2, colour, 1);
    const x = Math.max(view.x(span[0]), view.left) + 0.3 * view.em;
    this.setFont(0.8, 550);
    this.write(this.fitted(label, view.x(span[1]) - x), x, y + view.rowHeight / 2, colour);
  }

  private paintDue(x: number, y: number): void {
    const { pen } = this;
    const radius = 0.38 * this.view.em;
    pen.globalAlpha = 1;
    pen.fillStyle = this.palette.text;
    pen.fill(
      new Path2D(`M${x - radius} ${y}l${radius} ${-radius} ${radius} ${radius} ${-radius} ${radius}z`),
    );
  }

  /** Outlines the bar, and shows the whole range in which it may fall. */
  private paintFocus({ row, bar }: Focus): void {
    const { view, palette } = this;
    const box = view.boxOf(bar, row);
    this.outline(palette.text, 1, 2, box);
    if (!bar.outlook) return;
    const range: Span = [bar.outlook.start[0], bar.outlook.end[1]];
    const y = view.y(row) + view.rowHeight - 4;
    this.band(range, y, 2, palette.text, 1);
    for (const end of range) this.fill(palette.text, 1, view.x(end) - 1, y - 5, 2, 7);
  }

  private paintLabel({ label, note = '', onTime, job, machine }: Row, r: number): void {
    const { view, palette, pen, picture } = this;
    const y = view.y(r) + view.rowHeight / 2;
    const { selected } = picture;
    if (job === undefined ? machine && machine.id === selected?.machine : job === selected?.job)
      this.fill(palette.accent, 0.12, 0, view.y(r), view.left, view.rowHeight - 1);
    let end = view.left - 0.5 * view.em;
    if (onTime !== undefined) {
      this.setFont(0.8, 650);
      end -= pen.measureText(percent(onTime)).width;
      this.write(percent(onTime), end, y, palette[toneOfChance(onTime)]);
    }
    this.setFont(0.95, 600);
    const name = this.fitted(label, end - 0.9 * view.em);
    const after = pen.measureText(name).width + view.em;
    this.write(name, 0.6 * view.em, y, palette.text);
    this.setFont(0.8, 400);
    this.write(this.fitted(note, end - after - 0.3 * view.em), after, y + 0.5, palette.muted);
  }

  private paintAxis({ days, times }: ReturnType<typeof ticksOf>): void {
    const { view, palette, pen } = this;
    const { formats, now } = this.picture;
    this.fill(palette.surface, 1, 0, 0, view.width, view.top);
    this.fill(palette.border, 1, 0, view.top - 1, view.width, 1);
    this.fill(palette.border, 1, view.left - 1, 0, 1, view.height);
    this.setFont(0.85, 600);
    days.forEach((day, d) => {
      const x = Math.max(view.x(day), view.left) + 0.4 * view.em;
      const text = formats.dayOf(day);
      if (view.x(day) >= view.left) this.fill(palette.border, 1, Math.round(view.x(day)), 0, 1, view.top);
      if (x + pen.measureText(text).width < view.x(days[d + 1] ?? Infinity))
        this.write(text, x, 0.85 * view.em, palette.text);
    });
    const [nowX, y] = [Math.round(view.x(now)), 2.1 * view.em];
    this.setFont(0.8, 400);
    for (const time of times) {
      const x = view.x(time);
      if (x >= view.left && (x < nowX - 3.2 * view.em || x > nowX + 2.4 * view.em))
        this.write(formats.timeOf(time), x + 0.3 * view.em, y, palette.muted);
    }
    if (nowX < view.left) return;
    this.fill(palette.text, 1, nowX - 0.5, 1.5 * view.em, 1.5, view.height);
    this.setFont(0.8, 700);
    this.write('Now', nowX + 0.35 * view.em, y, palette.text);
  }

  private closedTimes(calendar: string | undefined): Span[] {
    const { view } = this;
    if (calendar === undefined || view.span > LONGEST_WITH_SHIFTS) return [];
    const { calendars } = catalogueOf(this.picture.model).hours;
    if (!this.closed.has(calendar))
      this.closed.set(calendar, calendars.get(calendar)!.closed([view.from, view.to]));
    return this.closed.get(calendar)!;
  }

  private colourOf(product: string): string {
    return this.palette.series[this.series.get(product) ?? 0];
  }

  private band([from, to]: Span, y: number, height: number, colour: string, opacity: number): void {
    const x = this.view.x(from);
    this.fill(colour, opacity, x, y, this.view.x(to) - x, height);
  }

  private fill(colour: string, opacity: number, x: number, y: number, width: number, height: number): void {
    this.pen.globalAlpha = opacity;
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  private outline(
    strokeStyle: string,
    globalAlpha: number,
    lineWidth: number,
    [x, y, width, height]: number[],
  ): void {
    Object.assign(this.pen, { strokeStyle, globalAlpha, lineWidth }).strokeRect(
      x + 0.5,
      y + 0.5,
      width - 1,
      height - 1,
    );
  }

  private setFont(size: number, weight: number): void {
    this.pen.font = `${weight} ${size * this.view.em}px ${this.palette.font}`;
  }

  private write(text: string, x: number, y: number, fillStyle: string): void {
    Object.assign(this.pen, { fillStyle, globalAlpha: 1 }).fillText(text, x, y);
  }

  /** Cut short to fit, or empty if too little of it would. */
  private fitted(text: string, width: number): string {
    const whole = this.pen.measureText(text).width;
    if (whole <= width) return text;
    const letters = Math.floor((text.length * width) / whole) - 2;
    return letters < 3 ? '' : `${text.slice(0, letters)}…`;
  }
}

const series = new WeakMap<Model, Map<string, number>>();

function seriesOf(model: Model): Map<string, number> {
  if (!series.has(model)) series.set(model, new Map(model.products.map(({ id }, p) => [id, p % SERIES])));
  return series.get(model)!;
}
