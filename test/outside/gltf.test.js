/** Published glTF files in a skin. They are in ../shared, whose README gives their sources. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  countOf,
  differences,
  isRed,
  locate,
  minute,
  openShop,
  pixelsOf,
  push,
  TWO_MACHINES,
} from '../scenes.js';

const FOLDER = fileURLToPath(new URL('../../../shared/data/gltf/', import.meta.url));
let site, page;
beforeAll(async () => {
  site = await startBrowser();
  for (const path of readdirSync(FOLDER, { recursive: true }))
    if (statSync(FOLDER + path).isFile())
      site.files.set(`/gltf/${path}`, { body: readFileSync(FOLDER + path) });
});
afterEach(() => page.close());
afterAll(() => site.stop());

async function open(skin) {
  page = await openShop(site, { ...TWO_MACHINES, skin, noLabels: true });
}
const picture = () => pixelsOf(page.locator('.stage'));
const errors = () => page.evaluate(() => [...window.errors, ...window.violations]);
const placeOf = async (machine, node) => (await locate(page, { machine, node })).position;
const isOrange = ([r, g, b]) => r > 170 && r > 1.15 * g && g > 1.25 * b;

test("Kenney's arm and conveyor have their texture, and signals bend the arm", async () => {
  const joints = [
    { signal: 'Turn', node: 'element-a', axis: 'y' },
    { signal: 'Shoulder', node: 'element-b', axis: 'x', sign: -1 },
  ];
  await open({
    kinds: { conveyor: { model: '/gltf/kenney/conveyor.glb' } },
    machines: { Mill: { model: '/gltf/kenney/robot-arm-a.glb', anchors: { origin: [0, 0, 0] }, joints } },
  });
  const upright = await picture();
  await push(page, { type: 'signals', at: minute(0), machine: 'Mill', values: { Turn: 90, Shoulder: -90 } });
  // The shoulder is 0.6 up, and the wrist 1.6 beyond it: tipped towards +z, then turned to +x.
  expect(await placeOf('Mill', 'element-f')).toEqual([1.6, 0.6, 0].map((value) => expect.closeTo(value, 3)));
  expect(differences(await picture(), upright)).toBeGreaterThan(500);
  expect(site.requests).toContain('/gltf/kenney/Textures/colormap.png');
  expect(await errors()).toEqual([]);
});

test("the Draco box is decoded under default-src 'self', by a decoder from the page's origin", async () => {
  await open({ machines: { CMM: { model: '/gltf/Box_Draco.glb', size: 3 } } });
  expect(countOf(await picture(), isRed)).toBeGreaterThan(3000);
  expect(site.requests).toContain('/dist/decoders/draco.js');
  expect(await errors()).toEqual([]);
});

test('each fox plays the clip of its own status, in its skin', async () => {
  const status = { working: { clip: 'Run' } };
  await open({ kinds: { machine: { model: '/gltf/fox/Fox.gltf', size: 5, turn: 90, status } } });
  const before = await picture();
  expect(countOf(before, isOrange)).toBeGreaterThan(1500);
  const feet = () => Promise.all(['Mill', 'CMM'].map((machine) => placeOf(machine, 'b_LeftFoot02_018')));
  const [running, resting] = await feet();
  // A quarter of a second of the shop's time is as much of the clip.
  await push(page, { type: 'tick', at: new Date(Date.parse(minute(0)) + 250).toISOString() });
  const [ran, rested] = await feet();
  expect(Math.hypot(...ran.map((value, axis) => value - running[axis]))).toBeGreaterThan(0.2);
  expect(rested).toEqual(resting);
  expect(differences(await picture(), before)).toBeGreaterThan(800);
  expect(await errors()).toEqual([]);
});

test('a missing texture is named, and its model is drawn without it', async () => {
  await open({ machines: { Mill: { model: '/gltf/missing-texture/machine.glb', size: 3 } } });
  expect(await errors()).toEqual([
    expect.stringMatching(/missing-texture\/Textures\/colormap\.png: the server answered 404/),
  ]);
  expect((await locate(page, { machine: 'Mill', node: 'machine' })).shown).toBe(true);
});
