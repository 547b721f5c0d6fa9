/** The demo that builds a twin from a user's files. */
import { readFileSync } from 'node:fs';
import { modelTables, parseModel, readTables, writeCsv } from 'shoptwin';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { resultsOf, startBrowser } from '../browser.js';
import { example, exampleState } from '../shops.js';
import { steadyLog } from './steady-log.js';

let site, page;
beforeAll(async () => {
  site = await startBrowser();
  site.files.set('/axe.js', {
    headers: { 'content-type': 'text/javascript' },
    body: readFileSync('node_modules/axe-core/axe.min.js'),
  });
});
afterEach(async () => {
  const faults = await page.evaluate(() => [...window.errors, ...window.violations]);
  await page.close();
  expect(faults).toEqual([]);
});
afterAll(() => site.stop());

async function open(options) {
  page = await site.open(undefined, { path: '/demo/import.html', locale: 'en-US', ...options });
  page.setDefaultTimeout(100_000);
}

const give = (files) =>
  page.setInputFiles(
    '#files',
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(content),
    })),
  );
const done = (kind) => page.locator('#status', { hasText: `as ${kind}` }).waitFor();
const rowsOf = async (name) =>
  (await page.getByRole('group', { name, exact: true }).locator('tbody tr').allInnerTexts()).map((row) =>
    row.split('\t'),
  );

async function download(name) {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: `Download ${name}` }).click(),
  ]);
  return readFileSync(await saved.path());
}

test('the sample gives a forecast, its accuracy and a fit, on a page that is accessible and narrow', async () => {
  await open({ viewport: { width: 320, height: 800 } });
  await page.getByRole('button', { name: 'Try a sample' }).press('Enter');
  await done('an event log');
  const results = await resultsOf(page, 3);
  expect(await rowsOf('Routes')).toContainEqual(['Shaft', 'saw → turn → harden → grind → inspect']);
  // The example grinds a lot of shafts in 70 minutes, with an sd of 15.
  const { count, mean } = results.find((result) => result.summary).summary;
  expect(Math.abs(mean - 70)).toBeLessThan((4 * 15) / Math.sqrt(count));
  expect(await page.locator('#accuracy').innerText()).toMatch(/\d+% less error/);
  expect(await page.locator('circle.forecast').count()).toBe(20);

  await page.getByText('Change how it is read').press('Enter');
  await page.addScriptTag({ url: '/axe.js' });
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ exclude: ['#views'] }, { preload: false }),
    );
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`))).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('a dropped log is shown as text, and its downloads hold the same shop', async () => {
  await open();
  const name = '<img src=x>';
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], '<img src=x>.csv'));
      return transfer;
    },
    steadyLog(60).replaceAll('Saw', name),
  );
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
  await done('an event log');
  expect(await rowsOf('Machines')).toContainEqual([name, '1', 'All']);
  expect(await page.locator('main img').count()).toBe(0);
  // Nothing in this shop varies, so every forecast is exact.
  expect(parseFloat(await page.locator('#accuracy .figure').first().innerText())).toBeCloseTo(0, 1);

  const model = JSON.parse(await download('model.json'));
  const workbook = await readTables(new File([await download('shop.xlsx')], 'shop.xlsx'));
  expect(parseModel(workbook.model)).toEqual(parseModel(model));
  // The last job starts at hour 59, and takes an hour and a half.
  expect(Date.parse(JSON.parse(await download('state.json')).at)).toBe(Date.UTC(2027, 0, 4, 60, 30));
});

test('each error opens the field that settles it', async () => {
  await open();
  const log = steadyLog(60, 'Größe,Activity,Machine,Start,End').replace(
    /2027-01-(\d\d)T(.{5}).{8}/g,
    '$1/01/2027 $2',
  );
  await give({ 'log.csv': Buffer.from(log, 'latin1') });
  for (const [label, keys] of [
    ['Encoding', 'windows-1252'],
    ['Job', 'Größe'],
    ['Date order', 'Day'],
  ]) {
    const alert = page.getByRole('alert').filter({ hasText: `“${label}”` });
    expect(await alert.innerText()).not.toContain('--');
    expect(await page.locator('label:has([aria-invalid=true]:focus) span').innerText()).toBe(label);
    await page.keyboard.type(keys);
    await page.getByRole('button', { name: 'Read again' }).press('Enter');
  }
  await page.getByText(/120 operations of 60 jobs, Jan 4\s–\s6, 2027/).waitFor();
  expect(await rowsOf('Columns taken')).toContainEqual(['Job', 'Größe']);
});

test('a workbook, CSV tables and JSON are each told from a log', async () => {
  await open();
  await give({ 'template.xlsx': readFileSync('dist/template.xlsx') });
  await done('a model');
  await resultsOf(page, 2);
  const tables = await writeCsv(await modelTables(example, exampleState));
  for (const files of [
    Object.fromEntries(await Promise.all(tables.map(async (file) => [file.name, await file.text()]))),
    { 'state.json': JSON.stringify(exampleState), 'model.json': JSON.stringify(example) },
  ]) {
    await give(files);
    await page.locator('#status', { hasText: `Read ${Object.keys(files)[0]}` }).waitFor();
    expect((await rowsOf('Machines')).length).toBe(example.machines.length);
    expect(await page.locator('#found').innerText()).toContain(
      `${exampleState.jobs.length} jobs in the shop`,
    );
  }
});

test('a list of times goes to the fit, whose ranking and copy buttons work by keyboard', async () => {
  await open({ permissions: ['clipboard-read'] });
  await give({ 'times.csv': 'minutes\n3\n4\n4.5\n5\n6.5\n7' });
  const [{ summary, recommended, candidates }] = await resultsOf(page);
  expect(summary.mean).toBeCloseTo(5, 9);
  await page.locator('twin-fit [name=family]:checked').press('ArrowDown');
  const { type } = candidates[candidates.findIndex(({ fits }) => fits) + 1].distribution;
  await page.locator('twin-fit [part~=qq]', { hasText: `${type} quantiles` }).waitFor();
  await page.getByRole('button', { name: 'Copy JSON' }).press('Enter');
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).type).toBe(recommended.type);
});

test('cancelling ends the worker, and shows no shop', async () => {
  await open();
  // The worker is held back, so that the work cannot end before the click.
  const cancelled = page.getByRole('button', { name: 'Cancel' }).click();
  await page.route('**/log-worker.js', (route) => cancelled.then(() => route.continue()));
  const ended = page.waitForEvent('worker').then((worker) => worker.waitForEvent('close'));
  await give({ 'log.csv': steadyLog(60) });
  await ended;
  expect(await page.locator('#status').innerText()).toBe('Cancelled.');
  expect(await page.locator('#found, #error').filter({ visible: true }).count()).toBe(0);
});
