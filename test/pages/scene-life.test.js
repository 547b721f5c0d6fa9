/** Scenes as they come, go, hide and lose their context. */
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  coloursIn,
  differences,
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

let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(() => page.close());
afterAll(() => site.stop());

const SHOP = '<twin-shop model="/examples/shop.json" state="/examples/shop-state.json">';
const liveContexts = () =>
  page.evaluate(() => window.contexts.filter((one) => one.deref()?.isContextLost() === false).length);
const faults = () => page.evaluate(() => [...window.errors, ...window.violations]);

test('without WebGL it says so, and the other tags carry on', async () => {
  const before = () => (HTMLCanvasElement.prototype.getContext = () => null);
  page = await openScenes(
    site,
    `${SHOP}<twin-scene></twin-scene><twin-forecast horizon="8"></twin-forecast></twin-shop>`,
    { before },
  );
  expect(await page.locator('twin-scene [role=alert]').textContent()).toContain('needs WebGL 2');
  await until(page, () => window.results.length > 0);
  expect(await faults()).toEqual([expect.stringContaining('needs WebGL 2')]);
});

test('nothing is drawn while it is hidden or out of view, and it catches up after', async () => {
  page = await openShop(site, TWO_MACHINES);
  const hides = [() => (window.scene.hidden = true), () => (window.scene.style.marginTop = '3000px')];
  for (const [h, hide] of hides.entries()) {
    await page.evaluate(hide);
    await settled(page);
    const draws = await page.evaluate(() => window.draws);
    await push(page, { type: h === 0 ? 'down' : 'up', at: minute(1 + h), machine: 'Mill' });
    expect(await page.evaluate(() => window.draws)).toBe(draws);
    await page.evaluate(() =>
      Object.assign(window.scene, { hidden: false }).style.removeProperty('margin-top'),
    );
    await until(
      page,
      (red) => window.scene.locate({ machine: 'Mill', node: 'lamp-red' }).shown === red,
      h === 0,
    );
  }
});

test('twenty scenes all draw, each its own shop, on one context', async () => {
  page = await openScenes(site, '<main></main>', { viewport: { width: 1000, height: 700 } });
  await page.evaluate(({ model, state }) => {
    const main = document.querySelector('main');
    Object.assign(main.style, { display: 'grid', grid: 'auto / repeat(4, 1fr)' });
    for (let i = 0; i < 20; i++) {
      const machines = i % 2 === 1 ? { Mill: { status: 'down' } } : {};
      main.append(
        Object.assign(document.createElement('twin-scene'), {
          model,
          state: { ...state, machines },
          noLabels: true,
        }),
      );
    }
  }, TWO_MACHINES);
  await until(page, () => window.ready === 20);
  expect(await liveContexts()).toBe(1);
  const pictures = [];
  for (const stage of await page.locator('.stage').all()) pictures.push(await pixelsOf(stage));
  for (const picture of pictures) expect(coloursIn(picture)).toBeGreaterThan(80);
  expect(differences(pictures[0], pictures[1])).toBeGreaterThan(differences(pictures[0], pictures[2]) + 200);
  expect(await faults()).toEqual([]);
});

