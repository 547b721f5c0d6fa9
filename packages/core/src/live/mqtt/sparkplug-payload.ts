/** Sparkplug B's protobuf, as far as it is used. The field numbers are those of Eclipse Tahu's sparkplug_b.proto. */
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

export interface Metric {
  name?: string;
  alias?: bigint;
  at?: number;
  datatype?: number;
  isHistorical?: boolean;
  isNull?: boolean;
  quality?: Metric['value'];
  /** An integer is its bits, unsigned: only a datatype tells its sign. */
  value?: bigint | number | boolean | string;
  /** Of an instance of a template. */
  members?: Metric[];
}

export interface Payload {
  at?: number;
  seq?: number;
  metrics: Metric[];
}

const { Varint, Bit32, Bit64, LengthDelimited } = WireType;
const BOOLEAN = 11;
/** Of templates within templates. */
const DEEPEST = 32;

/** By field number: its wire type, and what to do with it. */
type Fields<Target> = Record<number, [WireType, (reader: BinaryReader, target: Target) => unknown]>;

function readInto<Target>(target: NoInfer<Target>, bytes: Uint8Array, fields: Fields<Target>): Target {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    if (!fields[number]) reader.skip(type, number);
    else if (fields[number][0] === type) fields[number][1](reader, target);
    else throw new Error(`field ${number} has the wrong type`);
  }
  return target;
}

const integer = (reader: BinaryReader): bigint => BigInt(reader.uint64());

const PROPERTY: Fields<Metric> = {
  3: [Varint, (reader, property) => (property.value = integer(reader))],
  4: [Varint, (reader, property) => (property.value = integer(reader))],
};

const PROPERTIES: Fields<{ keys: string[]; values: Metric[] }> = {
  1: [LengthDelimited, (reader, { keys }) => keys.push(reader.string())],
  2: [LengthDelimited, (reader, { values }) => values.push(readInto({}, reader.bytes(), PROPERTY))],
};

function qualityIn(bytes: Uint8Array): Metric['value'] {
  const { keys, values } = readInto({ keys: [], values: [] }, bytes, PROPERTIES);
  return values[keys.indexOf('Quality')]?.value;
}

const TEMPLATE: Fields<{ members: Uint8Array[]; isDefinition?: boolean }> = {
  2: [LengthDelimited, (reader, { members }) => members.push(reader.bytes())],
  5: [Varint, (reader, template) => (template.isDefinition = reader.bool())],
};

const METRIC: Fields<Metric & { template?: Uint8Array }> = {
  1: [LengthDelimited, (reader, metric) => (metric.name = reader.string())],
  2: [Varint, (reader, metric) => (metric.alias = integer(reader))],
  3: [Varint, (reader, metric) => (metric.at = Number(integer(reader)))],
  4: [Varint, (reader, metric) => (metric.datatype = reader.uint32())],
  5: [Varint, (reader, metric) => (metric.isHistorical = reader.bool())],
  7: [Varint, (reader, metric) => (metric.isNull = reader.bool())],
  9: [LengthDelimited, (reader, metric) => (metric.quality = qualityIn(reader.bytes()))],
  10: [Varint, (reader, metric) => (metric.value = BigInt(reader.uint32()))],
  11: [Varint, (reader, metric) => (metric.value = integer(reader))],
  12: [Bit32, (reader, metric) => (metric.value = reader.float())],
  13: [Bit64, (reader, metric) => (metric.value = reader.double())],
  14: [Varint, (reader, metric) => (metric.value = reader.bool())],
  15: [LengthDelimited, (reader, metric) => (metric.value = reader.string())],
  18: [LengthDelimited, (reader, metric) => (metric.template = reader.bytes())],
};

function metricIn(bytes: Uint8Array, depth: number): Metric {
  const metric = readInto({}, bytes, METRIC);
  if (!metric.template) return metric;
  if (depth === DEEPEST) throw new Error('its templates are nested too deeply');
  const { members, isDefinition } = readInto({ members: [] }, metric.template, TEMPLATE);
  return { ...metric, members: isDefinition ? [] : members.map((member) => metricIn(member, depth + 1)) };
}

const PAYLOAD: Fields<Payload> = {
  1: [Varint, (reader, payload) => (payload.at = Number(integer(reader)))],
  2: [LengthDelimited, (reader, { metrics }) => metrics.push(metricIn(reader.bytes(), 0))],
  3: [Varint, (reader, payload) => (payload.seq = Number(integer(reader)))],
};

/** Throws if the bytes are not such a payload. */
export function decodePayload(bytes: Uint8Array): Payload {
  return readInto({ metrics: [] }, bytes, PAYLOAD);
}

export function encodeRebirth(now: number): Uint8Array {
  const writer = new BinaryWriter();
  writer.tag(1, Varint).uint64(now).tag(2, LengthDelimited).fork();
  writer.tag(1, LengthDelimited).string('Node Control/Rebirth').tag(3, Varint).uint64(now);
  writer.tag(4, Varint).uint32(BOOLEAN).tag(14, Varint).bool(true);
  return writer.join().finish();
}
