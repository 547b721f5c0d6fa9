import { count } from '../../model/wording.js';
import { Flaw, type Spot } from '../language/diagnostics.js';
import type { Model, Port } from '../language/program.js';
import { fit } from '../language/types.js';
import { VDEVS_LIMITS } from '../limits.js';
import type { Block } from './block.js';

export interface Routes {
  /** By port: where its routes begin. Those of the next port end them. */
  readonly first: Int32Array;
  /** By route: the input, its block, and 1 if the type of what comes must be checked. */
  readonly port: Int32Array;
  readonly block: Int32Array;
  readonly isChecked: Uint8Array;
  /** By port: its tokens at the start. */
  readonly primed: Float64Array;
}

/** The ports of all blocks and groups by number, and the wires between them as they are written. */
export class Wiring {
  readonly ports: Port[] = [];
  readonly onward: (number[] | undefined)[] = [];
  /** The most items in each queue; 0 for any other port. */
  readonly limits: number[] = [];
  private readonly primes: [port: number, tokens: number][] = [];

  /** Returns the number of the first. */
  addPorts({ ports }: Model): number {
    for (const port of ports.values()) {
      this.ports.push(port);
      this.onward.push(undefined);
      this.limits.push(0);
    }
    return this.ports.length - ports.size;
  }

  connect(from: number, to: number): void {
    (this.onward[from] ??= []).push(to);
  }

  prime(port: number, tokens: number): void {
    this.primes.push([port, tokens]);
  }

  /** Follows each wire through the ports of groups, until it gets to blocks. */
  flatten(blocks: readonly Block[], at: Spot): Routes {
    const { ports, onward } = this;
    const owners = new Int32Array(ports.length).fill(-1);
    for (const { firstPort, model, index } of blocks)
      owners.fill(index, firstPort, firstPort + model.ports.size);
    let steps = 0;
    const follow = (start: number, found: (input: number) => void): void => {
      const stack = [start, 0];
      while (stack.length > 0) {
        const depth = stack.pop()!;
        const port = stack.pop()!;
        if (depth > ports.length)
          throw new Flaw(ports[port].at, 'wires go round through this port, with no block on the way.');
        if (++steps > VDEVS_LIMITS.wiring)
          throw new Flaw(at, `its wires fan out past the limit of ${count(VDEVS_LIMITS.wiring)}.`);
        if (owners[port] >= 0 && ports[port].direction === 'in') found(port);
        const next = onward[port];
        for (let i = (next?.length ?? 0) - 1; i >= 0; i--) stack.push(next![i], depth + 1);
      }
    };

    const first = new Int32Array(ports.length + 1);
    const [targets, checks]: number[][] = [[], []];
    ports.forEach(({ direction, type }, port) => {
      const add = (input: number): void => {
        targets.push(input);
        checks.push(type && fit(type, ports[input].type!) !== 'yes' ? 1 : 0);
      };
      if (owners[port] >= 0 && direction === 'out') follow(port, add);
      first[port + 1] = targets.length;
    });
    const primed = new Float64Array(ports.length);
    for (const [port, tokens] of this.primes) follow(port, (input) => (primed[input] += tokens));
    const port = Int32Array.from(targets);
    return {
      first,
      port,
      block: port.map((input) => owners[input]),
      isChecked: Uint8Array.from(checks),
      primed,
    };
  }
}