test('two hundred mounts leak no context, worker or heap', { timeout: 400_000 }, async () => {
  page = await openShop(
    site,
    { ...TWO_MACHINES, overlay: true, replications: 2 },
    { viewport: { width: 320, height: 400 } },
  );
  const tools = await page.context().newCDPSession(page);
  // Most are taken away while they load, after a wait that differs from one to the next.
  const cycle = (count) =>
    page.evaluate(async (count) => {
      window.skipDrawing = true;
      for (let i = 0; i < count; i++) {
        const scene = Object.assign(document.createElement('twin-scene'), { overlay: true, replications: 2 });
        window.shop.append(scene);
        (window.mounted ??= []).push(new WeakRef(scene));
        await new Promise((resolve) =>
          i % 4 === 0 ? scene.addEventListener('twin-ready', resolve) : setTimeout(resolve, (7 * i) % 60),
        );
        scene.remove();
      }
    }, count);
  const heap = async () => {
    await settled(page);
    await page.evaluate(() => (window.drawn = window.results = []));
    for (let i = 0; i < 2; i++) await tools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
    return usedSize + backingStorageSize;
  };
  await cycle(40);
  const [before, workers] = [await heap(), page.workers().length];
  await cycle(200);
  // Compiled code still grows, by about 2 MB.
  expect((await heap()) - before).toBeLessThan(4e6);
  expect(await page.evaluate(() => window.mounted.filter((one) => one.deref()).length)).toBeLessThan(3);
  expect([page.workers().length, await liveContexts()]).toEqual([workers, 1]);
  await page.evaluate(() => window.scene.remove());
  await expect.poll(liveContexts, { timeout: 30_000 }).toBe(0);
  expect(await faults()).toEqual([]);
});

test('a lost context recovers to the same picture, even if the browser never restores it', async () => {
  page = await openShop(site, TWO_MACHINES);
  await page.locator('.stage').press('ArrowLeft');
  await settled(page);
  const before = await pixelsOf(page.locator('.stage'));
  await page.evaluate(() => window.contexts[0].deref().getExtension('WEBGL_lose_context').loseContext());
  await until(page, () => window.contexts.length > 1);
  await expect
    .poll(async () => differences(await pixelsOf(page.locator('.stage')), before), { timeout: 60_000 })
    .toBe(0);
  expect([await liveContexts(), await page.evaluate(() => window.ready), await faults()]).toEqual([1, 1, []]);
});

test('it follows a change of model, and a move on the page', async () => {
  page = await openShop(site, TWO_MACHINES);
  await page.evaluate(() =>
    Object.assign(window.shop, { model: '/examples/shop.json', state: '/examples/shop-state.json' }),
  );
  await until(page, () => window.scene.locate({ machine: 'QD' })?.screen);
  await page.evaluate(() => document.body.append(window.shop));
  await until(page, () => window.ready === 2);
  expect(coloursIn(await pixelsOf(page.locator('.stage')))).toBeGreaterThan(200);
  expect([await page.locator('canvas').count(), await faults()]).toEqual([1, []]);
});

test('its notices go once assets-url and the positions are mended', async () => {
  page = await openScenes(site, '<twin-scene assets-url="/nowhere"></twin-scene>');
  const give = (properties) =>
    page
      .locator('twin-scene')
      .evaluate((scene, properties) => void Object.assign(scene, properties), properties);
  const { model } = TWO_MACHINES;
  const machines = model.machines.map((machine, m) => ({ ...machine, position: { x: 4000 * m, y: 0 } }));
  await give({ model: { ...model, machines } });
  await page.getByText('/nowhere/models/').waitFor();
  await give({ assetsUrl: '/dist' });
  await page.getByText('Give them in metres').waitFor();
  await give({ model });
  await page.getByText('Give them in metres').waitFor({ state: 'detached' });
});

test('it keeps within a low height, and labels of wide letters do not overlap', async () => {
  const machines = Array.from({ length: 12 }, (_, m) => ({ id: `WWWWWWWWWWWWWWWW${m}` }));
  const products = [{ id: 'A', route: machines.map(({ id }) => ({ id, on: { [id]: 1 } })) }];
  page = await openShop(site, { model: { timeUnit: 'h', machines, products } });
  const boxes = await Promise.all(
    (await page.locator('[part~=label]').all()).map((label) => label.boundingBox()),
  );
  expect(boxes.length).toBeGreaterThan(3);
  expect(overlapping(boxes)).toEqual([]);
  await page.evaluate(() => (window.scene.style.height = '170px'));
  const [tag, stage] = [
    await page.locator('twin-scene').boundingBox(),
    await page.locator('.stage').boundingBox(),
  ];
  expect(stage.y + stage.height).toBeLessThan(tag.y + tag.height);
});
