import type { Figure } from '../draw/figure.js';
import type { Layout } from './layout.js';
import { Yard } from './yard.js';

/** All the places with pallets, and which jobs each is for. */
export class Yards {
  readonly all: Yard[];
  private readonly byHaul = new Map<string, Yard>();
  private readonly byMachine = new Map<number, Yard>();

  /** With `isSeldomNeeded`, those at the back are shown only while they hold something. */
  constructor(
    { yards, stocks }: Layout,
    pallet: Figure,
    private readonly isSeldomNeeded: boolean,
  ) {
    this.all = [new Yard('Not started', yards[0], pallet), new Yard('Off the machines', yards[1], pallet)];
    for (const { name, area, hauls, machine } of stocks) {
      const yard = new Yard(name, area, pallet, true);
      this.all.push(yard);
      for (const haul of hauls) this.byHaul.set(haul, yard);
      if (machine !== undefined) this.byMachine.set(machine, yard);
    }
  }

  get shown(): Yard[] {
    return this.all.filter(({ direct, count }) => direct || count > 0 || !this.isSeldomNeeded);
  }

  /** For jobs that have no other place. */
  atBack(started: boolean): Yard {
    return this.all[+started];
  }

  /** Where jobs wait for an AGV. */
  before(haul: string): Yard {
    return this.byHaul.get(haul)!;
  }

  /** A line's raw stock, by the position of its infeed in the model. */
  forQueueOf(machine: number): Yard | undefined {
    return this.byMachine.get(machine);
  }
}
