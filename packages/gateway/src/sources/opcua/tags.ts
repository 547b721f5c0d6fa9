/** Finds the variables to watch: those of the Machinery, PackML and Robotics models, and those that were named. */
import { shown } from '@shoptwin/core/model/wording.js';
import type { ClientSession, DataValue, EUInformation, NodeId, NodeIdLike } from 'node-opcua';
import { browseObjects, childOf, MOST_OBJECTS, propertyOf, type Entry } from './browse.js';
import type { Library } from './library.js';
import { isBad, plainValue } from './values.js';

export interface Tag {
  topic: string;
  nodeId: NodeIdLike;
  /** Milliseconds between samples; 0 for as often as the server can. */
  interval: number;
  /** Null if it is unknown, and undefined if there is nothing to tell. */
  read(value: DataValue): unknown;
}

const [MACHINERY, PACKML, ROBOTICS] = ['Machinery', 'PackML', 'Robotics'].map(
  (model) => `http://opcfoundation.org/UA/${model}/`,
);
/** Objects that only group a machine's parts. */
const GROUPS = new Set(['MachineryBuildingBlocks', 'Monitoring', 'Status']);
/** Degrees or millimetres in each unit, by its UNECE code. */
const UNITS: Record<string, number> = { DD: 1, C81: 180 / Math.PI, MMT: 1, CMT: 10, MTR: 1000, INH: 25.4 };
const AXIS_INTERVAL = 100;

const level = ({ name }: Entry): string => name.replaceAll('/', '_');
const plain = (data: DataValue): unknown => (isBad(data) ? null : plainValue(data.value));

export class TagFinder {
  readonly faults: string[] = [];
  private readonly tags = new Map<string, Tag[]>();
  private readonly stateNames = new Map<string, string | null>();

  constructor(
    private readonly opcua: Library,
    private readonly session: ClientSession,
    private readonly namespaces: string[],
  ) {}

  /** A topic in `nodes` takes the place of one that would have been found. */
  async find(nodes: Record<string, string>): Promise<Tag[]> {
    for (const [topic, id] of Object.entries(nodes)) await this.add(topic, async () => this.named(topic, id));
    if ([MACHINERY, PACKML, ROBOTICS].some((model) => this.namespaces.includes(model))) await this.browse();
    if (this.tags.size === 0)
      this.faults.push('The server has no Machinery, PackML or Robotics objects. Name its "nodes".');
    return [...this.tags.values()].flat();
  }

  /** The first for a topic wins, and so a machine's own state wins over its components'. */
  private async add(topic: string, make: () => Promise<Omit<Tag, 'topic'>[]>): Promise<void> {
    if (!this.tags.has(topic))
      this.tags.set(
        topic,
        (await make()).map((tag) => ({ ...tag, topic })),
      );
  }

  private named(topic: string, id: string): Omit<Tag, 'topic'>[] {
    const [, uri, rest] = /^nsu=(.*?);([isgb]=.*)$/s.exec(id) ?? [];
    const index = this.namespaces.indexOf(uri);
    try {
      const nodeId = this.opcua.resolveNodeId(uri === undefined ? id : `ns=${index};${rest}`);
      if (uri === undefined || index >= 0) return [{ nodeId, interval: 0, read: plain }];
    } catch {
      // Reported below.
    }
    this.faults.push(`${shown(topic)}: ${shown(id)} is not a node id in any of the server's namespaces.`);
    return [];
  }

