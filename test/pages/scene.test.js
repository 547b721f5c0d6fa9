/** What `<twin-scene>` shows, by its poses and its pixels, and how it is steered. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  coloursIn,
  countOf,
  differences,
  fullFloor,
  isRed,
  locate,
  minute,
  openScenes,
  openShop,
  overlapping,
  pixelsOf,
  push,
  settled,
  TWO_MACHINES,
  until,
} from '../scenes.js';
import { example, exampleState } from '../shops.js';

let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(async () => {
  const faults = await page.evaluate(() => [...window.errors, ...window.violations]);
  await page.close();
  expect(faults).toEqual([]);
});
afterAll(() => site.stop());

const stage = () => page.locator('.stage');
const placeOf = async (target) => (await locate(page, target)).position;
const lamps = async (machine) => {
  const lit = await Promise.all(
    ['red', 'amber', 'green'].map(
      async (colour) => (await locate(page, { machine, node: `lamp-${colour}` })).shown && colour,
    ),
  );
  return lit.filter(Boolean);
};
const labels = () => page.locator('[part~=label]').allTextContents();
async function pointAt(target) {
  const [{ x, y }, { screen }] = [await stage().boundingBox(), await locate(page, target)];
  return [x + screen.x, y + screen.y];
}

test('a simulated shop with its forecast asks only its own origin, for less than 650 kB of script', async () => {
  const asked = [];
  page = await openScenes(
    site,
    '<twin-shop model="/examples/shop.json" feed="simulated"><twin-scene overlay></twin-scene></twin-shop>',
  );
  page.on('request', (request) => asked.push(new URL(request.url()).origin));
  await until(page, () => window.ready > 0 && window.results.length > 0);
  expect(new Set(asked)).toEqual(new Set([new URL(page.url()).origin]));
  const scripts = [...new Set(site.requests)].filter((path) => path.endsWith('.js'));
  expect(scripts).toEqual(
    expect.arrayContaining(['/dist/simulator.js', '/dist/worker.js', '/dist/viewer.js']),
  );
  expect(scripts.reduce((sum, path) => sum + gzipSync(readFileSync(`.${path}`)).length, 0)).toBeLessThan(
    650_000,
  );
});

test('the classic script loads the scene only when there is one', async () => {
  page = await site.open(
    '<script src="/dist/shoptwin.classic.js"></script><twin-kanban model="/examples/shop.json"></twin-kanban>',
    { policy: "default-src 'self'" },
  );
  await page.locator('[part~=machine]').first().waitFor();
  expect(site.requests).not.toContain('/dist/viewer.js');
  await page.evaluate(() => {
    document.body.innerHTML = '<twin-scene model="/examples/shop.json"></twin-scene>';
    return new Promise((resolve) => addEventListener('twin-ready', () => resolve()));
  });
  expect(coloursIn(await pixelsOf(stage()))).toBeGreaterThan(200);
});

test('machines stand at their positions, with parts in them, in their queues, and an operator in front', async () => {
  const { model, state } = structuredClone(TWO_MACHINES);
  model.machines[1].position = { x: 20, y: 6, angle: 90 };
  page = await openShop(site, { model, state });
  expect(await placeOf({ machine: 'CMM' })).toEqual([20, 0, -6]);
  // Turned a quarter anticlockwise, its front faces +x.
  expect((await locate(page, { machine: 'CMM' })).matrix.slice(8, 11)).toEqual(
    [1, 0, 0].map((value) => expect.closeTo(value)),
  );
  const [inside, first, second, operator] = await Promise.all(
    [{ job: 'J1' }, { job: 'J2' }, { job: 'J3' }, { operator: 'O1' }].map(placeOf),
  );
  expect(Math.hypot(inside[0], inside[2])).toBeLessThan(1);
  expect(inside[1]).toBeGreaterThan(0.6);
  expect(Math.max(first[0], second[0])).toBeLessThan(-1.7);
  expect(first[2] - second[2]).toBeGreaterThan(0.4);
  expect(operator[2]).toBeGreaterThan(1.2);
  expect(await labels()).toEqual(expect.arrayContaining(['Mill+2', 'CMM']));
});

test('a failure lights the red lamp, opens the door and reddens the floor, and then nothing more is drawn', async () => {
  page = await openShop(site, { ...TWO_MACHINES, noLabels: true });
  const [closed, before] = [await placeOf({ machine: 'Mill', node: 'door' }), await pixelsOf(stage())];
  expect(await lamps('Mill')).toEqual(['green']);
  await push(page, { type: 'down', at: minute(1), machine: 'Mill' });
  expect(await lamps('Mill')).toEqual(['red']);
  expect(Math.abs((await placeOf({ machine: 'Mill', node: 'door' }))[0] - closed[0])).toBeGreaterThan(0.3);
  const pinkish = ([r, g, b]) => r > g + 50 && r > b + 50 && Math.abs(g - b) < 20;
  expect(countOf(await pixelsOf(stage()), pinkish)).toBeGreaterThan(countOf(before, pinkish) + 1000);

  const draws = await page.evaluate(() => window.draws);
  await page.waitForTimeout(500);
  expect(await page.evaluate(() => window.draws)).toBe(draws);
});

test("a part's journey follows the shop's clock, and ends only when the shop says so", async () => {
  page = await openShop(site, TWO_MACHINES);
  const job = { job: 'J1', step: 'check', machine: 'CMM' };
  const xAt = async (at) => {
    await push(page, { type: 'tick', at: minute(at) });
    return (await placeOf({ job: 'J1' }))[0];
  };
  await push(
    page,
    { type: 'finished', at: minute(0), job: 'J1', step: 'mill' },
    { type: 'moving', at: minute(0), ...job },
  );
  const [start, third, sixth, overdue] = [await xAt(0), await xAt(3), await xAt(6), await xAt(60)];
  expect(sixth - third).toBeCloseTo(third - start, 0);
  expect(third - start).toBeCloseTo(0.3 * 20, 0);
  expect(overdue).toBeLessThan(19);
  await push(page, { type: 'started', at: minute(61), ...job });
  expect(Math.abs((await placeOf({ job: 'J1' }))[0] - 20)).toBeLessThan(1);
  await push(page, { type: 'finished', at: minute(66), ...job });
  expect(await locate(page, { job: 'J1' })).toBeUndefined();
});

test('it moves while a simulated shop runs, stands still when playback pauses it, and shows the past', async () => {
  page = await openShop(site, TWO_MACHINES, { beside: '<twin-playback></twin-playback>' });
  await page.evaluate(
    () => (window.start = window.scene.locate({ machine: 'Mill', node: 'spindle' }).matrix.join()),
  );
  await page.evaluate(() => Object.assign(window.shop, { feed: 'simulated', speed: 60 }));
  await until(
    page,
    () => window.scene.locate({ machine: 'Mill', node: 'spindle' }).matrix.join() !== window.start,
  );
  await page.evaluate(() => (window.shop.speed = 3600));
  await until(page, () => !window.scene.locate({ job: 'J1' }));
  await page.evaluate(() => document.querySelector('twin-playback').pause());
  await settled(page);
  await page.evaluate((at) => document.querySelector('twin-playback').seek(at), minute(1));
  await settled(page);
  expect(Math.abs((await placeOf({ job: 'J1' }))[0])).toBeLessThan(1);
  expect(await page.locator('twin-scene header').innerText()).toMatch(/past/i);
});

test('a click picks a machine or a part in every tag, and one on the floor clears the pick', async () => {
  page = await openShop(site, { ...TWO_MACHINES, noLabels: true }, { beside: '<twin-kanban></twin-kanban>' });
  await page.evaluate(() => {
    window.picks = [];
    addEventListener('twin-select', ({ detail }) => window.picks.push(detail));
  });
  const pressed = () => page.locator('twin-kanban [aria-pressed=true]').allInnerTexts();
  await page.mouse.click(...(await pointAt({ machine: 'CMM' })));
  await expect.poll(pressed).toEqual(['CMM']);
  await page.mouse.click(...(await pointAt({ job: 'J2' })));
  await expect.poll(pressed).toEqual(['J2']);
  await stage().click({ position: { x: 3, y: 3 } });
  expect(await page.evaluate(() => window.picks)).toEqual([{ machine: 'CMM' }, { job: 'J2' }, {}]);

  await page.evaluate(() => (window.scene.noLabels = false));
  await page.locator('twin-kanban').getByRole('button', { name: 'Mill' }).click();
  await expect
    .poll(() => page.locator('[part~=label][part~=selected]').innerText())
    .toMatch(/Mill\s*Working/);
});

test('the pointer, two fingers and the keys move the camera, and a drag picks nothing', async () => {
  page = await openShop(site, TWO_MACHINES, { hasTouch: true });
  await page.evaluate(() => addEventListener('twin-select', ({ detail }) => (window.picked = detail)));
  const span = async () => {
    await settled(page);
    const [a, b] = [(await locate(page, { job: 'J2' })).screen, (await locate(page, { job: 'J1' })).screen];
    return { x: a.x, length: Math.hypot(b.x - a.x, b.y - a.y), slope: Math.atan2(b.y - a.y, b.x - a.x) };
  };
  const home = await span();
  const [x, y] = await pointAt({ job: 'J2' });
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await span()).length).toBeGreaterThan(1.4 * home.length);
  expect(Math.abs((await span()).x - home.x)).toBeLessThan(25);

  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 2 });
  await page.mouse.up();
  expect(Math.abs((await span()).slope - home.slope)).toBeGreaterThan(0.05);
  expect(await page.evaluate(() => window.picked)).toBeUndefined();

  await stage().press('Home');
  expect((await span()).x).toBeCloseTo(home.x, 1);
  await stage().press('Shift+ArrowLeft');
  expect((await span()).x).toBeGreaterThan(home.x + 10);
  await stage().press('Home');
  await stage().press('PageDown');
  expect(await page.evaluate(() => window.picked)).toEqual({ machine: 'Mill' });

  await settled(page);
  const touches = await page.context().newCDPSession(page);
  const fingers = (type, ...offsets) =>
    touches.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: offsets.map((offset, id) => ({ x: 400 + offset, y, id })),
    });
  await fingers('touchStart', -80, 80);
  await fingers('touchMove', -40, 40);
  await fingers('touchEnd');
  expect((await span()).length / home.length).toBeCloseTo(0.5, 1);
});

test('the top view is a plan, and the camera keeps to a job that it follows', async () => {
  page = await openShop(site, { ...TWO_MACHINES, view: 'top' });
  const [mill, cmm] = [await pointAt({ machine: 'Mill' }), await pointAt({ machine: 'CMM' })];
  expect(cmm[1]).toBeCloseTo(mill[1], 0);
  expect(cmm[0]).toBeGreaterThan(mill[0] + 300);

  await page.evaluate(() => window.shop.select({ job: 'J1' }));
  await page.getByRole('button', { name: 'Follow a job' }).click();
  await push(
    page,
    { type: 'finished', at: minute(1), job: 'J1', step: 'mill' },
    { type: 'started', at: minute(1), job: 'J1', step: 'check', machine: 'CMM' },
  );
  const { width } = await stage().boundingBox();
  expect((await locate(page, { job: 'J1' })).screen.x).toBeCloseTo(width / 2, -1);
  expect((await locate(page, { machine: 'Mill' })).screen).toBeUndefined();
});

test('the overlay shows load, the bottleneck and late jobs', async () => {
  page = await openShop(site, TWO_MACHINES);
  const before = await pixelsOf(stage());
  await page.getByRole('button', { name: 'Forecast' }).click();
  // The mill has 75 of the day's 1,440 minutes to work.
  await expect.poll(labels, { timeout: 60_000 }).toContain('Mill+2load 5%Bottleneck1 at risk');
  await page.evaluate(() => (window.scene.noLabels = true));
  await settled(page);
  expect(countOf(await pixelsOf(stage()), isRed)).toBeGreaterThan(countOf(before, isRed) + 10);
  await page.evaluate(() => Object.assign(window.scene, { overlay: false, noLabels: false }));
  await settled(page);
  expect(differences(await pixelsOf(stage()), before)).toBe(0);
});

test('labels never overlap on a narrow page, ids stay text, and slotted HTML sits on its machine', async () => {
  const model = JSON.parse(JSON.stringify(example).replaceAll('"M4"', '"<img src=x>"'));
  const state = { ...exampleState, machines: { '<img src=x>': { status: 'down' } } };
  const inside = '<button slot="machine:QD">Call</button>';
  page = await openShop(site, { model, state }, { inside, viewport: { width: 420, height: 700 } });
  expect(await labels()).toContain('<img src=x>Down');
  const boxes = await Promise.all(
    (await page.locator('[part~=label]').all()).map((label) => label.boundingBox()),
  );
  expect(boxes.length).toBeGreaterThan(6);
  expect(overlapping(boxes)).toEqual([]);

  const button = page.getByRole('button', { name: 'Call' });
  const [{ x, y, width }, [machineX, machineY]] = [
    await button.boundingBox(),
    await pointAt({ machine: 'QD' }),
  ];
  expect(Math.abs(x + width / 2 - machineX)).toBeLessThan(20);
  expect(y).toBeLessThan(machineY);
  await page.evaluate(() => {
    addEventListener('twin-select', () => window.errors.push('A click on slotted content picked something.'));
    document.querySelector('button').onclick = ({ target }) => target.remove();
  });
  await button.click();
  await expect.poll(() => page.locator('[part=pin]').count()).toBe(0);

  site.files.set('/axe.js', {
    headers: { 'content-type': 'text/javascript' },
    body: readFileSync('node_modules/axe-core/axe.min.js'),
  });
  await page.addScriptTag({ url: '/axe.js' });
  const { violations } = await page.evaluate(() => window.axe.run(window.scene, { preload: false }));
  expect(violations.map(({ id }) => id)).toEqual([]);
});

test("a line's robot rides its rail at its own speed, and then reaches for its machine", async () => {
  const model = JSON.parse(readFileSync('examples/line.json', 'utf8'));
  const second = (count) => new Date(Date.parse(minute(0)) + 1000 * count).toISOString();
  const job = {
    id: 'J1',
    product: 'housing',
    step: 'OP10',
    machine: 'L1.S3a',
    status: 'setup',
    operator: 'L1.R1',
    since: second(0),
  };
  page = await openShop(
    site,
    { model, state: { at: second(5), jobs: [job] } },
    { viewport: { width: 500, height: 400 } },
  );
  const grip = () => placeOf({ operator: 'L1.R1', node: 'grip' });
  expect(await placeOf({ operator: 'L1.R1' })).toEqual([5 * 0.8, 0, 0].map((value) => expect.closeTo(value)));
  expect((await grip())[2]).toBeCloseTo(0);
  // It arrives after 7.5 s, and the swap takes 35.
  await push(page, { type: 'tick', at: second(25) });
  const [x, , z] = await grip();
  expect([x, z < -1.3]).toEqual([expect.closeTo(6), true]);
});

test('500 machines and 5,000 parts take at most 60 draw calls, shadows and overlay included', async () => {
  page = await openShop(
    site,
    { ...fullFloor(500), overlay: true, horizon: 60, replications: 2 },
    { viewport: { width: 400, height: 400 } },
  );
  await until(page, () => window.results.length > 0);
  await settled(page);
  const shown = await page.evaluate(() =>
    Array.from({ length: 5000 }, (_, j) => window.scene.locate({ job: `J${j}` }).shown),
  );
  expect(shown.filter(Boolean)).toHaveLength(5000);
  expect(
    Math.max(...(await page.evaluate(() => window.drawn.map(({ calls }) => calls)))),
  ).toBeLessThanOrEqual(60);
  expect(coloursIn(await pixelsOf(stage()))).toBeGreaterThan(100);
});
