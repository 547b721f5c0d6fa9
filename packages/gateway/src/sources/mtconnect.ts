/** An MTConnect agent as a source: probe, current, and then samples from where the last answer ended. */
import type { MappingInput } from '@shoptwin/core/live/mapping-schema.js';
import type { News, Source } from '@shoptwin/core/live/message.js';
import { addressOf, pause, reconnecting, type Address } from '@shoptwin/core/live/reconnect.js';
import { InputError, refuse } from '@shoptwin/core/model/input-error.js';
import { shown } from '@shoptwin/core/model/wording.js';
import { HEARTBEAT_INTERVAL, HEARTBEAT_RULE, heartbeatOf } from './heartbeat.js';
import { Devices, IN_CYCLE } from './mtconnect/devices.js';
import type { AgentDocument } from './mtconnect/document.js';
import { request } from './mtconnect/request.js';

export interface MtconnectOptions {
  /** Of the agent, or of one of its devices. */
  url: string;
  /** The last that this agent's source gave. */
  cursor?: string;
}

export const MTCONNECT_RULES: NonNullable<MappingInput['rules']> = [
  {
    type: 'status',
    topic: '{machine}/Execution',
    values: { ...Object.fromEntries(IN_CYCLE.map((state) => [state, 'working'])), '*': 'idle' },
  },
  { type: 'status', topic: '{machine}/Condition/+/+', values: { FAULT: 'down', '*': 'ok' } },
  { type: 'status', topic: '{machine}/EmergencyStop/+/+', values: { TRIGGERED: 'down', '*': 'ok' } },
  { type: 'count', topic: '{machine}/PartCount' },
  { type: 'product', topic: '{machine}/Program' },
  ...['Position', 'Position.ACTUAL', 'Angle', 'Angle.ACTUAL'].map((type) => ({
    type: 'signal' as const,
    topic: `{machine}/${type}/{name}/+`,
  })),
  HEARTBEAT_RULE,
];

/** Milliseconds between samples, when there is no backlog. */
const POLL = 250;
/** Observations in one answer. */
const PAGE = 1000;
/** Of an answer that cannot be read, before what it holds is given up. */
const TRIES = 3;

/** Throws an `InputError` for a bad URL. A cursor that is not this agent's is ignored. */
export function mtconnectSource({ url, cursor = '' }: MtconnectOptions): Source {
  const address = addressOf({ url }, ['http', 'https']);
  return reconnecting(address, () => {
    const [, instance, next] = /^(\d+):([1-9]\d*)$/.exec(cursor) ?? [];
    const follower = new Follower(address, next ? { instance, next: BigInt(next) } : undefined);
    return (tell, signal) => follower.follow(tell, signal);
  });
}

/** Sequences have 64 bits, and begin again with each instance of the agent. */
interface Place {
  instance: string;
  next: bigint;
}

class Follower {
  constructor(
    private readonly address: Address,
    private place: Place | undefined,
  ) {}

  async follow(tell: (news: News) => void, signal: AbortSignal): Promise<void> {
    let devices: Devices | undefined;
    let [isConnected, beatAt, failures, count] = [false, -Infinity, 0, PAGE];
    const giveUp = (cause: string): void => {
      tell({
        malformed: `${cause}, so some observations were missed. It is followed from its present state.`,
      });
      this.place = devices = undefined;
    };

    while (!signal.aborted) {
      try {
        const { place } = this;
        const isFirst = !devices;
        const known = devices ?? new Devices(await this.probe(signal));
        // Resuming too begins with how things stood, as active conditions are not sent again.
        const document = await (isFirst
          ? request(this.address, 'current', place ? { at: place.next - 1n } : {}, signal)
          : request(this.address, 'sample', { from: place!.next, count }, signal));
        const loss = place && lossIn(document, place);
        if (loss) {
          giveUp(loss);
          await pause(POLL, signal);
          continue;
        }
        const { instance, next, last } = placeIn(document);
        if (!isConnected) tell({ isConnected: (isConnected = true) });
        this.place = isFirst && place ? place : { instance, next };
        [devices, failures] = [known, 0];
        count = Math.min(PAGE, Number(document.header.bufferSize) - 1 || PAGE);

        const { messages, faults } = known.read(document.observations, isFirst);
        for (const malformed of faults) tell({ malformed });
        if (isFirst || next !== place!.next) tell({ messages, cursor: `${instance}:${this.place.next}` });
        if (isFirst || (next <= last && next > place!.next)) continue;
        if (Date.now() - beatAt >= HEARTBEAT_INTERVAL) {
          beatAt = Date.now();
          tell({ messages: known.names.map(heartbeatOf) });
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        tell({ malformed: `The agent's answer cannot be read: ${error.problems[0].message}` });
        if (++failures === TRIES && devices) giveUp('The same answer came again');
        else if (failures >= TRIES) throw error;
      }
      await pause(POLL, signal);
    }
  }

  private async probe(signal: AbortSignal): Promise<AgentDocument> {
    return ofKind('MTConnectDevices', await request(this.address, 'probe', {}, signal));
  }
}

function ofKind(kind: string, document: AgentDocument): AgentDocument {
  if (document.errorCode) throw new Error(`The agent answered with the error ${shown(document.errorCode)}.`);
  return document.kind === kind
    ? document
    : refuse('document', '', `expected ${kind}, but found ${shown(document.kind)}.`);
}

function placeIn(document: AgentDocument): Place & { last: bigint } {
  const {
    instanceId = '',
    nextSequence = '',
    lastSequence = '',
  } = ofKind('MTConnectStreams', document).header;
  if (![instanceId, nextSequence, lastSequence].every((number) => /^\d+$/.test(number)))
    refuse('document', '', 'its header lacks the instance or a sequence.');
  return { instance: instanceId, next: BigInt(nextSequence), last: BigInt(lastSequence) };
}

function lossIn({ header, errorCode = '' }: AgentDocument, { instance }: Place): string | undefined {
  if ((header.instanceId ?? instance) !== instance) return 'The agent was restarted';
  return /^out_?of_?range$/i.test(errorCode) ? "The agent's buffer has moved on" : undefined;
}
