const MOST_POINTS = 240;

export interface Point<Value> {
  time: number;
  value: Value;
}

/** A value over time, in bounded memory: when it is full, it keeps points half as densely. The latest is always kept. */
export class Trace<Value> {
  points: Point<Value>[] = [];
  /** The least time between two points that stay. */
  private gap = 0;

  add(time: number, value: Value): void {
    const [before, last] = [this.points.at(-2), this.points.at(-1)];
    if (before && last!.time - before.time <= this.gap) this.points.pop();
    this.points.push({ time, value });
    if (this.points.length <= MOST_POINTS) return;
    this.gap = (2 * (time - this.points[0].time)) / MOST_POINTS;
    for (const point of this.points.splice(0)) this.add(point.time, point.value);
  }
}
