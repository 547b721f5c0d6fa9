/** Turns an agent's observations into messages, and remembers what a later one depends on. */
import type { Attributes } from '@shoptwin/core/import/files/xml.js';
import type { Message } from '@shoptwin/core/live/message.js';
import { shown } from '@shoptwin/core/model/wording.js';
import type { AgentDocument, Observation } from './document.js';

interface Device {
  /** The last value of each topic; null if it is unknown. */
  values: Map<string, unknown>;
  /** By data item: the execution of each path, and the level of each of a condition's active codes. */
  executions: Map<string, unknown>;
  conditions: Map<string, Map<string, string>>;
  /** The data items that speak for the whole device. */
  counter?: string;
  program?: string;
}

/** A cycle that is paused has not ended. The first of these that any path has is the device's. */
export const IN_CYCLE = [
  'ACTIVE',
  'WAIT',
  'FEED_HOLD',
  'INTERRUPTED',
  'OPTIONAL_STOP',
  'PROGRAM_OPTIONAL_STOP',
  'PROGRAM_STOPPED',
];

const level = (name: string): string => name.replaceAll('/', '_');

export class Devices {
  private readonly devices = new Map<string, Device>();
  private readonly items: Map<string | undefined, Attributes>;

  constructor(private readonly probe: AgentDocument) {
    this.items = new Map(probe.items.map((item) => [item.id, item]));
  }

  /** Observations are grouped by component, so they are sorted here. */
  read(observations: Observation[], isStanding: boolean): { messages: Message[]; faults: string[] } {
    const faults: string[] = [];
    const sound = observations.flatMap((observation) => {
      const { dataItemId, sequence = '', timestamp = '' } = observation.attributes;
      if (observation.device === this.probe.agent || observation.hasEntries) return [];
      // Some adapters leave out the Z.
      const at = Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(timestamp) ? timestamp : `${timestamp}Z`);
      if (dataItemId && /^\d+$/.test(sequence) && !Number.isNaN(at))
        return { observation, at, sequence: BigInt(sequence) };
      faults.push(
        `An observation of ${shown(dataItemId ?? observation.tag)} lacks its id, sequence or time.`,
      );
      return [];
    });
    const messages = sound
      .sort((a, b) => Number(a.sequence - b.sequence))
      .flatMap(({ observation, at }) => this.messagesOf(observation).map((message) => ({ ...message, at })));
    return {
      messages: isStanding ? messages.map((message) => ({ ...message, isStanding })) : messages,
      faults,
    };
  }

  /** Of those that have been heard of, as their topics begin. */
  get names(): string[] {
    return [...this.devices.keys()].map(level);
  }

  private messagesOf(observation: Observation): Message[] {
    const { tag, category, component, attributes } = observation;
    const id = attributes.dataItemId!;
    const device = this.deviceOf(observation.device);
    const root = level(observation.device);
    const say = (path: string, value: unknown): Message => {
      device.values.set(path, value);
      return { topic: `${root}/${path}`, value, ...(value === null && { isUnknown: true }) };
    };
    const own = `${level(component)}/${level(id)}`;
    if (category === 'Condition') return [say(`Condition/${own}`, levelOf(device, id, observation))];

    const value = valueOf(observation);
    const isOfWork = this.items.get(id)?.coordinateSystem === 'WORK';
    const type = [tag, attributes.subType, isOfWork && 'WORK'].filter(Boolean).join('.');
    const messages = [say(`${level(type)}/${own}`, value)];
    if (tag === 'Execution') {
      const all = [...device.executions.set(id, value).values()];
      const whole = IN_CYCLE.find((state) => all.includes(state)) ?? all.find((state) => state !== null);
      messages.push(say(tag, whole ?? null));
    }
    // The first that speaks stands in for an item that the probe lacks.
    if (
      tag === 'PartCount' &&
      isTotal({ ...this.items.get(id), ...attributes }) &&
      id === (device.counter ??= id)
    )
      messages.push(say(tag, value));
    if (tag === 'Program' && id === (device.program ??= id)) messages.push(say(tag, value));
    if (tag !== 'Availability' || !observation.isOfDevice) return messages;

    const wasAway = device.values.get(tag) === null;
    messages.push(say(tag, value));
    if (value === null) return [...messages, { topic: root, value, isUnknown: true }];
    // What has not changed meanwhile is not sent again by the agent.
    const known = wasAway ? [...device.values].filter(([, last]) => last !== null) : [];
    return [...messages, ...known.map(([path, last]) => say(path, last))];
  }

  private deviceOf(name: string): Device {
    if (!this.devices.has(name)) {
      const items = this.probe.items.filter(({ device }) => device === name);
      const counters = items.filter((item) => item.type === 'PART_COUNT' && isTotal(item));
      const programs = items.filter(({ type }) => type === 'PROGRAM');
      this.devices.set(name, {
        values: new Map(),
        executions: new Map(),
        conditions: new Map(),
        counter: (counters.find(({ subType }) => subType !== 'GOOD') ?? counters[0])?.id,
        program: (programs.find(({ subType = 'MAIN' }) => subType === 'MAIN') ?? programs[0])?.id,
      });
    }
    return this.devices.get(name)!;
  }
}

/** Not a target, a remainder or scrap; nor a discrete item, which says "1" for each part. */
function isTotal({ subType = 'ALL', discrete, representation }: Attributes): boolean {
  return (
    ['ALL', 'COMPLETE', 'GOOD'].includes(subType) && discrete !== 'true' && representation !== 'DISCRETE'
  );
}

/** An event stays text, as a program may be called 0012. */
function valueOf({ category, text }: Observation): unknown {
  const trimmed = text.trim();
  if (trimmed === 'UNAVAILABLE') return null;
  const numbers = trimmed.split(/\s+/).map(Number);
  if (category !== 'Samples' || !trimmed || !numbers.every(Number.isFinite)) return trimmed;
  return numbers.length === 1 ? numbers[0] : numbers;
}

/** A condition can have several codes active at once. A Normal clears the one that it names, or else all. */
function levelOf({ conditions }: Device, id: string, { tag, attributes }: Observation): string | null {
  const code = attributes.conditionId ?? attributes.nativeCode ?? '';
  const active = conditions.get(id) ?? new Map<string, string>();
  conditions.set(id, active);
  if (tag === 'Fault' || tag === 'Warning') active.set(code, tag);
  else if (tag === 'Normal' && code) active.delete(code);
  else active.clear();
  if (tag === 'Unavailable') return null;
  return [...active.values()].includes('Fault') ? 'FAULT' : active.size > 0 ? 'WARNING' : 'NORMAL';
}
