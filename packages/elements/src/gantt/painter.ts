import type { Model } from '@shoptwin/core';
import { gaps, spanOf, type Span } from '@shoptwin/core/model/spans.js';
import { greatest } from 'd3-array';
import type { Selection } from '../shared/events.js';
import { percent, type Formats } from '../shared/formats.js';
import { toneOfChance } from '@shoptwin/core/forecast/risk.js';
import { ticksOf } from './axis.js';
import { certaintyOf, type Bar } from './bars.js';
import { SERIES, type Palette } from './palette.js';
import { Pen } from './pen.js';
import { isPicked, type Row } from './rows.js';
import { Stoppages, type Failures } from './stoppages.js';
import type { Box, Viewport } from './viewport.js';

export interface Picture {
  model: Model;
  now: number;
  isLive: boolean;
  rows: Row[];
  failures: Failures;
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
  private readonly stoppages: Stoppages;
  private readonly pen: Pen;

  constructor(
    context: CanvasRenderingContext2D,
    private readonly view: Viewport,
    private readonly palette: Palette,
    private readonly picture: Picture,
  ) {
    this.series = seriesOf(picture.model);
    this.stoppages = new Stoppages(picture.model, picture.failures, [view.from, view.to]);
    this.pen = new Pen(context, palette.font, view.em);
  }

  paint(focus: Focus | undefined): void {
    const { view, picture, palette, pen } = this;
    const first = Math.max(0, view.rowAt(view.top));
    const rows = picture.rows.slice(first, view.rowAt(view.height) + 1);
    const ticks = ticksOf(
      view.from,
      view.to,
      view.instantAt(view.left + 4 * view.em) - view.from,
      picture.formats.clock,
    );
    pen.fill(palette.surface, 1, 0, 0, view.width, view.height);
    for (const tick of ticks.times) pen.fill(palette.border, 0.45, view.x(tick), 0, 1, view.height);
    for (const tick of ticks.days) pen.fill(palette.border, 1, view.x(tick), 0, 1, view.height);
    rows.forEach((row, r) => this.paintRow(row, first + r, focus));
    if (focus) this.paintFocus(focus);
    pen.fill(palette.surface, 1, 0, 0, view.left, view.height);
    rows.forEach((row, r) => this.paintLabel(row, first + r));
    this.paintAxis(ticks);
  }

  private paintRow(row: Row, r: number, focus: Focus | undefined): void {
    const { view, palette, picture, pen } = this;
    const { model, failures, selected } = picture;
    const { job, machine } = row;
    const [y, height] = [view.y(r), view.heightOf(r)];
    const calendar =
      job === undefined ? machine?.calendar : (model.targets?.calendar ?? model.calendars[0]?.id);
    for (const span of this.stoppages.offShift(calendar)) this.band(span, y, height, palette.muted, 0.11);
    pen.fill(palette.border, 0.6, 0, y + height - 1, view.width, 1);

    const picked = job === undefined ? (focus?.bar.job ?? selected?.job) : undefined;
    // Bars that are thinner than a pixel are drawn once for each pixel and lane.
    const drawn: number[] = [];
    for (const bar of row.bars) {
      if (bar.from > view.to) break;
      if (bar.to < view.from) continue;
      const box = view.boxOf(bar, r);
      if (box[0] + box[2] < drawn[bar.lane] + 1 && box[2] <= 1 && bar.job !== picked) continue;
      drawn[bar.lane] = box[0] + box[2];
      this.paintBar(bar, box, job !== undefined);
      if (bar.job === picked) pen.outline(palette.text, 1, 1.5, box);
    }

    for (const stop of machine?.stops ?? [])
      this.paintStop(spanOf(stop), r, palette.muted, stop.name ?? 'Planned stop');
    for (const failure of (machine && failures.get(machine.id)) ?? [])
      this.paintStop(failure, r, palette.bad, 'Down');
    this.paintFinish(row, y + height - 0.42 * view.em);
  }

