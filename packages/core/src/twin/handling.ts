import type { Catalogue } from '../model/catalogue.js';
import type { JobState, State } from './state.js';

/** Where the robots on rails last worked, and how full the trays are. */
export class Handling {
  private readonly robots: Map<string, { x: number }>;
  private readonly trays: Map<string, { filled: number }>;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    this.robots = new Map(Object.entries(state?.robots ?? {}));
    this.trays = new Map(Object.entries(state?.trays ?? {}));
  }

  /** For a job whose setup has ended. */
  noteServed({ operator, machine }: JobState): void {
    const { operators, machines } = this.catalogue;
    const position = machines.get(machine!)?.position;
    if (position && operators.get(operator!)?.rail) this.robots.set(operator!, { x: position.x });
  }

  noteMade(product: string, pieces: number): void {
    const { products } = this.catalogue;
    const { tray } = products.get(product)!;
    if (tray === undefined) return;
    this.trays.set(tray, {
      filled: ((this.trays.get(tray)?.filled ?? 0) + pieces) % products.get(tray)!.holds!,
    });
  }

  state(): Pick<State, 'robots' | 'trays'> {
    const { robots, trays } = this;
    return {
      ...(robots.size > 0 && { robots: Object.fromEntries(robots) }),
      ...(trays.size > 0 && { trays: Object.fromEntries(trays) }),
    };
  }
}
