/** A VDEVS model as the twin sees it: machines, and one route that leads from any of them to any other. */
import { group } from 'd3-array';
import { LIMITS } from '../../model/limits.js';
import type { ModelInput } from '../../model/schema.js';
import type { State } from '../language/program.js';
import type { Block } from '../runtime/block.js';
import type { Body } from '../runtime/body.js';
import type { Engine } from '../runtime/engine.js';

/** The step of a job that is at no machine. No state can have this name. */
export const BETWEEN = 'between machines';
export const [PART, TASK] = ['Part', 'Task'];

/** A unit, or a block outside any unit that has states to show. */
export interface Station {
  id: string;
  body: Body | undefined;
  /** Those of its blocks that show a state. */
  blocks: Block[];
}

export function stationsOf({ assembly, world }: Engine): Station[] {
  const isUnit = (body: Body | undefined): body is Body => body?.owner.model.layer === 'unit';
  const showing = assembly.blocks.filter(({ model }) => model.states.some(({ shows }) => shows));
  const owners = group(showing, (block) => (isUnit(block.body) ? block.body : block));
  for (const body of world.bodies.values()) if (isUnit(body) && !owners.has(body)) owners.set(body, []);
  return Array.from(owners, ([owner, blocks], s) => ({
    id: owner.path.length <= LIMITS.idLength ? owner.path : `${s}…${owner.path.slice(20 - LIMITS.idLength)}`,
    body: 'geometry' in owner ? owner : undefined,
    blocks,
  }));
}

export function stepOf({ at }: State): string {
  return at.text.slice(0, LIMITS.idLength);
}

/** `usual` gives the mean time of a block's state. Each state's name is a step that any job may skip. */
export function twinModelOf(
  engine: Engine,
  stations: readonly Station[],
  usual: (block: Block, state: State) => number,
): ModelInput {
  const { root } = engine.assembly;
  const machines = stations.map(({ id, body, blocks }) => {
    const { x, y, rz } = body?.owner.model.geometry
      ? engine.world.poseAt(body, engine.time)
      : ({} as Record<string, undefined>);
    return {
      id,
      name: (body?.owner ?? blocks[0]).model.at.text,
      kind: body?.geometry.model || undefined,
      position: x === undefined ? undefined : { x, y: y!, angle: rz },
      servers: Math.max(1, blocks.length),
    };
  });
  if (machines.length === 0)
    machines.push({ id: root.model.at.text, name: '', kind: undefined, position: undefined, servers: 1 });
  const works = stations.flatMap(({ id, blocks }) =>
    blocks.flatMap((block) =>
      block.model.states.flatMap((state) =>
        state.shows === 'busy' ? { id, step: stepOf(state), time: usual(block, state) } : [],
      ),
    ),
  );
  const steps = Array.from(
    group(works, ({ step }) => step),
    ([id, own]) => ({ id, on: Object.fromEntries(own.map(({ id, time }) => [id, time])) }),
  );
  const route = [{ id: BETWEEN, on: { [machines[0].id]: 0 } }, ...steps].map((step) => ({
    ...step,
    chance: 0.5,
  }));
  return {
    name: root.model.at.text,
    timeUnit: 's',
    machines,
    products: [PART, TASK].map((id) => ({ id, route })),
  };
}