  /** Where its work is paused, a bar narrows to a line. */
  private paintBar(bar: Bar, box: Box, inJobRow: boolean): void {
    const { pen, palette, view } = this;
    const colour = bar.kind === 'setup' ? palette.muted : this.colourOf(bar.product);
    const [, y, width, height] = box;
    const certainty = certaintyOf(bar);
    const stretches = width > 4 ? this.stoppages.stretchesOf(bar) : undefined;
    const pieces = stretches?.map(([from, to]): Box => [
      view.x(from),
      y,
      Math.max(1, view.x(to) - view.x(from) - 1),
      height,
    ]) ?? [box];
    for (const pause of stretches ? gaps(stretches, [bar.from, bar.to]) : [])
      this.band(pause, y + height / 2 - 1, 2, colour, 0.3 + 0.5 * certainty);
    for (const piece of pieces) {
      pen.fill(colour, bar.outlook ? 0.1 + 0.4 * certainty : 1, ...piece);
      if (bar.outlook && piece[2] > 3 && height > 3) pen.outline(colour, 0.3 + 0.7 * certainty, 1, piece);
    }
    if (bar.kind !== 'setup' && width > 2 * view.em && height >= 0.75 * view.em)
      this.nameBar(bar, pieces, inJobRow);
  }

  /** In the piece that has most room, with as much as fits. */
  private nameBar({ job, step, machine, outlook }: Bar, pieces: Box[], inJobRow: boolean): void {
    const { pen, palette, view } = this;
    const roomIn = ([x, , width]: Box): number =>
      Math.min(x + width, view.width) - Math.max(x, view.left) - 0.5 * view.em;
    const piece = greatest(pieces, roomIn)!;
    const [x, y, , height] = piece;
    const names = inJobRow ? [...(machine === undefined ? [] : [`${step} on ${machine}`]), step] : [job];
    pen.setFont(0.8, 550);
    const name = names.find((name) => pen.widthOf(name) <= roomIn(piece));
    if (name)
      pen.write(
        name,
        Math.max(x, view.left) + 0.3 * view.em,
        y + height / 2 + 0.5,
        outlook ? palette.text : palette.surface,
      );
  }

  private paintStop(span: Span, row: number, colour: string, label: string): void {
    const { view, palette, pen } = this;
    if (span[1] < view.from || span[0] > view.to) return;
    const [y, height] = [view.y(row), view.heightOf(row)];
    this.band(span, y + 1, height - 3, palette.surface, 0.85);
    this.band(span, y + 1, height - 3, colour, 0.22);
    this.band(span, y + height - 4, 2, colour, 1);
    const x = Math.max(view.x(span[0]), view.left) + 0.3 * view.em;
    pen.setFont(0.8, 550);
    pen.write(pen.fitted(label, view.x(span[1]) - x), x, y + height / 2, colour);
  }

  /** As the forecast's list has them: the likely finish as a line, its median as a dot, and the due date as a mark. */
  private paintFinish({ finish, due, onTime }: Row, y: number): void {
    const { view, palette, pen } = this;
    const r = 0.24 * view.em;
    if (finish) {
      const colour = onTime === undefined ? palette.muted : palette[toneOfChance(onTime)];
      this.band(finish.likely, y - r / 2, r, colour, 0.55);
      pen.shape(colour, `M${view.x(finish.median) - r} ${y}a${r} ${r} 0 1 0 0-0.01z`);
    }
    if (due === undefined) return;
    const side = 1.5 * r;
    pen.shape(palette.text, `M${view.x(due) - side} ${y}l${side} ${-side} ${side} ${side} ${-side} ${side}z`);
    pen.fill(palette.text, 1, view.x(due) - 0.5, y - 1.6 * view.em, 1, 1.6 * view.em);
  }

