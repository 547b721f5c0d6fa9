/** Sparkplug B through a real Mosquitto. Eclipse Tahu's codec writes the payloads, and reads ours. */
import { readFileSync } from 'node:fs';
import { mqttSource } from '@shoptwin/core/live/mqtt/source.js';
import mqtt from 'mqtt';
import tahu from 'sparkplug-payload';
import proto from 'sparkplug-payload/lib/sparkplugPayloadProto.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startMosquitto } from '../servers.js';
import { listen, twinOf, until } from '../sources.js';

const codec = tahu.get('spBv1.0');
/** Unlike the codec, it writes just the fields that it is given. */
const { Payload } = proto.org.eclipse.tahu.protobuf;
const AT = Date.UTC(2020, 0, 1);
const raw = (seq, ...metrics) => Payload.encode(Payload.fromObject({ timestamp: AT, seq, metrics })).finish();
const typed = (seq, ...metrics) => codec.encodePayload({ timestamp: AT, seq, metrics });
const bdSeq = (value) => ({ name: 'bdSeq', type: 'UInt64', value });

let broker;
beforeAll(async () => void (broker = await startMosquitto()));
afterAll(() => broker.stop());

/** Sends each topic and payload, and gives what the source made of them and what it asked of the nodes. */
async function hear(sent, options) {
  const heard = listen(mqttSource({ url: broker.url, topics: ['spBv1.0/#', 'end'], ...options }));
  const node = await mqtt.connectAsync(broker.url);
  onTestFinished(() => node.endAsync());
  const commands = [];
  node.on('message', (topic, payload) => commands.push([topic, codec.decodePayload(payload).metrics]));
  await node.subscribeAsync('spBv1.0/+/NCMD/+');
  await heard.connected();
  for (const [topic, payload] of sent) node.publish(`spBv1.0/${topic}`, Buffer.from(payload));
  node.publish('end', '1');
  await until(() => heard.values('end')).toEqual([1]);
  // Round trips, in which a command that should not have been sent would come.
  await node.publishAsync('end', '2', { qos: 1 });
  await until(() => heard.values('end')).toEqual([1, 2]);
  await node.publishAsync('nobody', '', { qos: 1 });
  const messages = heard.messages().filter(({ topic }) => topic !== 'end');
  return { ...heard, commands, messages, pairs: messages.map(({ topic, value }) => [topic, value]) };
}

test("a real node's birth has the values that Tahu reads in it", async () => {
  const bytes = readFileSync('../shared/data/sparkplug/nbirth.bin');
  const { pairs, faults } = await hear([['uns_group/NBIRTH/eon1', bytes]]);
  const scalars = codec
    .decodePayload(bytes)
    .metrics.filter(({ type }) => !/DataSet|Template|Bytes|File|Array/.test(type));
  expect(scalars.length).toBeGreaterThan(3);
  for (const { name, value } of scalars)
    expect(pairs).toContainEqual([`uns_group/eon1/${name}`, value?.toNumber?.() ?? value]);
  expect(faults()).toEqual([]);
});

test('each scalar type comes as it was sent', async () => {
  const values = {
    ...{
      Int8: -128,
      Int16: -2,
      Int32: -(2 ** 31),
      Int64: -(2 ** 40),
      UInt8: 255,
      UInt16: 65535,
      UInt32: 2 ** 32 - 1,
    },
    ...{ UInt64: 2 ** 52, Float: -1.5, Double: 0.1, Boolean: false, String: 'Fräse', DateTime: AT, Text: '' },
  };
  const metrics = Object.entries(values).map(([type, value]) => ({ name: type, type, value }));
  const { messages } = await hear([['g/NBIRTH/n', typed(0, ...metrics)]]);
  expect(messages).toEqual(
    metrics.map(({ name, value }) => ({
      topic: `g/n/${name}`,
      value,
      at: AT,
      isStanding: true,
      isMinded: true,
    })),
  );
});

test("data is read by its birth's aliases and datatypes, in either integer field", async () => {
  const [long, longer] = ['18446744073709551614', '18446744073709551615'];
  const declared = [
    ['small', 0, 1],
    ['count', long, 7],
    ['id', longer, 8],
  ];
  const { pairs, faults } = await hear([
    ['g/NBIRTH/n', raw(0)],
    ['g/DBIRTH/n/saw', raw(1, ...declared.map(([name, alias, datatype]) => ({ name, alias, datatype })))],
    ['g/DDATA/n/saw', raw(2, { alias: 0, intValue: 0xfe }, { alias: 0, intValue: 0xfffffffd })],
    ['g/DDATA/n/saw', raw(3, { alias: long, intValue: 4e9 }, { alias: long, longValue: 4e9 + 1 })],
    ['g/DDATA/n/saw', raw(4, { alias: longer, longValue: long })],
  ]);
  expect(pairs.map((pair) => pair.join(' '))).toEqual(
    ['small -2', 'small -3', 'count 4000000000', 'count 4000000001', `id ${long}`].map(
      (end) => `g/n/saw/${end}`,
    ),
  );
  expect(faults()).toEqual([]);
});

