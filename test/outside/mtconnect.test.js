/** The MTConnect source, on streams of the NIST test bed. The data is in ../shared, whose README gives its source. */
import { readFileSync } from 'node:fs';
import { MTCONNECT_RULES, mtconnectSource } from '@shoptwin/gateway/sources/mtconnect.js';
import { expect, test } from 'vitest';
import { observationsIn, startAgent } from '../mtconnect-agent.js';
import { listen, twinOf, until } from '../sources.js';

const read = (name) => readFileSync(`../shared/data/mtconnect/${name}`, 'utf8');
const [probe, nist] = [read('Devices.xml'), observationsIn(read('qdr_input009.xml'))];
const mapping = { rules: MTCONNECT_RULES, settle: 0 };

const cursorOf = ({ news }) => news.findLast(({ cursor }) => cursor)?.cursor;
const caughtUp = (heard, agent) =>
  until(() => cursorOf(heard)).toBe(`${agent.instance}:${agent.observations.at(-1).sequence + 1n}`);
/** The data item of each observation that came as a change. */
const changesIn = (heard) =>
  heard.messages().flatMap(({ topic, isStanding }) => (isStanding ? [] : (topic.split('/')[3] ?? [])));
const idsOf = (observations) => observations.map(({ id }) => id);

/** The agent has only the first observation until the source has joined it. */
async function follow(observations, devices = probe) {
  const agent = await startAgent(devices, observations.slice(0, 1));
  const heard = listen(mtconnectSource({ url: agent.url }));
  await heard.connected();
  agent.observations = observations;
  await caughtUp(heard, agent);
  return { agent, heard };
}

/** Each row is an element, its data item, its text and more attributes. They are a minute apart, past 2^63. */
const made = (rows) =>
  rows.map(([tag, id, text = '', more = ''], r) => {
    const [sequence, at] = [2n ** 63n + BigInt(r), new Date(Date.UTC(2020, 0, 1, 0, r)).toISOString()];
    return {
      ...{ tag, id, sequence, device: '<DeviceStream name="Mazak01">' },
      component: `<ComponentStream component="${tag === 'Availability' ? 'Device' : 'Path'}" componentId="c">`,
      category: /Fault|Warning|Normal/.test(tag) ? 'Condition' : tag === 'Position' ? 'Samples' : 'Events',
      line: `<${tag} dataItemId="${id}" sequence="${sequence}" timestamp="${at}" ${more}>${text}</${tag}>`,
    };
  });

test("all 2,620 observations come in order, and tell the twin the machine's story", async () => {
  const { heard } = await follow(nist);
  expect(nist).toHaveLength(2620);
  expect(changesIn(heard)).toEqual(idsOf(nist.slice(1)));
  const { twin, events, faults } = twinOf(['GFAgie01'], mapping, heard.news);
  expect([faults, twin.faults.invalid]).toEqual([[], 0]);
  // Read from the file's Execution and system condition.
  const told = events.filter(({ type }) => ['working', 'idle', 'down'].includes(type));
  expect(told.map(({ type, at }) => `${at.slice(11, 19)} ${type}`)).toEqual([
    '21:05:14 idle',
    '21:11:03 working',
    '21:11:04 idle',
    '21:13:12 down',
    '21:13:13 idle',
    '21:13:28 working',
    '21:13:36 idle',
  ]);
  expect(events.at(-1).type).toBe('stale');
  expect(twin.state.machines.GFAgie01.status).not.toBe('down');
  for (const axis of 'XYZAC') {
    const numbers = nist.flatMap(
      ({ line }) => new RegExp(`"${axis}position".*>([-\\d.]+)<`).exec(line)?.[1] ?? [],
    );
    expect(numbers.length).toBeGreaterThan(100);
    expect(events.flatMap(({ values }) => values?.[axis] ?? [])).toEqual(
      numbers.map((text) => Number(text) + 0),
    );
    expect(twin.state.machines.GFAgie01.signals[axis]).toBe(Number(numbers.at(-1)));
  }
});

test('a cursor resumes, and so does a lost connection, with nothing missed or repeated', async () => {
  const { agent, heard: first } = await follow(nist.slice(0, 700));
  first.stop();
  agent.observations = nist.slice(0, 1900);
  const second = listen(mtconnectSource({ url: `${agent.url}/current`, cursor: cursorOf(first) }));
  await caughtUp(second, agent);
  agent.stop();
  await until(() => second.causes().join()).toContain('ECONNREFUSED');
  agent.observations = nist;
  agent.start();
  await caughtUp(second, agent);
  expect([changesIn(second), second.faults()]).toEqual([idsOf(nist.slice(700)), []]);
  await second.connected(2);
});

