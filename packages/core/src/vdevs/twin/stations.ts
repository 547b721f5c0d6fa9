/** A VDEVS model as the twin sees it: machines, and one route that leads from any of them to any other. */
import { group, mean, rollup } from 'd3-array';
import { LIMITS } from '../../model/limits.js';
import type { ModelInput } from '../../model/schema.js';
import type { State } from '../language/program.js';
import type { Block, Group } from '../runtime/block.js';
import type { Body } from '../runtime/body.js';
import type { Engine } from '../runtime/engine.js';
import { BETWEEN, PART, TASK } from './names.js';

/** A unit, or a block outside any unit that has states to show. */
export interface Station {
  id: string;
  /** Its model's. */
  name: string;
  body: Body | undefined;
  blocks: Block[];
  /** How many of its blocks can be busy. */
  servers: number;
}

/** Lets a job go to any step, while a forecast expects none beyond the one that it is at. */
const POSSIBLE = 1e-6;
const CONVEYOR_WORDS = /conveyor|belt|infeed|outfeed/i;

const isUnit = (group: Group | undefined): group is Group => group?.model.layer === 'unit';

/** The unit whose body it has; or else the outermost that holds it, short of the root; or else itself. */
function ownerOf(block: Block): Group | Block {
  if (isUnit(block.body?.owner)) return block.body.owner;
  let owner: Group | Block = block;
  while (isUnit(owner.parent) && owner.parent.parent) owner = owner.parent;
  return owner;
}

export function stationsOf({ assembly, world }: Engine): Station[] {
  const owners = group(assembly.blocks, ownerOf);
  for (const { owner } of world.bodies.values())
    if (isUnit(owner) && !owners.has(owner)) owners.set(owner, []);
  return Array.from(owners).flatMap(([owner, blocks], s) => {
    const body = owner.body?.owner === owner ? owner.body : undefined;
    const shown = blocks.map(({ model }) => model.states.flatMap(({ shows }) => shows ?? []));
    if (!body && shown.flat().length === 0) return [];
    const { path } = body ?? owner;
    return {
      id: path.length <= LIMITS.idLength ? path : `${s}…${path.slice(20 - LIMITS.idLength)}`,
      name: owner.model.at.text,
      body,
      blocks,
      servers: Math.max(1, shown.filter((all) => all.includes('busy')).length),
    };
  });
}

export function stepOf({ at }: State): string {
  return at.text.slice(0, LIMITS.idLength);
}

/** `usual` gives the mean time of a block's state, if it is known. Each state's name is a step that any job may skip. */
export function twinModelOf(
  engine: Engine,
  stations: readonly Station[],
  usual: (block: Block, state: State) => number | undefined,
): ModelInput {
  const name = engine.assembly.root.model.at.text;
  const machines =
    stations.length > 0 ? stations.map((station) => machineOf(station, engine)) : [{ id: name }];
  const works = stations.flatMap(({ id, blocks }) =>
    blocks.flatMap((block) =>
      block.model.states.flatMap((state) =>
        state.shows === 'busy' ? { id, step: stepOf(state), time: usual(block, state) } : [],
      ),
    ),
  );
  const times = rollup(
    works,
    (alike) => mean(alike, ({ time }) => time) ?? 0,
    ({ step }) => step,
    ({ id }) => id,
  );
  const anywhere = new Map(machines.map(({ id }) => [id, 0]));
  const route = [[BETWEEN, anywhere] as const, ...times].map(([id, on]) => ({
    id,
    on: Object.fromEntries(on),
    chance: POSSIBLE,
    branches: [{ to: BETWEEN, chance: POSSIBLE }],
  }));
  // As a tray, a task is neither drawn as a part nor counted as output.
  const products = [
    { id: PART, route },
    { id: TASK, route, holds: 1 },
  ];
  return { name, timeUnit: 's', machines, products };
}

function machineOf(
  { id, name, body, servers }: Station,
  engine: Engine,
): NonNullable<ModelInput['machines']>[number] {
  const pose = body?.owner.model.geometry && engine.world.poseAt(body, engine.time);
  const ownName = id.slice(id.lastIndexOf('.') + 1);
  return {
    id,
    name,
    kind: body?.geometry.model || (CONVEYOR_WORDS.test(`${name} ${ownName}`) ? 'conveyor' : undefined),
    position: pose && { x: pose.x, y: pose.y, angle: pose.rz },
    servers,
  };
}