  /** Outlines the bar, and shows the whole range in which it may fall. */
  private paintFocus({ row, bar }: Focus): void {
    const { view, palette, pen } = this;
    const box = view.boxOf(bar, row);
    pen.outline(palette.text, 1, 2, box);
    if (!bar.outlook) return;
    const range: Span = [bar.outlook.start[0], bar.outlook.end[1]];
    const y = box[1] + box[3] + 2;
    this.band(range, y, 2, palette.text, 1);
    for (const end of range) pen.fill(palette.text, 1, view.x(end) - 1, y - 5, 2, 7);
  }

  private paintLabel(row: Row, r: number): void {
    const { label, note = '', onTime } = row;
    const { view, palette, pen, picture } = this;
    const y = view.y(r) + view.heightOf(r) / 2;
    if (isPicked(row, picture.selected))
      pen.fill(palette.accent, 0.12, 0, view.y(r), view.left, view.heightOf(r) - 1);
    let end = view.left - 0.5 * view.em;
    if (onTime !== undefined) {
      pen.setFont(0.8, 650);
      end -= pen.widthOf(percent(onTime));
      pen.write(percent(onTime), end, y, palette[toneOfChance(onTime)]);
    }
    pen.setFont(0.95, 600);
    const name = pen.fitted(label, end - 0.9 * view.em);
    const after = pen.widthOf(name) + view.em;
    pen.write(name, 0.6 * view.em, y, palette.text);
    pen.setFont(0.8, 400);
    pen.write(pen.fitted(note, end - after - 0.3 * view.em), after, y + 0.5, palette.muted);
  }

  private paintAxis({ days, times }: ReturnType<typeof ticksOf>): void {
    const { view, palette, pen } = this;
    const { formats, now, rows } = this.picture;
    pen.fill(palette.surface, 1, 0, 0, view.width, view.top);
    pen.fill(palette.border, 1, 0, view.top - 1, view.width, 1);
    pen.fill(palette.border, 1, view.left - 1, 0, 1, view.height);
    pen.setFont(0.85, 600);
    days.forEach((day, d) => {
      const x = Math.max(view.x(day), view.left) + 0.4 * view.em;
      const room = Math.min(view.x(days[d + 1] ?? Infinity), view.width) - x;
      const weekday = formats.weekdayOf(day);
      const text = [formats.dayOf(day), weekday, weekday.slice(0, 2)].find(
        (text) => pen.widthOf(text) < room,
      );
      if (view.x(day) >= view.left) pen.fill(palette.border, 1, view.x(day), 0, 1, view.top);
      if (text) pen.write(text, x, 0.85 * view.em, palette.text);
    });
    const [nowX, y] = [view.x(now), 2.1 * view.em];
    pen.setFont(0.8, 400);
    if (rows[0]?.onTime !== undefined)
      pen.write('On time', view.left - 0.5 * view.em - pen.widthOf('On time'), y, palette.muted);
    for (const time of times) {
      const x = view.x(time);
      if (
        x >= view.left &&
        x < view.width - 3 * view.em &&
        (x < nowX - 3.2 * view.em || x > nowX + 2.4 * view.em)
      )
        pen.write(formats.timeOf(time), x + 0.3 * view.em, y, palette.muted);
    }
    if (nowX < view.left) return;
    pen.fill(palette.text, 1, nowX - 0.5, 1.5 * view.em, 1.5, view.height);
    pen.setFont(0.8, 700);
    pen.write(this.picture.isLive ? 'Now' : 'Then', nowX + 0.35 * view.em, y, palette.text);
  }

  private colourOf(product: string): string {
    return this.palette.series[this.series.get(product) ?? 0];
  }

  private band([from, to]: Span, y: number, height: number, colour: string, opacity: number): void {
    const x = this.view.x(from);
    this.pen.fill(colour, opacity, x, y, this.view.x(to) - x, height);
  }
}

const series = new WeakMap<Model, Map<string, number>>();

function seriesOf(model: Model): Map<string, number> {
  if (!series.has(model)) series.set(model, new Map(model.products.map(({ id }, p) => [id, p % SERIES])));
  return series.get(model)!;
}
