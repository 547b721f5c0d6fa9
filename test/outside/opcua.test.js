/** The OPC UA source, against a node-opcua server with the OPC Foundation's own node sets. */
import { mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OPCUA_RULES, opcuaSource } from '@shoptwin/gateway/sources/opcua.js';
import opcua from 'node-opcua';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { opcuaServer, USER } from '../opcua-server.js';
import { listen, twinOf, until } from '../sources.js';

const pki = mkdtempSync(join(tmpdir(), 'pki-'));
const nodes = { strokes: 'nsu=urn:plant;s=Strokes' };
const shopOf = ({ news }) => twinOf(['Mill', 'Filler', 'Arm'], { rules: OPCUA_RULES, settle: 0 }, news);

let plant;
beforeAll(async () => void (plant = await opcuaServer()));
afterAll(() => plant.stop());

const hear = (options) => listen(opcuaSource({ url: plant.url, pki, nodes, security: 'none', ...options }));
const latest = (heard) =>
  Object.fromEntries(
    heard.messages().flatMap(({ topic, value }) => (topic.endsWith('Heartbeat') ? [] : [[topic, value]])),
  );
const AT_FIRST = {
  'Mill/Machinery/ItemState': 'NotExecuting',
  'Mill/Machinery/OperationMode': 'Processing',
  'Filler/PackML/State': 'Stopped',
  'Filler/PackML/ProdProcessedCount': 500,
  'Arm/Axes/A1': 0,
  'Arm/Axes/A2': 0,
  'Arm/Axes/Rail': 0,
  strokes: 2 ** 32 + 2,
};

test('machines are found by browsing, followed into a twin, and found again after a restart', async () => {
  const heard = hear();
  await until(() => latest(heard)).toEqual(AT_FIRST);
  expect(heard.messages().every(({ isStanding }) => isStanding)).toBe(true);

  // All of these fall between two of the server's reports.
  for (const state of ['Executing', 'OutOfService', 'NotExecuting']) plant.run(state);
  plant.switchTo('Setup');
  plant.run('Executing');
  plant.run('Executing', opcua.StatusCodes.BadSensorFailure);
  plant.pack('Cleared', 'Running', 'Execute');
  plant.count(502);
  plant.pack('Aborted');
  plant.pack('Cleared', 'Running', 'Suspended');
  plant.move(30, Math.PI / 2, 1.5);
  plant.stroke(2 ** 32 - 1, 2 ** 32 - 5);
  await until(() => latest(heard)).toEqual({
    ...{ 'Mill/Machinery/ItemState': null, 'Mill/Machinery/OperationMode': 'Setup' },
    ...{ 'Filler/PackML/State': 'Suspended', 'Filler/PackML/ProdProcessedCount': 502 },
    ...{ 'Arm/Axes/A1': 30, 'Arm/Axes/A2': 90, 'Arm/Axes/Rail': 1500, strokes: -5 },
  });
  const { twin, story, events, faults } = shopOf(heard);
  expect([faults, heard.faults()]).toEqual([[], []]);
  expect(story('Mill')).toEqual(['idle', 'working', 'down', 'idle', 'stale']);
  expect(story('Filler')).toEqual(['idle', 'working', 'produced', 'down', 'idle']);
  expect(events.find(({ type }) => type === 'produced').quantity).toBe(2);
  expect(twin.state.machines.Arm.signals).toEqual({ A1: 30, A2: 90, Rail: 1500 });
  await until(() => heard.values('Arm/Heartbeat')).toContain(true);

  await plant.stop();
  await until(() => heard.causes().length).toBeGreaterThan(0);
  await plant.start(true);
  await until(() => latest(heard)).toEqual(AT_FIRST);
  await heard.connected(2);
  heard.stop();
  await until(() => plant.server.currentSessionCount).toBe(0);
});

test('nodes that cannot be watched are reported, and the rest go on', async () => {
  const bad = { a: 'nsu=urn:nowhere;s=Strokes', b: 'strokes!', c: 'nsu=urn:plant;s=Nothing' };
  const heard = hear({ nodes: { ...bad, ...nodes } });
  await until(() => latest(heard)).toEqual(AT_FIRST);
  expect(heard.faults()).toEqual(
    [/"a".*namespaces/, /"b".*not a node id/, /"c".*BadNodeIdUnknown/].map((cause) =>
      expect.stringMatching(cause),
    ),
  );
});

test('by default it encrypts, and refuses a server until its certificate is moved as the message says', async () => {
  const heard = hear({ security: undefined, ...USER });
  await until(() => heard.causes()[1]).toContain('not trusted');
  expect(heard.messages()).toEqual([]);
  const [, thumbprint, from, to] = /be (\w+), move its file from (.*) to (.*)\.$/.exec(heard.causes()[0]);
  const [file] = readdirSync(from);
  expect(file).toContain(thumbprint);
  renameSync(join(from, file), join(to, file));
  await until(() => latest(heard)).toEqual(AT_FIRST);

  const signed = hear({ security: 'sign', ...USER });
  await signed.connected();
  const sessions = () =>
    Object.values(plant.server.engine._sessions).map(
      ({ channel, userIdentityToken }) =>
        `${userIdentityToken.userName} ${opcua.MessageSecurityMode[channel.securityMode]}`,
    );
  await until(() => sessions().sort()).toEqual(['twin Sign', 'twin SignAndEncrypt']);

  const wrong = hear({ security: undefined, url: plant.url.replace('//', '//twin:wrong-secret@') });
  await until(() => wrong.causes()[0]).toMatch(/BadUserAccessDenied|BadIdentityToken/);
  expect(JSON.stringify([heard.news, wrong.news])).not.toContain('secret');
});

test('a server with no encryption is not sent a password by default', async () => {
  const tried = [];
  const open = await opcuaServer({
    securityModes: [opcua.MessageSecurityMode.None],
    userManager: { isValidUser: (name) => tried.push(name) > 0 },
  });
  onTestFinished(open.stop);
  const heard = hear({ url: open.url, security: undefined, ...USER });
  await until(() => heard.causes()[1]).toBe('The server does not offer the security "encrypt", but "none".');
  expect(tried).toEqual([]);
  expect(() => hear({ security: 'some' })).toThrow(/"sign"/);
});
