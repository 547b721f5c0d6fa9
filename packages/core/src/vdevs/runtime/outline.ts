/** One layer of a model as it was built, for a diagram. */
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import type { Layer } from '../language/syntax.js';
import { nameOf } from '../language/types.js';
import type { Block, Group } from './block.js';
import type { Assembly } from './build.js';

export interface OutlinePort {
  name: string;
  direction: 'in' | 'out';
  /** Of a data port. */
  type?: string;
}

export interface OutlineNode {
  path: string;
  model: string;
  /** Where that is declared. */
  file: string;
  offset: number;
  ports: OutlinePort[];
  /** A coupled model has a layer, and a block has states. */
  layer?: Layer;
  states?: { name: string; shows?: string; next: string[] }[];
}

export interface Outline extends OutlineNode {
  members: (OutlineNode & { name: string })[];
  /** An end with no member is one of the layer's own ports. */
  wires: {
    from: { member?: string; port: string };
    to: { member?: string; port: string };
    isData: boolean;
  }[];
}

/** `path` is empty for the root. */
export function groupAt({ root }: Assembly, path: string): Group {
  let group = root;
  for (const name of path ? path.split('.') : []) {
    const member = group.members.get(name);
    group =
      member && 'members' in member ? member : refuse('path', '', `${shown(path)} is not a coupled model.`);
  }
  return group;
}

export function outlineOf(assembly: Assembly, path: string): Outline {
  const { wiring } = assembly;
  const group = groupAt(assembly, path);
  const ends = new Map<number, { member?: string; port: string }>();
  const starts: number[] = [];
  for (const [member, node] of [[undefined, group] as const, ...group.members])
    for (const [port, { index, direction }] of node.model.ports) {
      ends.set(node.firstPort + index, { member, port });
      if ((direction === 'in') === (node === group)) starts.push(node.firstPort + index);
    }
  return {
    ...nodeOf(group),
    members: Array.from(group.members, ([name, node]) => ({ name, ...nodeOf(node) })),
    wires: starts.flatMap((start) =>
      (wiring.onward[start] ?? []).map((end) => ({
        from: ends.get(start)!,
        to: ends.get(end)!,
        isData: wiring.ports[start].type !== undefined,
      })),
    ),
  };
}

function nodeOf({ path, model }: Block | Group): OutlineNode {
  const { text, file, offset } = model.at;
  const ports = Array.from(model.ports, ([name, { direction, type }]) => ({
    name,
    direction,
    type: type && nameOf(type),
  }));
  const node = { path, model: text, file: file.name, offset, ports };
  if (model.kind === 'coupled') return { ...node, layer: model.layer };
  const states = model.states.map(({ at, shows, transitions, failed }) => {
    const next = new Set([...transitions.map(({ target }) => target), failed ?? []].flat());
    return { name: at.text, shows, next: Array.from(next, (state) => state.at.text) };
  });
  return { ...node, states };
}
