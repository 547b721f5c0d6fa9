/** Carries events and data along the routes, and notes which blocks have something new to consider. */
import { count, shown } from '../../model/wording.js';
import { Flaw } from '../language/diagnostics.js';
import type { Port } from '../language/program.js';
import { conforms, nameOf, type Value } from '../language/types.js';
import type { Block } from './block.js';
import type { Assembly } from './build.js';
import type { Observer } from './observer.js';

export class Post {
  /** By port: an event input's tokens, or the length of a queue. */
  readonly counts: Float64Array;
  /** A bit for each block that is awake, and a bit for each word of those that is not zero. So they come in order. */
  readonly awake: Int32Array;
  readonly awakeWords: Int32Array;
  isAnyAwake = false;
  observer: Observer | undefined = undefined;

  private readonly blocks: readonly Block[];
  private readonly ports: readonly Port[];
  private readonly first: Int32Array;
  private readonly toPort: Int32Array;
  private readonly toBlock: Int32Array;
  private readonly isChecked: Uint8Array;
  /** For unpaired inputs. Actions can read those, so they change only once every completion is committed. */
  private readonly held: { block: Block; slot: number; value: Value }[] = [];

  constructor({ blocks, wiring, routes }: Assembly) {
    this.blocks = blocks;
    this.ports = wiring.ports;
    ({ first: this.first, port: this.toPort, block: this.toBlock, isChecked: this.isChecked } = routes);
    this.counts = routes.primed.slice();
    this.awake = new Int32Array((blocks.length + 31) >> 5);
    this.awakeWords = new Int32Array((this.awake.length + 31) >> 5);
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
    const { first, toPort, toBlock } = this;
    for (let route = first[output], end = first[output + 1]; route < end; route++) {
      const block = this.blocks[toBlock[route]];
      const port = this.ports[toPort[route]];
      if (this.isChecked[route] === 1 && !conforms(value, port.type!))
        throw new Flaw(
          port.at,
          `it sent ${shown(value)} to ${nameOfPort(block, port)}, which takes ${nameOf(port.type!)}.`,
        );
      if (port.isPaired) {
        const queue = block.queues[port.index];
        if (++this.counts[toPort[route]] > queue.limit) throw overflow(block, port);
        queue.add(value);
        this.observer?.queued(sender, block, port, value);
      } else {
        this.held.push({ block, slot: port.slot, value });
      }
      this.wake(toBlock[route]);
    }
  }

  deliverHeld(): void {
    if (this.held.length === 0) return;
    for (const { block, slot, value } of this.held) block.slots[slot] = value;
    this.held.length = 0;
  }
}

export function nameOfPort({ path }: Block, { at }: Port): string {
  return JSON.stringify(`${path}.${at.text}`);
}

function overflow(block: Block, port: Port): Flaw {
  const limit = count(block.queues[port.index].limit);
  const mend = 'It is filled faster than it is emptied. Check that its event is wired, or raise its "limit".';
  return new Flaw(port.at, `the queue ${nameOfPort(block, port)} is past its limit of ${limit}. ${mend}`);
}