test('null and bad values are unknown, history keeps its time, and templates are opened', async () => {
  const metric = (name, more) => ({ name, type: 'Int32', value: 1, ...more });
  const quality = (value) => ({
    properties: { unit: { type: 'String', value: 'mm' }, Quality: { type: 'Int32', value } },
  });
  const template = (name, isDefinition) => ({
    name,
    type: 'Template',
    value: { isDefinition, metrics: [metric('rpm', { value: -5 })] },
  });
  const past = { isHistorical: true, timestamp: AT - 9 };
  const metrics = [
    metric('null', { value: null, isNull: true }),
    metric('stale', quality(500)),
    metric('good', quality(192)),
    metric('past', past),
    metric('gap', { ...past, ...quality(0) }),
    template('Motor', true),
    template('spindle', false),
  ];
  expect((await hear([['g/NDATA/n', typed(1, ...metrics)]])).messages).toEqual(
    [
      { topic: 'g/n/null', value: null, at: AT, isUnknown: true },
      { topic: 'g/n/stale', value: null, at: AT, isUnknown: true },
      { topic: 'g/n/good', value: 1, at: AT },
      { topic: 'g/n/past', value: 1, at: AT - 9 },
      { topic: 'g/n/spindle/rpm', value: -5, at: AT },
    ].map((message) => ({ ...message, isMinded: true })),
  );
});

test("a death makes a machine stale, unless it is an older connection's", async () => {
  const running = (seq) =>
    codec.encodePayload({
      timestamp: Date.now(),
      seq,
      metrics: [{ name: 'run', type: 'Boolean', value: true }],
    });
  const { news } = await hear([
    ['g/NBIRTH/n', typed(0, bdSeq(4))],
    ['g/DBIRTH/n/saw', running(1)],
    ['g/DBIRTH/n/mill', running(2)],
    ['g/NDEATH/n', typed(undefined, bdSeq(3))],
    ['g/DDEATH/n/saw', typed(3)],
    ['g/DBIRTH/n/saw', running(4)],
    ['g/DDATA/n/mill', running(5)],
    ['g/NDEATH/n', typed(undefined, bdSeq(4))],
  ]);
  const rules = [{ type: 'status', topic: 'g/n/{machine}/run', values: { true: 'working', false: 'idle' } }];
  const { story } = twinOf(['saw', 'mill'], { rules }, news);
  expect(story('saw')).toEqual(['working', 'stale', 'heard', 'stale']);
  expect(story('mill')).toEqual(['working', 'stale']);
});

test.each([false, true])(
  'seq wraps; a gap or a missed birth is reported, with rebirth %s',
  async (rebirth) => {
    const data = (node, seq) => [`g/NDATA/${node}`, raw(seq, { alias: 1, intValue: seq })];
    const birth = (node) => [`g/NBIRTH/${node}`, raw(254, { name: 'n', alias: 1, datatype: 3 })];
    const { values, faults, commands } = await hear(
      [
        birth('whole'),
        birth('gap'),
        ...[255, 0, 0, 1].map((seq) => data('whole', seq)),
        data('gap', 1),
        data('gap', 3),
        data('late', 9),
      ],
      { rebirth },
    );
    expect([values('g/whole/n'), values('g/gap/n')]).toEqual([
      [255, 0, 0, 1],
      [1, 3],
    ]);
    expect(faults()).toEqual(
      [/gap": 2 of/, /gap": 1 of/, /late": it has aliases/].map((cause) => expect.stringMatching(cause)),
    );
    const asked = [expect.objectContaining({ name: 'Node Control/Rebirth', type: 'Boolean', value: true })];
    await until(() => commands).toEqual(
      rebirth ? ['gap', 'late'].map((node) => [`spBv1.0/g/NCMD/${node}`, asked]) : [],
    );
  },
);

test('what is cut short, or is not Sparkplug, is reported and the rest is read', async () => {
  const whole = raw(undefined, { name: 'speed', doubleValue: 2.5 });
  const nested = Array.from({ length: 40 }).reduce(
    (inner) => ({ name: 't', templateValue: { metrics: [inner] } }),
    {},
  );
  // The first 7 bytes are the timestamp, and a payload in themselves.
  const cuts = Array.from({ length: whole.length - 8 }, (_, i) => whole.subarray(0, i + 8));
  const bad = [...cuts, '{"speed":1}', raw(undefined, nested)];
  const { pairs, faults } = await hear([
    ...bad.map((bytes) => ['g/NDATA/n', bytes]),
    ['g/DDATA/n', whole],
    ['STATE/host', '{"online":true}'],
    ['g/DCMD/n/saw', whole],
    ['g/NDATA/n', whole],
  ]);
  expect([pairs, faults().length]).toEqual([[['g/n/speed', 2.5]], bad.length + 1]);
});
