/** From a real Mosquitto, through the gateway, to tags in Chromium. */
import mqtt from 'mqtt';
import { expect, onTestFinished, test } from 'vitest';
import { startBrowser } from '../browser.js';
import { eventsOf, folder, read, rounded, serve, SHOP, spoiled, stateAfter } from '../gateway.js';
import { freePort, startMosquitto } from '../servers.js';

test('pages end with the state of the shop, through restarts of the gateway, the broker and the page', async () => {
  const [site, broker, port] = await Promise.all([startBrowser(), startMosquitto(), freePort()]);
  onTestFinished(() => Promise.all([site.stop(), broker.stop()]));
  const home = await site.open('<p>');
  const flags = ['--mqtt', broker.url, '--topic', 'shop/#', '--data', folder(), '--port', `${port}`];
  const start = () => serve([SHOP, ...flags, '--allow-origin', new URL(home.url()).origin]);
  const open = (scheme) =>
    site.open(
      `<script type="module" src="/dist/shoptwin.js"></script>
      <twin-shop feed="${scheme}://127.0.0.1:${port}/api/stream"><twin-kanban></twin-kanban></twin-shop>`,
      {
        path: `/${scheme}`,
        before: () => addEventListener('twin-change', ({ detail }) => (window.state = detail)),
      },
    );
  const model = read(SHOP);
  const events = spoiled(eventsOf(model, 900));
  async function publish(from, to) {
    const client = await mqtt.connectAsync(broker.url);
    const send = (event) => client.publishAsync('shop/events', JSON.stringify(event), { qos: 1 });
    await Promise.all(events.slice(from, to).map(send));
    await client.endAsync();
  }
  const expectState = (page, count) =>
    expect
      .poll(async () => rounded(await page.evaluate(() => window.state)), { timeout: 45_000 })
      .toEqual(rounded(stateAfter(model, events.slice(0, count))));

  const gateway = await start();
  const [bySocket, byEvents] = [await open('ws'), await open('http')];
  await publish(0, 300);
  await expectState(bySocket, 300);
  await Promise.all([publish(300, 500), gateway.stop('SIGKILL')]);
  await start();
  await broker.stop();
  await broker.start();
  await publish(500, 700);
  await byEvents.reload();
  await publish(700);
  for (const page of [bySocket, byEvents, await open('ws')]) await expectState(page, Infinity);
});

test('the dashboard shows the shop, with a token', async () => {
  const token = 'sixteen-or-more-characters';
  const [site, { url }] = await Promise.all([startBrowser(), serve([SHOP], { SHOPTWIN_TOKEN: token })]);
  onTestFinished(() => site.stop());
  const page = await site.open('<p>');
  await page.goto(`${url}/?token=${token}`);
  await page.locator('twin-kanban [part~=working]').first().waitFor({ timeout: 60_000 });
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
});