test.each([
  ['a buffer that has moved on', { observations: nist, bufferSize: 64 }, /buffer/],
  ['a restart, with later sequences', { observations: nist, instance: 2 }, /restarted/],
  ['a restart, with earlier ones', { observations: nist.slice(0, 5), instance: 2 }, /restarted/],
])('after %s, it reports the gap and begins again', async (_, change, cause) => {
  const { agent, heard } = await follow(nist.slice(0, 50));
  const cursor = cursorOf(heard);
  Object.assign(agent, change);
  await caughtUp(heard, agent);
  expect(agent.requests.filter((url) => url === '/probe')).toHaveLength(2);
  expect(changesIn(heard)).toHaveLength(49);
  const resumed = listen(mtconnectSource({ url: agent.url, cursor }));
  await caughtUp(resumed, agent);
  await until(() => resumed.values('GFAgie01/Heartbeat')).toContain(true);
  for (const { faults } of [heard, resumed]) expect(faults()).toEqual([expect.stringMatching(cause)]);
});

test("one counter and all paths speak for a device; a counter's jump and reset make no parts", async () => {
  const count = (value) => ['PartCount', 'Mazak01-path_6', value];
  const { heard } = await follow(
    made([
      count(40),
      ['Program', 'Mazak01-path_1', 'A'],
      ['Execution', 'left', 'ACTIVE'],
      ['Execution', 'right', 'READY'],
      ['PartCount', 'other', 7],
      ...[41, 9041, 42, 0, 1].map(count),
      ['PartCount', 'other', 8],
      ['Execution', 'left', 'FEED_HOLD'],
      ['Execution', 'left', 'READY'],
    ]),
  );
  const { events, story } = twinOf(['Mazak01'], mapping, heard.news);
  expect(story('Mazak01')).toEqual(['working', 'produced', 'produced', 'produced', 'idle']);
  expect(events[0].product).toBe('A');
  expect(events.flatMap(({ quantity }) => quantity ?? [])).toEqual([1, 1, 1]);
});

test('a condition is at fault until all its codes are cleared, also across a cursor', async () => {
  const code = (tag, name) => [tag, 'system', '', `nativeCode="${name}"`];
  const all = made([
    code('Fault', 'a'),
    code('Fault', 'b'),
    code('Normal', 'a'),
    code('Warning', 'b'),
    ['Normal', 'system'],
  ]);
  const { agent, heard } = await follow(all.slice(0, 2));
  agent.observations = all;
  const resumed = listen(mtconnectSource({ url: agent.url, cursor: `1:${all[2].sequence}` }));
  for (const { values } of [heard, resumed])
    await until(() => values('Mazak01/Condition/c/system')).toEqual([
      'FAULT',
      'FAULT',
      'FAULT',
      'WARNING',
      'NORMAL',
    ]);
});

test('an unavailable device is stale until it is available again', async () => {
  const away = ['UNAVAILABLE', 'AVAILABLE'].map((text) => ['Availability', 'avail', text]);
  const { heard } = await follow(made([['Execution', 'path', 'ACTIVE'], ...away]));
  expect(twinOf(['Mazak01'], mapping, heard.news).story('Mazak01')).toEqual(['working', 'stale', 'heard']);
});

test("work coordinates and the agent's own device are kept from the machine", async () => {
  const devices =
    '<MTConnectDevices><Devices><Agent name="Agent"/><Device name="Mazak01">' +
    '<DataItem id="work" coordinateSystem="WORK"/></Device></Devices></MTConnectDevices>';
  const rows = made([
    ['Position', 'machine', 1],
    ['Position', 'work', 2],
    ['Position', 'own', 3],
  ]);
  rows[2].device = '<DeviceStream name="Agent">';
  const { events, faults } = twinOf(['Mazak01'], mapping, (await follow(rows, devices)).heard.news);
  expect([events.map(({ values }) => values), faults]).toEqual([[{ c: 1 }], []]);
});

test('an answer that cannot be read is asked for again, and in the end passed over', async () => {
  const all = made([1, 2, 3, 4, '<', 6, 7].map((text) => ['Line', 'line', text]));
  all[2].line = all[2].line.replace(/timestamp=".*?"/, 'timestamp="noon"');
  const { agent, heard } = await follow(all.slice(0, 1));
  agent.spoil = (text) => ((agent.spoil = (same) => same), text.slice(0, -30));
  for (const count of [4, 6, 7]) {
    agent.observations = all.slice(0, count);
    await caughtUp(heard, agent);
  }
  expect(heard.values('Mazak01/Line/c/line')).toEqual(['1', '2', '4', '6', '7']);
  expect(heard.faults()).toEqual(
    [/not XML/, /lacks its/, /not XML/, /not XML/, /not XML/, /missed/].map((cause) =>
      expect.stringMatching(cause),
    ),
  );
});

test('a password in the URL is sent, and is in no report; a wrong device is named as the cause', async () => {
  const agent = await startAgent(probe, nist);
  agent.authorization = `Basic ${btoa('twin:right-secret')}`;
  const as = (password, path = '') =>
    listen(mtconnectSource({ url: agent.url.replace('//', `//twin:${password}@`) + path }));
  await as('right-secret').connected();
  const [wrong, lost] = [as('wrong-secret'), as('right-secret', '/Nothing')];
  await until(() => wrong.causes()[0]).toBe('The agent answered probe with HTTP 401.');
  await until(() => lost.causes()[0]).toContain('NO_DEVICE');
});
