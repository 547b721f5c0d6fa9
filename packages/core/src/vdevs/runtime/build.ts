/** Makes the blocks, bodies and wires of a checked model, from its root down. */
import { count, shown } from '../../model/wording.js';
import { mix, purposeOf } from '../../random/stream.js';
import { bindArguments } from '../language/calls.js';
import { Flaw, type Diagnostics, type Spot } from '../language/diagnostics.js';
import type { Atomic, Coupled, End, Frame, MemberCode, Model, Part } from '../language/program.js';
import { blankOf, type Value } from '../language/types.js';
import { VDEVS_LIMITS } from '../limits.js';
import { Block, type Group, type Placing } from './block.js';
import { checkFit, makeBody, placeBodies, wholeNumber } from './fit-out.js';
import { BoundRule } from './rules.js';
import { Wiring, type Routes } from './wiring.js';
import { World } from './world.js';

/** All that a run needs. The couplings are flat: routes lead from a block's output straight to blocks' inputs. */
export interface Assembly {
  readonly root: Group;
  readonly blocks: readonly Block[];
  readonly rules: readonly BoundRule[];
  readonly world: World;
  readonly wiring: Wiring;
  readonly routes: Routes;
}

/** Its errors go to `diagnostics`, and then it throws them all. */
export function build(model: Coupled, slots: Value[], diagnostics: Diagnostics): Assembly {
  const builder = new Builder(diagnostics);
  const { blocks, rules, world, wiring } = builder;
  const root = builder.group(model, {
    path: '',
    parent: undefined,
    purpose: 0,
    slots,
    firstPort: wiring.addPorts(model),
  });
  diagnostics.throwIfAny();
  placeBodies(world, diagnostics);
  const routes = diagnostics.attempt(() => wiring.flatten(blocks, model.at));
  diagnostics.throwIfAny();
  return { root, blocks, rules, world, wiring, routes: routes! };
}

/** A wire, with the keys of its members as the loops around it had them. */
interface Pending {
  part: Extract<Part, { kind: 'wire' }>;
  keys: (string | undefined)[];
  primed: number;
}

class Builder {
  readonly blocks: Block[] = [];
  readonly rules: BoundRule[] = [];
  readonly world = new World();
  readonly wiring = new Wiring();
  /** Members that could not be made. Their wires cause no further error. */
  private readonly broken = new Set<string>();
  private readonly used = { blocks: 0, pathCharacters: 0, wiring: 0, depth: 0 };

  constructor(private readonly diagnostics: Diagnostics) {}

  group(model: Coupled, placing: Placing): Group {
    const { path, parent } = placing;
    const group: Group = { ...placing, model, body: parent?.body, members: new Map() };
    if (model.geometry ?? model.physics)
      this.diagnostics.attempt(() => this.world.bodies.set(path, (group.body = makeBody(group))));
    const wires: Pending[] = [];
    this.parts(model.parts, group, wires);
    for (const wire of wires) this.diagnostics.attempt(() => this.wire(wire, group));
    this.diagnostics.attempt(() => this.finish(group));
    return group;
  }

  private parts(parts: readonly Part[], group: Group, wires: Pending[]): void {
    for (const part of parts) this.diagnostics.attempt(() => this.part(part, group, wires));
  }

  private part(part: Part, group: Group, wires: Pending[]): void {
    if (part.kind === 'member') return this.member(part, group);
    if (part.kind === 'if') return this.parts(part.condition(group) ? part.yes : part.no, group, wires);
    if (part.kind === 'wire') {
      this.use('wiring', 1, part.to.port.at);
      const keys = [part.from, part.to].map((end) => end?.member && keyOf(end.member, group));
      return void wires.push({
        part,
        keys,
        primed: part.primed ? wholeNumber(part.primed(group), part.to.port.at, 'primed', 0) : 0,
      });
    }
    const [first, last] = [part.from, part.to].map((end) => wholeNumber(end(group), part.at, 'a counter'));
    this.use('wiring', Math.max(0, last - first + 1), part.at);
    for (let counter = first; counter <= last; counter++) {
      group.slots[part.slot] = counter;
      this.parts(part.parts, group, wires);
    }
  }

