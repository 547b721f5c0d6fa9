/** The workbench in Chromium, under a strict policy, with a real keyboard. */
import { readFileSync } from 'node:fs';
import { runVdevs } from 'shoptwin';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { LONE_FORECAST, resultsOf, startBrowser } from '../browser.js';

const SCRIPTS = {
  module: '<script type="module" src="/dist/shoptwin.js"></script>',
  classic: '<script src="/dist/shoptwin.classic.js"></script>',
};
const STRICT = { policy: "default-src 'self'" };
const CELL = readFileSync('examples/cell.vdevs', 'utf8');
const PATIENT = { timeout: 30_000 };

let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(async () => {
  const faults = await page.evaluate(() => [...window.errors, ...window.violations]);
  await page.close();
  expect(faults).toEqual([]);
});
afterAll(() => site.stop());

async function openCell(attributes = '', { script = SCRIPTS.module, options = STRICT } = {}) {
  page = await site.open(
    `${script}<twin-vdevs src="/examples/cell.vdevs" ${attributes}></twin-vdevs>`,
    options,
  );
  await page.locator('.member').first().waitFor();
}
const named = (name) => page.getByRole('button', { name });
const property = (name) => page.locator('twin-vdevs').evaluate((tag, key) => tag[key], name);

test.each(['module', 'classic'])('the %s script gives the same result as Node', async (kind) => {
  await openCell('until="36000" seed="7" autoplay', { script: SCRIPTS[kind] });
  expect(await resultsOf(page)).toEqual([await runVdevs(CELL, { until: 36_000, seed: 7 })]);
  expect(page.workers().map((worker) => new URL(worker.url()).pathname)).toEqual(['/dist/vdevs-worker.js']);
});

test.each(['module', 'classic'])('with no workbench, the %s script loads none of it', async (kind) => {
  page = await site.open(SCRIPTS[kind] + LONE_FORECAST);
  await resultsOf(page);
  const code = site.requests
    .filter((url) => url.endsWith('.js'))
    .map((url) => readFileSync(`.${url}`, 'utf8'));
  // A word of CodeMirror, of dagre and of the checker, and a coefficient of stdlib's sine.
  const signs = /cm-content|rankdir|has no meaning here|\.00833333333332249/;
  expect(code.join().match(signs)?.[0]).toBeUndefined();
});

test('an error is marked as it is typed, its entry goes to it, and mending it runs the new text', async () => {
  await openCell('until="100"');
  const { keyboard } = page;
  await page.evaluate(() => addEventListener('twin-edit', ({ detail }) => (window.edited = detail)));
  await page.getByRole('textbox').press('Control+End');
  await keyboard.type('coupled complex Plant { one = Cel }');
  const mark = page.locator('.cm-lintRange-error');
  expect(await mark.innerText()).toBe('Cel');
  await mark.hover();
  expect(await page.locator('.cm-tooltip-lint').innerText()).toContain('"Cell"');

  await keyboard.press('Control+Home');
  await named(/^Line 67/).press('Enter');
  for (let presses = 0; presses < 3; presses++) await keyboard.press('Delete');
  await keyboard.type('Cell');
  await named(/^one, Cell/).waitFor();
  expect(await mark.count()).toBe(0);
  const mended = `${CELL}coupled complex Plant { one = Cell }`;
  expect([await property('source'), await page.evaluate(() => window.edited)]).toEqual([mended, mended]);

  // Tab leaves the editor, for the zoom buttons, the breadcrumb and then the members.
  for (let presses = 0; presses < 4; presses++) await keyboard.press('Tab');
  await keyboard.press('Enter');
  await named(/^source, Generator/)
    .and(page.locator(':focus'))
    .waitFor();
  await keyboard.press('ArrowRight');
  await named(/^infeed, Server/)
    .and(page.locator(':focus'))
    .waitFor();
  await named('Run').press('Enter');
  expect((await resultsOf(page))[0].blocks).toHaveProperty(['one.robot']);
});

test('typing over a selection breaks no policy', async () => {
  await openCell();
  await page.getByRole('textbox').press('Control+A');
  await page.keyboard.type('# empty');
  await expect.poll(() => property('source')).toBe('# empty');
});

test('a file is opened, and saved as it is', async () => {
  await openCell();
  const text = readFileSync('examples/devstone.vdevs', 'utf8');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), named('Open…').click()]);
  await chooser.setFiles('examples/devstone.vdevs');
  await named(/^seed, Seed/).waitFor();
  const [saved] = await Promise.all([page.waitForEvent('download'), named('Save').click()]);
  expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'utf8')]).toEqual([
    'devstone.vdevs',
    text,
  ]);
});

test('a device that the page names is called, and removing the tag hangs up', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const heard = [];
  server.on('connection', (socket) => socket.on('message', (data) => heard.push(JSON.parse(data))));
  await openCell('', { options: {} });
  const devices = { cncExecute: { mode: 'held', url: `ws://127.0.0.1:${server.address().port}` } };
  await page
    .locator('twin-vdevs')
    .evaluate((tag, given) => void Object.assign(tag, { devices: given }).play(), devices);
  await expect.poll(() => heard, PATIENT).toMatchObject([{ type: 'call', block: 'processor1' }]);
  await page.locator('twin-vdevs').evaluate((tag) => tag.remove());
  await expect.poll(() => server.clients.size, PATIENT).toBe(0);
  expect(heard.map(({ type }) => type)).toEqual(['call', 'cancel']);
  server.close();
});

test('the demo shows the run in its scene, and changes example', async () => {
  const before = () => addEventListener('twin-ready', () => (window.ready = true));
  page = await site.open(undefined, { path: '/demo/vdevs.html', before });
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('60');
  await expect.poll(() => page.evaluate(() => window.ready), PATIENT).toBe(true);
  // A scene that is out of sight is not drawn again.
  await page.locator('twin-scene').scrollIntoViewIfNeeded();
  await page.locator('twin-scene [part~=label][part~=working]').first().waitFor({ state: 'attached' });
  await page.selectOption('#example', 'devstone');
  await named(/^top, Layer/).waitFor();
});
