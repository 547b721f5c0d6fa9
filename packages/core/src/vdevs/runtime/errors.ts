/** What stops a run. Each names the time and the blocks. */
import type { InputError } from '../../model/input-error.js';
import { count, shown } from '../../model/wording.js';
import { diagnosticOf, Flaw, refusal, type Spot } from '../language/diagnostics.js';
import type { Block, Group } from './block.js';
import type { Engine } from './engine.js';
import { nameOfPort } from './post.js';

const MOST_NAMED = 8;

function stopped(at: Spot, time: number, message: string): InputError {
  return refusal([diagnosticOf(at, `at ${Number(time.toPrecision(9))} s, ${message}`)]);
}

function some(names: readonly string[]): string {
  return (
    names.slice(0, MOST_NAMED).join(', ') +
    (names.length > MOST_NAMED ? ` and ${count(names.length - MOST_NAMED)} more` : '')
  );
}

export function runError({ at, message }: Flaw, time: number, node: Block | Group): InputError {
  const state = 'state' in node ? `, state ${node.state.at.text}` : '';
  return stopped(at, time, `in ${JSON.stringify(node.path || node.model.at.text)}${state}: ${message}`);
}

export function deviceFailure({ work, state }: Block): never {
  const device = work.call ? `the device ${shown(work.call.device.at.text)}` : 'its device';
  throw new Flaw(state.at, `${device} failed: ${work.failure}. To carry on after that, add "on failed".`);
}

export function loopError({ time, assembly }: Engine, blocks: readonly Block[]): InputError {
  const names = some(blocks.map(({ path }) => JSON.stringify(path)));
  const { at } = blocks[0]?.state ?? assembly.root.model;
  return stopped(
    at,
    time,
    `a loop in zero time goes round through ${names}. Give one of its states a "do" that takes time.`,
  );
}

/** For a run in which nothing more can happen. */
export function requireNoStall({ time, assembly, post }: Engine): void {
  if (post.queues.isEmpty) return;
  const waiting = assembly.blocks.flatMap((block) =>
    [...block.model.ports.values()].flatMap((port) => {
      const items = port.isPaired ? post.counts[block.firstPort + port.index] : 0;
      return items > 0 ? { block, items, port } : [];
    }),
  );
  const names = some(
    waiting.map(
      ({ block, port, items }) =>
        `${count(items)} at ${nameOfPort(block, port)} in state ${block.state.at.text}`,
    ),
  );
  const mend = 'Check that each such event is wired or primed, and that a transition takes it.';
  throw stopped(waiting[0].port.at, time, `the model has stalled with data waiting: ${names}. ${mend}`);
}
