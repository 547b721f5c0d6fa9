/** Follows the births, data and deaths of Sparkplug B's edge nodes, and gives each metric as a message. */
import { shown } from '../../model/wording.js';
import type { Message, News } from '../message.js';
import { decodePayload, encodeRebirth, type Metric, type Payload } from './sparkplug-payload.js';

/** What a node or a device declared. */
interface Birth {
  names: Map<bigint, string>;
  datatypes: Map<string, number | undefined>;
}

interface EdgeNode {
  /** By device; the node's own is under ''. */
  births: Map<string, Birth>;
  bdSeq?: Metric['value'];
  seq?: number;
  askedAt?: number;
}

export interface Read {
  /** Never empty. */
  news: News[];
  /** What to publish for the node's births, if they are needed and may be asked for. */
  request?: { topic: string; payload: Uint8Array };
}

/** Commands and a host's STATE say nothing of the plant. */
const IGNORED = /^spBv1\.0\/(STATE\/[^/]+$|[^/]+\/[ND]CMD\/)/;
const TOPIC = /^spBv1\.0\/([^/]+)\/([ND])(BIRTH|DATA|DEATH)\/([^/]+)(?:\/([^/]+))?$/;
/** The widths of the signed datatypes, and of UInt32, which some nodes widen with its sign. */
const SIGNED: Record<number, number> = { 1: 8, 2: 16, 3: 32, 4: 64 };
const UINT32 = 7;
const GOOD = 192n;
const SEQUENCES = 256;
/** Milliseconds between requests to one node. */
const PATIENCE = 10_000;
const MOST_NODES = 10_000;
/** The last instant that has a year of four digits. */
const LATEST = Date.UTC(9999, 11, 31);

export class Sparkplug {
  private readonly nodes = new Map<string, EdgeNode>();

  read(topic: string, bytes: Uint8Array, isRetained: boolean, now: number): Read {
    const fault = (cause: string): News => ({ malformed: `${shown(topic)}: ${cause}.` });
    if (IGNORED.test(topic) || bytes.length === 0) return { news: [{ messages: [] }] };
    const [, group, level, kind, id, device = ''] = TOPIC.exec(topic) ?? [];
    if (level !== (device ? 'D' : 'N')) return { news: [fault('it is not a topic of Sparkplug B')] };
    let payload: Payload;
    try {
      payload = decodePayload(bytes);
    } catch (error) {
      return { news: [fault(`the payload is not Sparkplug B (${(error as Error).message})`)] };
    }
    const node = this.nodeOf(`${group}/${id}`);
    const path = `${group}/${id}${device && `/${device}`}`;
    const bdSeq = payload.metrics.find(({ name }) => name === 'bdSeq')?.value;
    const death: News = { messages: [{ topic: path, value: null, isUnknown: true }] };
    if (kind === 'DEATH' && !device) {
      // The will of an old connection can follow the birth of a new one.
      const isOld = bdSeq !== undefined && node.bdSeq !== undefined && bdSeq !== node.bdSeq;
      return { news: [isOld ? { messages: [] } : death] };
    }

    const faults: string[] = [];
    if (kind === 'BIRTH' && !device) Object.assign(node, { births: new Map(), bdSeq, seq: undefined });
    // Retained messages come in any order.
    const missed = isRetained ? 0 : countMissed(node, payload.seq);
    if (missed > 0) faults.push(`${missed} of its node's messages before it did not come`);
    if (kind === 'BIRTH') node.births.set(device, birthOf(payload.metrics));
    const birth = node.births.get(device);
    const metrics = flatten(payload.metrics, birth);
    const named = metrics.filter(({ name }) => name);
    if (named.length < metrics.length) faults.push('it has aliases that no birth has given');
    const messages = named.flatMap((metric): Message | [] => {
      const datatype = birth?.datatypes.get(metric.name!) ?? metric.datatype;
      const value = valueOf(metric, datatype);
      // A gap in the past says nothing of the present.
      if (value === undefined || (value === null && metric.isHistorical)) return [];
      // A birth vouches for its values as of now, however long ago they changed.
      const at = (kind === 'BIRTH' && !metric.isHistorical && payload.at) || metric.at || payload.at;
      return {
        topic: `${path}/${metric.name}`,
        value,
        isMinded: true,
        ...(at && at < LATEST && { at }),
        ...((kind === 'BIRTH' || isRetained) && { isStanding: true }),
        ...(value === null && { isUnknown: true }),
      };
    });

    const news = [...faults.map(fault), kind === 'DEATH' ? death : { messages }];
    const needsBirths = faults.length > 0 || (kind === 'DATA' && !birth);
    if (!needsBirths || now - node.askedAt! < PATIENCE) return { news };
    node.askedAt = now;
    return { news, request: { topic: `spBv1.0/${group}/NCMD/${id}`, payload: encodeRebirth(now) } };
  }

  /** Past the limit, the node that has been silent longest is forgotten. */
  private nodeOf(path: string): EdgeNode {
    const node = this.nodes.get(path) ?? { births: new Map() };
    this.nodes.delete(path);
    if (this.nodes.size === MOST_NODES) this.nodes.delete(this.nodes.keys().next().value!);
    this.nodes.set(path, node);
    return node;
  }
}

/** The same number again is a repeat, which does no harm: a metric only says how something stands. */
function countMissed(node: EdgeNode, seq: number | undefined): number {
  const last = node.seq;
  node.seq = seq === undefined ? undefined : seq % SEQUENCES;
  if (last === undefined || node.seq === undefined || node.seq === last) return 0;
  return (node.seq - last - 1 + SEQUENCES) % SEQUENCES;
}

function birthOf(metrics: Metric[]): Birth {
  return {
    names: new Map(
      metrics.flatMap(({ alias, name }) => (alias !== undefined && name ? [[alias, name]] : [])),
    ),
    datatypes: new Map(flatten(metrics).map(({ name = '', datatype }) => [name, datatype])),
  };
}

/** Gives each metric its name, if it is known, and puts the members of a template under the template's. */
function flatten(metrics: Metric[], birth?: Birth): Metric[] {
  return metrics.flatMap((metric) => {
    const name = metric.name || birth?.names.get(metric.alias!);
    if (!metric.members || !name) return { ...metric, name };
    const { at, isHistorical, quality } = metric;
    return flatten(metric.members).map((member) => ({
      ...{ at, isHistorical, quality, ...member },
      name: member.name && `${name}/${member.name}`,
    }));
  });
}

/** Null if it is unknown; undefined for bytes, files, arrays and data sets. */
function valueOf({ value, isNull, quality = GOOD }: Metric, datatype = 0): unknown {
  if (isNull || quality !== GOOD) return null;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'bigint') return value;
  const width = SIGNED[datatype];
  const integer = width ? BigInt.asIntN(width, value) : BigInt.asUintN(datatype === UINT32 ? 32 : 64, value);
  // As text, a long id keeps every digit.
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
}
