/** Carries events and data along the routes, and notes which blocks have something new to consider. */
import { count, shown } from '../../model/wording.js';
import { Flaw } from '../language/diagnostics.js';
import type { Port } from '../language/program.js';
import { conforms, nameOf, type Value } from '../language/types.js';
import type { Block } from './block.js';
import type { Assembly } from './build.js';
import type { Observer } from './observer.js';
import { Queues } from './queues.js';

export class Post {
  /** By port: an event input's tokens, or the length of a queue. */
  readonly counts: Float64Array;
  readonly queues: Queues;
  /** A bit for each block that is awake, and a bit for each word of those that is not zero. So they come in order. */
  readonly awake: Int32Array;
  readonly awakeWords: Int32Array;
  isAnyAwake = false;
  observer: Observer | undefined = undefined;

  private readonly blocks: readonly Block[];
  private readonly ports: readonly Port[];
  private readonly limits: Float64Array;
  private readonly first: Int32Array;
  private readonly toPort: Int32Array;
  private readonly toBlock: Int32Array;
  private readonly isChecked: Uint8Array;
  private wired: Set<number> | undefined = undefined;
  /** For unpaired inputs. Actions can read those, so they change only once every completion is committed. */
  private readonly held: { block: Block; slot: number; value: Value }[] = [];

  constructor({ blocks, wiring, routes }: Assembly) {
    this.blocks = blocks;
    this.ports = wiring.ports;
    ({ first: this.first, port: this.toPort, block: this.toBlock, isChecked: this.isChecked } = routes);
    this.limits = Float64Array.from(wiring.limits);
    this.queues = new Queues(wiring.ports.length);
    this.counts = routes.primed.slice();
    this.awake = new Int32Array((blocks.length + 31) >> 5);
    this.awakeWords = new Int32Array((this.awake.length + 31) >> 5);
  }

  isWired(input: number): boolean {
    return (this.wired ??= new Set(this.toPort)).has(input);
  }

  wake(block: number): void {
    this.awake[block >> 5] |= 1 << block;
    this.awakeWords[block >> 10] |= 1 << (block >> 5);
    this.isAnyAwake = true;
  }

  signal(output: number): void {
    const { first, toPort, toBlock, counts } = this;
    for (let route = first[output], end = first[output + 1]; route < end; route++) {
      counts[toPort[route]]++;
      this.wake(toBlock[route]);
    }
  }

  send(sender: Block, output: number, value: Value): void {
    const { first, toPort, toBlock, counts, limits } = this;
    for (let route = first[output], end = first[output + 1]; route < end; route++) {
      const input = toPort[route];
      if (this.isChecked[route] === 1) this.check(route, value);
      if (limits[input] === 0) {
        this.held.push({ block: this.blocks[toBlock[route]], slot: this.ports[input].slot, value });
      } else {
        if (++counts[input] > limits[input])
          throw overflow(this.blocks[toBlock[route]], this.ports[input], limits[input]);
        this.queues.add(input, value);
        this.observer?.queued(sender, this.blocks[toBlock[route]], this.ports[input], value);
      }
      this.wake(toBlock[route]);
    }
  }

  deliverHeld(): void {
    if (this.held.length === 0) return;
    for (const { block, slot, value } of this.held) block.slots[slot] = value;
    this.held.length = 0;
  }

  private check(route: number, value: Value): void {
    const [block, port] = [this.blocks[this.toBlock[route]], this.ports[this.toPort[route]]];
    if (conforms(value, port.type!)) return;
    throw new Flaw(
      port.at,
      `it sent ${shown(value)} to ${nameOfPort(block, port)}, which takes ${nameOf(port.type!)}.`,
    );
  }
}

export function nameOfPort({ path }: Block, { at }: Port): string {
  return JSON.stringify(`${path}.${at.text}`);
}

function overflow(block: Block, port: Port, limit: number): Flaw {
  const mend = 'It is filled faster than it is emptied. Check that its event is wired, or raise its "limit".';
  return new Flaw(
    port.at,
    `the queue ${nameOfPort(block, port)} is past its limit of ${count(limit)}. ${mend}`,
  );
}