  private member({ member, model, args }: Extract<Part, { kind: 'member' }>, parent: Group): void {
    const { at } = member;
    const key = keyOf(member, parent);
    if (parent.members.has(key))
      throw new Flaw(at, `${shown(key)} is declared twice. Give each an index of its own.`);
    const [path, purpose] = [
      parent.path ? `${parent.path}.${key}` : key,
      mix(parent.purpose, purposeOf(key)),
    ];
    this.use('blocks', 1, at);
    this.use('pathCharacters', path.length, at);
    this.use('wiring', model.ports.size, at);
    const slots = bindArguments(model.parameters, args, parent);
    const placing = { path, parent, purpose, slots, firstPort: this.wiring.addPorts(model) };
    this.use('depth', 1, at);
    const make = (): Block | Group =>
      model.kind === 'atomic' ? this.block(model, placing, at) : this.group(model, placing);
    const node = this.diagnostics.attempt(make);
    this.used.depth--;
    if (node) parent.members.set(key, node);
    else this.broken.add(at.text);
  }

  private block(model: Atomic, placing: Placing, at: Spot): Block {
    const block = new Block(model, this.blocks.length, placing);
    const { slots, firstPort } = block;
    checkFit(block, at);
    for (const { slot, value, type, isPaired, index, limit, at } of model.ports.values()) {
      if (slot >= 0) slots[slot] = value?.(block) ?? blankOf(type!);
      if (slot >= 0 && isPaired)
        this.wiring.limits[firstPort + index] = limit
          ? wholeNumber(limit(block), at, 'a limit', 1)
          : VDEVS_LIMITS.queue;
    }
    for (const { slot, value } of model.variables.values()) slots[slot] = value(block);
    this.finish(block);
    this.blocks.push(block);
    block.body?.blocks.push(block);
    return block;
  }

  private finish(node: Block | Group): void {
    const model: Model = node.model;
    for (const { primed, index, at } of model.ports.values())
      if (primed) this.wiring.prime(node.firstPort + index, wholeNumber(primed(node), at, 'primed', 0));
    for (const rule of model.rules) {
      const reach = (path: readonly MemberCode[]): Block | Group =>
        path.reduce<Block | Group>(
          (group, step) => memberOf(group as Group, keyOf(step, node), step.at),
          node,
        );
      this.rules.push(
        new BoundRule(
          rule,
          node,
          rule.reads.map(({ path }) => reach(path)),
        ),
      );
    }
  }

  private wire({ part, keys, primed }: Pending, group: Group): void {
    const ends = [part.from, part.to];
    if (ends.some((end) => end?.member && this.broken.has(end.member.at.text))) return;
    const portOf = ({ member, port }: End, key: string | undefined): number =>
      (member ? memberOf(group, key!, member.at) : group).firstPort + port.index;
    const to = portOf(part.to, keys[1]);
    if (part.from) this.wiring.connect(portOf(part.from, keys[0]), to);
    if (primed > 0) this.wiring.prime(to, primed);
  }

  /** Past a limit it gives up at once. */
  private use(limit: keyof Builder['used'], amount: number, at: Spot): void {
    if ((this.used[limit] += amount) <= VDEVS_LIMITS[limit]) return;
    const what = {
      blocks: 'members',
      pathCharacters: 'characters of paths',
      wiring: 'ports, wires and passes of "for"',
      depth: 'layers. If it holds itself, end that with an "if"',
    }[limit];
    this.diagnostics.add(at, `the model is past the limit of ${count(VDEVS_LIMITS[limit])} ${what}.`);
    this.diagnostics.throwIfAny();
  }
}

function keyOf({ at, index }: MemberCode, frame: Frame): string {
  return index ? `${at.text}[${wholeNumber(index(frame), at, 'an index')}]` : at.text;
}

function memberOf({ members, path, model }: Group, key: string, at: Spot): Block | Group {
  const member = members.get(key);
  if (member) return member;
  throw new Flaw(
    at,
    `${shown(path || model.at.text)} has no member ${shown(key)}. Check the "for" or "if" that declares it.`,
  );
}
