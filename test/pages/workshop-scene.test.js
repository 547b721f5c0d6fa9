/** A workshop in `<twin-scene>`: its roads, AGVs, warehouses and line heads. */
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  countOf,
  locate,
  minute,
  openScenes,
  openShop,
  pixelsOf,
  push,
  until,
  watchWebGl,
} from '../scenes.js';

const model = JSON.parse(readFileSync('examples/workshop.json', 'utf8'));
const second = (count) => new Date(Date.parse(minute(0)) + 1000 * count).toISOString();
const housing = (id, step, more) => ({ id, product: 'housing', step, status: 'queued', ...more });

/** AGV1 is 8 m along the north road with a part, and AGV2 is overdue at the dock where AGV3 loads. */
const state = {
  at: second(10),
  agvs: {
    AGV1: {
      status: 'driving',
      waypoint: 'North west',
      toward: 'North east',
      haul: 'L1.raw',
      since: second(0),
    },
    AGV2: { status: 'driving', waypoint: 'Junction', toward: 'Raw dock', since: second(-20) },
    AGV3: { status: 'loading', waypoint: 'Raw dock', haul: 'L2.raw', since: second(0) },
  },
  jobs: [
    housing('riding', 'L1.In', { status: 'moving', agv: 'AGV1' }),
    housing('called', 'L1.In'),
    housing('stocked', 'L1.In', { machine: 'L1.In' }),
    housing('finished', 'Dispatch.Inspection'),
    {
      id: 'chore',
      product: 'housing.changeover',
      step: 'changeover',
      machine: 'L1.S1a',
      status: 'processing',
    },
  ],
};

let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(async () => {
  const faults = await page.evaluate(() => [...window.errors, ...window.violations]);
  await page.close();
  expect(faults).toEqual([]);
});
afterAll(() => site.stop());

const near = (...values) => values.map((value) => expect.closeTo(value));
const labels = () => page.locator('[part~=label]').allTextContents();
async function planOf(target) {
  const [x, , z] = (await locate(page, target)).position;
  return [x, -z];
}
async function metresFrom(target, [x, y]) {
  const [across, up] = await planOf(target);
  return Math.hypot(across - x, up - y);
}

test('AGVs and parts are where the state puts them, and a part rides its AGV round a corner', async () => {
  page = await openShop(site, { model, state });
  const agvs = await Promise.all(model.agvs.map(({ id }) => planOf({ agv: id })));
  expect(agvs).toEqual([near(-17, 6), near(-25, -4), near(-25, -2)]);
  expect(await metresFrom({ job: 'riding' }, [-17, 6])).toBeLessThan(0.5);
  expect(await metresFrom({ job: 'called' }, [-28, -2])).toBeLessThan(2.5);
  expect(await metresFrom({ job: 'stocked' }, [-6.5, 2.6])).toBeLessThan(2);
  expect(await metresFrom({ job: 'finished' }, [-6.5, -2.6])).toBeLessThan(2);
  expect(await planOf({ operator: 'L1.Head' })).toEqual(near(-4.5, 0));
  expect(await locate(page, { job: 'chore' })).toBeUndefined();
  expect(await labels()).toEqual(expect.arrayContaining(['AGV11/12', 'AGV3Loading', 'Finished goods']));

  const turn = { status: 'driving', waypoint: 'North east', toward: 'Head 1', haul: 'L1.raw' };
  await push(page, { type: 'agv', at: second(17.5), agv: 'AGV1', ...turn }, { type: 'tick', at: second(20) });
  expect(await planOf({ agv: 'AGV1' })).toEqual(near(-11, 4));
  expect((await locate(page, { agv: 'AGV1' })).matrix.slice(8, 11)).toEqual(near(0, 0, 1));
  expect(await metresFrom({ job: 'riding' }, [-11, 4])).toBeLessThan(0.5);
});

test('the picture has an AGV on a road, racks beside it, and few draw calls', async () => {
  page = await openShop(site, { model, state, noLabels: true }, { viewport: { width: 1200, height: 700 } });
  const stage = await page.locator('.stage').boundingBox();
  const { screen } = await locate(page, { agv: 'AGV2' });
  const patch = (x, size) => ({
    screenshot: () =>
      page.screenshot({
        clip: { x: stage.x + x - size / 2, y: stage.y + screen.y - size / 2, width: size, height: size },
      }),
  });
  const isYellow = ([r, g, b]) => r > 170 && g > 120 && b < 90;
  const isRoad = ([r, g, b]) => r > 80 && r < 125 && b - r > 25 && b - r < 55 && g > r;
  const isCarton = ([r, g, b]) => r > 130 && r - g > 15 && r - g < 50 && g - b > 25 && g - b < 70;
  const [close, wide] = [await pixelsOf(patch(screen.x, 16)), await pixelsOf(patch(screen.x, 200))];
  expect(countOf(close, isYellow)).toBeGreaterThan(10);
  expect(countOf(wide, isRoad)).toBeGreaterThan(1000);
  expect(countOf(wide, isCarton)).toBeGreaterThan(300);
  expect(await page.evaluate(() => window.drawn.at(-1).calls)).toBeLessThanOrEqual(35);
});

test("a skin's rules follow each AGV's status", async () => {
  const status = { default: { hide: ['body'] }, driving: { show: ['body'] } };
  page = await openShop(site, { model, state, skin: { kinds: { agv: { status } } } });
  const isShown = async (agv) => (await locate(page, { agv, node: 'body' })).shown;
  expect([await isShown('AGV1'), await isShown('AGV3')]).toEqual([true, false]);
});

test('AGVs keep apart at high speed with reduced motion, and after a seek', async () => {
  page = await openScenes(
    site,
    `<twin-shop model="/examples/workshop.json" feed="simulated" speed="200">
      <twin-scene></twin-scene><twin-playback></twin-playback></twin-shop>`,
    { reducedMotion: 'reduce' },
  );
  await until(page, () => window.ready > 0);
  const watch = (frames) =>
    page.evaluate(async (frames) => {
      const [scene, seen] = [document.querySelector('twin-scene'), []];
      window.skipDrawing = true;
      while (seen.length < frames) {
        await new Promise(requestAnimationFrame);
        const places = ['AGV1', 'AGV2', 'AGV3'].map((agv) => scene.locate({ agv })?.position);
        if (places.every(Boolean)) seen.push(places);
      }
      return seen;
    }, frames);
  const live = await watch(120);
  expect(new Set(live.map(String)).size).toBeGreaterThan(5);
  await page.getByRole('slider').press('Home');
  await expect.poll(async () => (await watch(1))[0][2]).toEqual(near(-25, 0, 25));
  const gaps = [...live, ...(await watch(5))].flatMap((places) =>
    places.map(([x, , z], a) => Math.hypot(x - places.at(a - 1)[0], z - places.at(a - 1)[2])),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(1.45);
});

test('the demo switches to the workshop', async () => {
  page = await site.open(undefined, { path: '/demo/line.html', before: watchWebGl });
  await page.evaluate(() => {
    window.skipDrawing = true;
    document.querySelector('twin-planner').remove();
  });
  await page.getByLabel('Example').selectOption({ label: 'A workshop with AGVs' });
  await page.locator('twin-scene').scrollIntoViewIfNeeded();
  expect(await until(page, () => document.querySelector('twin-scene').locate({ agv: 'AGV1' })?.shown)).toBe(
    true,
  );
});
