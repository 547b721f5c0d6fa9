/** The line planner in Chromium, with real pointers and a strict policy. */
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { resultsOf, startBrowser } from '../browser.js';
import { database } from '../sheets.js';

let site;
beforeAll(async () => (site = await startBrowser()));
afterAll(() => site.stop());

const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};
const faultsOf = (page) => page.evaluate(() => [...window.errors, ...window.violations]);

test("a boundary follows a mouse and a finger under default-src 'self'", async () => {
  const page = await site.open(
    `<script type="module" src="/dist/shoptwin.js"></script>
    <twin-planner model="/examples/line.json" evaluations="1"></twin-planner>`,
    { policy: "default-src 'self'", hasTouch: true, viewport: { width: 360, height: 800 } },
  );
  await resultsOf(page);
  const boundary = page.getByRole('slider', { name: 'Boundary of OP10 and OP20' });
  const after = async (station) => {
    const { x, width } = await page.getByRole('img', { name: `Station ${station}:` }).boundingBox();
    return x + width;
  };

  const from = await centreOf(boundary);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(await after(5), from.y + 40, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(await after(4), from.y);
  await expect.poll(() => boundary.getAttribute('aria-valuenow')).toBe('5');
  await page.locator('.output .pill.bad').waitFor();

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const { x, y } = await centreOf(boundary);
  await touch('touchStart', { x, y });
  for (const station of [4, 3, 2]) await touch('touchMove', { x: await after(station), y });
  await touch('touchEnd');
  await expect.poll(() => boundary.getAttribute('aria-valuenow')).toBe('2');
  expect(await faultsOf(page)).toEqual([]);
  await page.close();
});

test('the demo plans its line, and the plan reaches the board', async () => {
  // The scene stays below the fold, as drawing it without a GPU would starve the search.
  const page = await site.open(undefined, {
    path: '/demo/line.html',
    viewport: { width: 1280, height: 450 },
  });
  await resultsOf(page);
  const machine = page.locator('twin-kanban [part~=machine]', { hasText: 'L1.S8a' });
  expect(await machine.textContent()).toContain('OP30');
  await page.getByRole('button', { name: 'Apply to the twin' }).click();
  const restart = page.getByRole('button', { name: 'Apply and restart' });
  await restart.or(page.getByText('Applied.')).waitFor();
  if (await restart.isVisible()) await restart.click();
  await machine.getByText('OP20').first().waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await page.close();
});

test("the demo plans a visitor's CSV files, database and workbook, and says what is wrong with others", async () => {
  const page = await site.open(undefined, {
    path: '/demo/line.html',
    viewport: { width: 1280, height: 450 },
  });
  const open = (files) =>
    page.locator('#files').setInputFiles(
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: '',
        buffer: Buffer.from(content),
      })),
    );
  const outputOf = async (id) => {
    const find = (id) => window.results.find(({ line }) => line === id)?.output.mean;
    return (await page.waitForFunction(find, id)).jsonValue();
  };
  const tables = (robots) => ({
    'lines.csv': `Line,Stations,Station pitch,Robots,Robot speed\nMine,1,3,${robots},1`,
    'processes.csv': 'Product,Process,Time (s),Swap\nA,P,90,10',
  });

  await open(tables(2));
  await page
    .getByRole('alert')
    .getByText(/lines.*robots/is)
    .waitFor();
  await open({ 'routings.csv': 'Product,Step,Machine,Time (s)\nPin,cut,Saw,60' });
  await page.getByRole('alert').getByText('There are no lines in routings.csv.').waitFor();

  await open(tables(1));
  expect(await outputOf('Mine')).toBe(86_400 / 100);
  await open({
    'plant.db': database(`
      CREATE TABLE lines (line, stations, pitch, robots, robot_speed);
      INSERT INTO lines VALUES ('Stored', '1', 3, 1, 1);
      CREATE TABLE processes (product, process, time_s, swap_s);
      INSERT INTO processes VALUES ('A', 'P', 190, 10);`),
  });
  expect(await outputOf('Stored')).toBe(86_400 / 200);

  const template = await page.getByRole('link', { name: 'the workbook' }).getAttribute('href');
  await open({ 'mine.xlsx': readFileSync(`demo/${template}`) });
  await page.locator('twin-kanban [part~=agvs]').waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await page.close();
});
