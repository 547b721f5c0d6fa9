import type { Figure } from '../draw/figure.js';
import { within, type Spot } from '../draw/spot.js';
import { areaAt, type Area } from './area.js';
import type { Stop } from './ways.js';

const GAP = 0.25;
const MOST_PALLETS = 1000;

/** Pallets for the jobs that are at no machine. A job keeps its place for as long as it stays. */
export class Yard implements Stop {
  readonly door: Spot;
  readonly label: Spot;
  /** The jobs in it, whether or not they have a place. */
  count = 0;
  private readonly pallets: Spot[] = [];
  private readonly places: Spot[];
  private taken = new Map<string, number>();
  private highest = 0;

  constructor(
    readonly name: string,
    readonly area: Area,
    private readonly pallet: Figure,
    readonly direct = false,
  ) {
    this.door = areaAt(area, { x: 1 - area.width / 2, y: 0, z: area.depth / 2 + 1 }, 0, 0);
    this.label = within(area, { x: direct ? 0 : 1 - area.width / 2, y: 1, z: 0 });
    const [across, along] = [pallet.size.x + GAP, pallet.size.z + GAP];
    const rows = Math.max(1, Math.floor(area.depth / along));
    const count = Math.min(MOST_PALLETS, rows * Math.max(1, Math.floor(area.width / across)));
    for (let i = 0; i < count; i++) {
      const x = (Math.floor(i / rows) + 0.5) * across - area.width / 2 + GAP / 2;
      this.pallets.push(within(area, { x, y: 0, z: ((rows - 1) / 2 - (i % rows)) * along }));
    }
    this.places = this.pallets.flatMap((spot) => pallet.places(2).map((place) => within(spot, place)));
  }

  /** The place of each of these jobs, which are all that it now holds; undefined where it is full. */
  hold(jobs: readonly string[]): (Spot | undefined)[] {
    const staying = jobs.flatMap((id) => (this.taken.has(id) ? [[id, this.taken.get(id)!] as const] : []));
    const taken = (this.taken = new Map(staying));
    const used = new Set(taken.values());
    let free = 0;
    [this.count, this.highest] = [jobs.length, 0];
    return jobs.map((id) => {
      while (used.has(free)) free++;
      if (!taken.has(id) && free < this.places.length) taken.set(id, free++);
      this.highest = Math.max(this.highest, taken.get(id) ?? 0);
      return this.places[taken.get(id) ?? -1];
    });
  }

  /** The pallets that are in use, and a spare. */
  draw(): void {
    const used = Math.floor((this.highest * this.pallets.length) / this.places.length) + 2;
    for (const spot of this.pallets.slice(0, used)) this.pallet.draw(spot);
  }
}
