import { count } from '../../model/wording.js';
import { placeIn } from '../files/cells.js';
import type { Table } from '../files/sheet.js';

/** What was assumed or left out while a log was read. */
export class Notes {
  private readonly said = new Set<string>();
  private readonly tallies = new Map<string, { rows: number; first: number }>();

  constructor(private readonly table: Table) {}

  say(note: string): void {
    this.said.add(note);
  }

  /** Counts one more row of a kind. */
  tally(kind: string, row: number): void {
    const tally = this.tallies.get(kind) ?? { rows: 0, first: row };
    this.tallies.set(kind, { rows: tally.rows + 1, first: Math.min(tally.first, row) });
  }

  list(): string[] {
    const noun = this.table.xml ? 'event' : 'row';
    const counted = [...this.tallies].map(([kind, { rows, first }]) => {
      const place = placeIn(this.table, first);
      return `${kind}: ${rows === 1 ? `1 ${noun} (${place})` : `${count(rows)} ${noun}s (the first at ${place})`}.`;
    });
    return [...this.said, ...counted];
  }
}