  private async browse(): Promise<void> {
    const objects = await browseObjects(this.opcua, this.session, this.namespaces);
    if (objects.length === MOST_OBJECTS)
      this.faults.push(`Only the server's first ${MOST_OBJECTS} objects were browsed.`);
    const called = (namespace: string, name: string): Entry[] =>
      objects.filter((entry) => entry.namespace === namespace && entry.name === name);
    const listed = new Set(called(MACHINERY, 'Machines').flatMap(({ children }) => children));
    const machineOf = (part: Entry): Entry => {
      const around: Entry[] = [];
      for (let entry = part.parent; entry; entry = entry.parent) around.push(entry);
      return around.find((entry) => listed.has(entry)) ?? around.find(({ name }) => !GROUPS.has(name))!;
    };

    for (const name of ['ItemState', 'OperationMode'])
      for (const entry of called(MACHINERY, `Machinery${name}`))
        await this.add(`${level(machineOf(entry))}/Machinery/${name}`, () => this.state(entry));
    for (const entry of called(PACKML, 'BaseStateMachine')) {
      const root = `${level(machineOf(entry))}/PackML`;
      await this.add(`${root}/State`, () => this.nestedState(entry));
      for (const name of ['ProdProcessedCount', 'ProdDefectiveCount', 'ProdConsumedCount']) {
        const counts = childOf(entry.parent, 'Admin', name);
        if (counts)
          await this.add(`${root}/${name}`, async () => [
            { nodeId: counts.nodeId, interval: 0, read: firstCount },
          ]);
      }
    }
    for (const axes of called(ROBOTICS, 'Axes')) {
      const [machine, robot] = [machineOf(axes), axes.parent!];
      for (const axis of axes.children) {
        const topic = `${level(machine)}/Axes/${machine === robot ? '' : `${level(robot)}.`}${level(axis)}`;
        await this.add(topic, () => this.position(topic, axis));
      }
    }
  }

  /** A state's text may be in any language, so its node's name is used where the server gives its id. */
  private async state(stateMachine: Entry | undefined): Promise<Omit<Tag, 'topic'>[]> {
    const current = childOf(stateMachine, 'CurrentState');
    if (!current) return [];
    const id = await propertyOf(this.opcua, this.session, current.nodeId, 'Id');
    const hasId = id?.value instanceof this.opcua.NodeId && !id.value.isEmpty();
    const read = async (data: DataValue): Promise<unknown> => {
      if (isBad(data)) return data.statusCode.name === 'BadStateNotActive' ? undefined : null;
      if (hasId) return this.nameOf(data.value.value);
      const text = plain(data);
      return typeof text === 'string' ? text.replaceAll(' ', '') || null : null;
    };
    return [{ nodeId: hasId ? id.nodeId : current.nodeId, interval: 0, read }];
  }

  private async nameOf(nodeId: NodeId | null): Promise<string | null> {
    const key = String(nodeId);
    if (nodeId && !this.stateNames.has(key)) {
      const { value } = await this.session.read({ nodeId, attributeId: this.opcua.AttributeIds.BrowseName });
      this.stateNames.set(key, value.value?.name ?? null);
    }
    return this.stateNames.get(key) ?? null;
  }

  /** PackML nests three state machines: the second within Cleared, and the third within Running. */
  private async nestedState(base: Entry): Promise<Omit<Tag, 'topic'>[]> {
    const nest = [base, childOf(base, 'MachineState'), childOf(base, 'MachineState', 'ExecuteState')];
    const levels = (await Promise.all(nest.map((entry) => this.state(entry)))).flat();
    const states: unknown[] = levels.map(() => undefined);
    let told: unknown;
    return levels.map((tag, depth) => ({
      ...tag,
      async read(data) {
        states[depth] = await tag.read(data);
        const innermost = states.find((state) => state !== 'Cleared' && state !== 'Running');
        return innermost === undefined || innermost === told ? undefined : (told = innermost);
      },
    }));
  }

  private async position(topic: string, axis: Entry): Promise<Omit<Tag, 'topic'>[]> {
    const actual = childOf(axis, 'ParameterSet', 'ActualPosition');
    if (!actual) return [];
    const unit = (await propertyOf(this.opcua, this.session, actual.nodeId, 'EngineeringUnits'))?.value;
    const code = codeOf((unit as EUInformation | null)?.unitId ?? 0);
    const scale = UNITS[code];
    if (!scale)
      this.faults.push(`${shown(topic)}: its unit is not known, so its values are left as they are.`);
    const read = (data: DataValue): unknown => {
      const value = plain(data);
      return typeof value === 'number' && scale ? value * scale : value;
    };
    return [{ nodeId: actual.nodeId, interval: AXIS_INTERVAL, read }];
  }
}

/** A unit's id is the characters of its code, a byte each. */
function codeOf(unitId: number): string {
  return String.fromCharCode(...[16, 8, 0].map((shift) => (unitId >> shift) & 0xff).filter(Boolean));
}

/** The first in PackML's list is the main product's. Its `Count` is reset by operators, and its `AccCount` is not. */
function firstCount(data: DataValue): unknown {
  return (plain(data) as { accCount?: number }[] | null)?.[0]?.accCount ?? null;
}
