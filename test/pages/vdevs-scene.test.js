/** VDEVS runs in the 3D scene, and machines that signals move. */
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  countOf,
  differences,
  locate,
  minute,
  openScenes,
  openShop,
  pixelsOf,
  push,
  settled,
  until,
} from '../scenes.js';

let site, page;
beforeAll(async () => {
  site = await startBrowser();
  const body = "import { openVdevs } from '/dist/index.js'; window.openVdevs = openVdevs;";
  site.files.set('/functions.js', { headers: { 'content-type': 'text/javascript' }, body });
});
afterAll(() => site.stop());
afterEach(async () => {
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});

/** An example in a scene, as `window.run`. */
async function openRun(name) {
  page = await openScenes(
    site,
    '<script type="module" src="/functions.js"></script><twin-shop><twin-scene></twin-scene></twin-shop>',
  );
  await page.evaluate(async (name) => {
    const load = async (path) => (await fetch(`/examples/${path}`)).text();
    const at = '2027-03-01T10:00:00Z';
    const run = (window.run = await window.openVdevs(await load(name), { events: true, load, at }));
    window.scene = document.querySelector('twin-scene');
    Object.assign(document.querySelector('twin-shop'), { model: run.twinModel, feed: run.events$ });
  }, name);
  await until(page, () => window.ready > 0);
}

async function playTo(time) {
  await page.evaluate((until) => window.run.play({ until }), time);
  await settled(page);
}

/** Steps until a block has entered a state, and gives the run's result there. */
async function stepTo(block, state) {
  const result = await page.evaluate(
    async ([block, state]) => {
      for (; ; await window.run.step()) {
        const result = await window.run.result();
        if (result.blocks[block].state === state) return result;
      }
    },
    [block, state],
  );
  await settled(page);
  return result;
}

/** On the floor plan, with z up. */
async function whereIs(target) {
  const [x, z, back] = (await locate(page, target)).position;
  return [x, -back, z];
}
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));
const isOrange = ([r, g, b]) => r > 180 && g > 70 && g < 0.65 * r && b < 0.4 * r;
const HALF_SHAFT = 0.09;

test("the arm's gripper is where forward() says", async () => {
  await openRun('kinematics.vdevs');
  for (let pose = 0; pose < 3; pose++) {
    await stepTo('pendant', 'Note');
    const { x, y, z } = (await stepTo('pendant', 'Send')).blocks.pendant.variables.grip;
    expect(await whereIs({ machine: 'Arm', node: 'grip' })).toEqual(near([x, y, z]));
  }
});

test('a part rides the conveyor, is lifted from where it lies, and is put where the lathe holds it', async () => {
  await openRun('robot-cell.vdevs');
  // Half of its 16 s on the belt.
  await playTo(45 + 8);
  expect(await whereIs({ job: 'P1' })).toEqual(near([0, 2.3, 0.75]));
  const before = await pixelsOf(page.locator('twin-scene'));
  expect(countOf(before, isOrange)).toBeGreaterThan(200);

  const expectInGripper = async () => {
    const [x, y, z] = await whereIs({ machine: 'cell.robot', node: 'grip' });
    expect(await whereIs({ job: 'P1' })).toEqual(near([x, y, z - HALF_SHAFT]));
  };
  // It is on the conveyor; in the air; in the lathe's jaws; and let go.
  for (const state of ['Grip', 'Lift', 'Swing', 'Release', 'Withdraw']) {
    await stepTo('cell.robot.tender', state);
    await expectInGripper();
  }
  expect(await whereIs({ job: 'P1' })).toEqual(near([-2.05 + 0.3, -0.06, 1.06]));
  expect(differences(before, await pixelsOf(page.locator('twin-scene')))).toBeGreaterThan(500);
});

test('pose signals move a machine smoothly, with its label and its part', async () => {
  const machines = [
    { id: 'Cart', kind: 'agv', position: { x: 0, y: 0 } },
    { id: 'Mill', position: { x: 12, y: 0 } },
  ];
  page = await openShop(site, {
    model: { timeUnit: 'min', machines, products: [{ id: 'A', route: [{ id: 'ride', on: { Cart: 5 } }] }] },
    state: { at: minute(0), jobs: [{ id: 'J', product: 'A', machine: 'Cart', status: 'processing' }] },
  });
  const label = page.getByText('Cart', { exact: true });
  const [[x, y, z], box] = [await whereIs({ job: 'J' }), await label.boundingBox()];
  await page.evaluate(() => {
    window.seen = new Set();
    const look = () => {
      window.seen.add(window.scene.locate({ machine: 'Cart' }).position[0]);
      requestAnimationFrame(look);
    };
    look();
    window.skipDrawing = true;
  });
  await page.waitForTimeout(1000);
  const values = { 'pose.x': 6, 'pose.y': -1, 'pose.z': 0.5, 'pose.angle': 90 };
  await push(page, { type: 'signals', at: minute(1), machine: 'Cart', values });
  expect(await whereIs({ machine: 'Cart' })).toEqual(near([6, -1, 0.5]));
  expect(await whereIs({ job: 'J' })).toEqual(near([6 - y, -1 + x, 0.5 + z]));
  expect((await label.boundingBox()).x).toBeGreaterThan(box.x + 100);
  expect(await page.evaluate(() => window.seen.size)).toBeGreaterThan(2);
});
