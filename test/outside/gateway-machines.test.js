/** The gateway with the standard rules of MTConnect, on a NIST stream, and of OPC UA, on a real server. */
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { fileOf, folder, serve } from '../gateway.js';
import { observationsIn, startAgent } from '../mtconnect-agent.js';
import { opcuaServer } from '../opcua-server.js';
import { shop } from '../shops.js';
import { until } from '../sources.js';

const shopOf = (machine) => fileOf(shop({ [machine]: {} }, { A: [null, { [machine]: 0.1 }] }));
const nist = (name) => readFileSync(`../shared/data/mtconnect/${name}`, 'utf8');

test('killed in an MTConnect stream, it goes on from its stored cursor, and tells the story of an unbroken run', async () => {
  const observations = observationsIn(nist('qdr_input009.xml'));
  const machine = /name="(.+?)"/.exec(observations[0].device)[1];
  const mapping = fileOf({ settle: 0 });
  async function storyOf(ends) {
    const agent = await startAgent(nist('Devices.xml'), observations.slice(0, 1));
    const args = [shopOf(machine), '--mtconnect', agent.url, '--mapping', mapping, '--data', folder()];
    let gateway = await serve(args);
    for (const [index, end] of ends.entries()) {
      if (index > 0) await gateway.stop('SIGKILL');
      agent.observations = observations.slice(0, end);
      if (index > 0) gateway = await serve(args);
      // It asks for more only when it has taken these.
      await until(() => agent.requests.join()).toContain(`from=${observations[end - 1].sequence + 1n}`);
    }
    await gateway.post([]);
    const lines = (await (await fetch(`${gateway.url}/api/history`)).text()).trim().split('\n');
    const events = lines.flatMap((line) => JSON.parse(line).events);
    // On joining, the source says again where each axis stands.
    const story = events.filter(({ type }) => !['tick', 'stale', 'heard', 'signals'].includes(type));
    return { story, axes: (await gateway.get('state')).machines[machine].signals };
  }
  const unbroken = await storyOf([observations.length]);
  expect(unbroken.story.map(({ type }) => type)).toContain('working');
  expect(await storyOf([900, 1800, observations.length])).toEqual(unbroken);
});

test('a machine of an OPC UA server is followed with no mapping', async () => {
  const plant = await opcuaServer();
  onTestFinished(plant.stop);
  const gateway = await serve([shopOf('Mill'), '--opcua', plant.url, '--security', 'none']);
  const mill = () => until(async () => (await gateway.get('state')).machines.Mill);
  await mill().toMatchObject({ activity: 'idle' });
  plant.run('OutOfService');
  await mill().toMatchObject({ status: 'down' });
  expect(await gateway.stop()).toEqual([0, null]);
});
