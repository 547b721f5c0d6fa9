/** Skins, on glTF files that are made here. */
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMaterialsUnlit, KHRMaterialsVariants } from '@gltf-transform/extensions';
import Ajv from 'ajv';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import {
  countOf,
  differences,
  isMagenta,
  isRed,
  locate,
  minute,
  openShop,
  pixelsOf,
  push,
  settled,
  TWO_MACHINES,
  until,
  watchWebGl,
} from '../scenes.js';

let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(() => page?.close());
afterAll(() => site.stop());

/** Two upright squares of 2 units, `Base` and on it `Arm`, whose `Tip` is 2 further up. A clip lifts the arm by 1. */
function crane({ extras, texture } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const data = (type, values) =>
    document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);
  const unlit = document.createExtension(KHRMaterialsUnlit);
  const paint = (name, colour) =>
    document
      .createMaterial(name)
      .setBaseColorFactor([...colour, 1])
      .setExtension('KHR_materials_unlit', unlit.createUnlit());
  const [white, magenta] = [paint('White', [1, 1, 1]), paint('Magenta', [1, 0, 1])];
  paint('Red', [1, 0, 0]);
  if (texture)
    white.setBaseColorTexture(document.createTexture('Decal').setImage(texture).setMimeType('image/png'));
  const variants = document.createExtension(KHRMaterialsVariants);
  const mapping = variants.createMapping().setMaterial(magenta).addVariant(variants.createVariant('Alarm'));
  const square = document
    .createPrimitive()
    .setAttribute('POSITION', data('VEC3', [-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0]))
    .setMaterial(white)
    .setExtension('KHR_materials_variants', variants.createMappingList().addMapping(mapping));
  const mesh = document.createMesh().addPrimitive(square);
  const arm = document
    .createNode('Arm')
    .setMesh(mesh)
    .setTranslation([0, 2, 0])
    .addChild(document.createNode('Tip').setTranslation([0, 2, 0]));
  document
    .createScene()
    .addChild(document.createNode('Base').setMesh(mesh).addChild(arm))
    .setExtras(extras ?? {});
  const sampler = document
    .createAnimationSampler()
    .setInput(data('SCALAR', [0, 0.2]))
    .setOutput(data('VEC3', [0, 2, 0, 0, 3, 0]));
  document
    .createAnimation('Lift')
    .addSampler(sampler)
    .addChannel(
      document.createAnimationChannel().setSampler(sampler).setTargetNode(arm).setTargetPath('translation'),
    );
  return document;
}

async function serve(path, document) {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions([KHRMaterialsUnlit, KHRMaterialsVariants, EXTMeshoptCompression])
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  site.files.set(path, { body: Buffer.from(await io.writeBinary(document)) });
}

async function open(skin, options) {
  site.files.set('/vendor/skin.json', { body: JSON.stringify(skin) });
  page = await openShop(site, { ...TWO_MACHINES, skin: '/vendor/skin.json', noLabels: true }, options);
}

const look = (bindings) => ({ machines: { Mill: { model: 'crane.glb', ...bindings } } });
const picture = () => pixelsOf(page.locator('twin-scene .stage'));
const errors = () => page.evaluate(() => [...window.errors, ...window.violations]);
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const tip = async () => (await locate(page, { machine: 'Mill', node: 'Tip' })).position;
const down = () => push(page, { type: 'down', at: minute(1), machine: 'Mill' });

test('scale, anchors and joints pose a model as geometry says', async () => {
  await serve('/vendor/crane.glb', crane());
  const joints = [
    { signal: 'A', node: 'Arm', axis: 'z', sign: -1, offset: 30 },
    { signal: 'Reach', node: 'Tip', axis: 'y', motion: 'slide', scale: 0.001 },
  ];
  await open(look({ scale: 0.5, anchors: { parts: ['Arm'], operator: [4, 0, 2] }, joints }));
  expect(await tip()).toEqual(near([0, 2, 0]));
  expect((await locate(page, { job: 'J1' })).position).toEqual(near([0, 1, 0]));
  expect((await locate(page, { operator: 'O1' })).position).toEqual(near([2, 0, 1]));
  // -120 + 30 degrees about z lays the arm along +x, and 1,000 mm makes it 3 units long.
  await push(page, { type: 'signals', at: minute(0), machine: 'Mill', values: { A: 120, Reach: 1000 } });
  expect(await tip()).toEqual(near([1.5, 1, 0]));
  expect(await errors()).toEqual([]);
});

test('size, turn and origin place a model, and progress is a signal', async () => {
  await serve('/vendor/crane.glb', crane());
  const joints = [{ signal: 'progress', node: 'Tip', axis: 'x', motion: 'slide', scale: 4 }];
  await open(look({ size: 2, turn: 90, anchors: { origin: 'Arm' }, joints }));
  // The job is half done, so the tip is 2 units along x, which the turn lays along -z.
  expect(await tip()).toEqual(near([0, 1, -1]));
});

test.each([
  ['a variant', { variant: 'Alarm' }, isMagenta],
  ['a material', { materials: { Base: 'Magenta' } }, isMagenta],
  ['a colour', { colors: { Base: '#ff00ff' } }, isMagenta],
  ["a child's own material", { materials: { Base: 'White', Arm: 'Magenta' } }, isMagenta],
])('a status can show %s', async (_, rule, isIt) => {
  await serve('/vendor/crane.glb', crane());
  await open(look({ status: { down: rule } }));
  expect(countOf(await picture(), isIt)).toBe(0);
  await down();
  expect(countOf(await picture(), isIt)).toBeGreaterThan(1000);
});

test('bindings travel in extras, as an object or as text, and the skin overrides them by status', async () => {
  const bindings = {
    status: {
      default: { hide: ['Arm'] },
      working: { colors: { Base: '#ff00ff' } },
      down: { show: ['Arm'], clip: 'Lift', loop: false },
    },
  };
  for (const shoptwin of [bindings, JSON.stringify(bindings)]) {
    await page?.close();
    await serve('/vendor/crane.glb', crane({ extras: { shoptwin } }));
    await open(look({ status: { working: { materials: { Base: 'Red' } } } }));
    const working = await picture();
    expect([countOf(working, isMagenta) > 100, countOf(working, isRed) > 1000]).toEqual([false, true]);
    expect((await locate(page, { machine: 'Mill', node: 'Arm' })).shown).toBe(false);
    await down();
    expect(await locate(page, { machine: 'Mill', node: 'Arm' })).toMatchObject({
      shown: true,
      position: near([0, 3, 0]),
    });
  }
});

test('whatever is missing is named, and has a stand-in', async () => {
  await serve('/vendor/crane.glb', crane({ texture: new Uint8Array([1, 2, 3]) }));
  site.files.set('/vendor/page.glb', { body: '<!doctype html>' });
  await open({
    kinds: { rack: { model: 'page.glb' } },
    machines: {
      Mill: {
        model: 'crane.glb',
        status: { working: { clip: 'Lyft', variant: 'Alarm' } },
        joints: [{ signal: 'A', node: 'Elbow', axis: 'x' }],
      },
      CMM: { model: 'gone.glb' },
      Mil: {},
    },
  });
  const told = (await errors()).join('\n');
  for (const cause of [
    /gone\.glb: the server answered 404/,
    /page\.glb: it is not a whole glTF 2.0 file/,
    /texture Decal in .*crane\.glb: it is not an image/,
    /status\.working: there is no clip "Lyft"\. Did you mean "Lift"/,
    /joints\[0\]: there is no node "Elbow"/,
    /"Mil" is not in the model\. Did you mean "Mill"/,
  ])
    expect(told).toMatch(cause);
  expect(await page.locator('[part=warning]').count()).toBeGreaterThan(0);
  expect((await locate(page, { machine: 'CMM', node: 'probe' })).shown).toBe(true);
  expect(countOf(await picture(), isMagenta)).toBeGreaterThan(1000);

  await page.evaluate(() => (window.scene.skin = null));
  await until(page, () => window.scene.locate({ machine: 'Mill', node: 'door' }));
  expect(await page.locator('[part=warning]').count()).toBe(0);
});

test('a skin that does not fit the schema is refused with the place, and the built-in models stand in', async () => {
  await open(look({ joints: [{ signal: 'A', node: 'Arm', axis: 'w' }], scael: 2 }));
  expect((await errors()).join()).toMatch(
    /machines\.Mill\.joints\[0\]\.axis: "w".*\n.*scael.*Did you mean "scale"/,
  );
  expect((await locate(page, { machine: 'Mill', node: 'door' })).shown).toBe(true);
});

test('a model in millimetres is pointed out', async () => {
  const document = crane();
  document.getRoot().listScenes()[0].listChildren()[0].setScale([1000, 1000, 1000]);
  await serve('/vendor/crane.glb', document);
  await open({ kinds: { agv: { model: 'crane.glb' }, rack: { model: 'crane.glb', scale: 0.001 } } });
  expect(await errors()).toEqual([
    expect.stringContaining('4,000 m long. If it is in millimetres, give 0.001'),
  ]);
});

test('meshopt is decoded where the policy allows WebAssembly, and explained where it does not', async () => {
  const document = crane();
  document.createExtension(EXTMeshoptCompression).setRequired(true);
  await serve('/vendor/crane.glb', document);
  await open(look({ status: { default: { variant: 'Alarm' } } }), {
    policy: "default-src 'self' 'wasm-unsafe-eval'",
  });
  expect([countOf(await picture(), isMagenta) > 1000, await errors()]).toEqual([true, []]);
  await page.close();
  await open(look());
  expect((await errors()).join()).toMatch(/crane\.glb: it is compressed by meshopt.*wasm-unsafe-eval/);
});

test('the demo switches between two skins, and the second fits the published schema', async () => {
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  const fits = new Ajv({ strictTuples: false }).compile(read('dist/schemas/skin.schema.json'));
  expect([fits(read('dist/models/example/skin.json')), fits(look({ scale: 'large' }))]).toEqual([
    true,
    false,
  ]);

  page = await site.open(undefined, {
    path: '/demo/scene.html',
    before: watchWebGl,
    viewport: { width: 700, height: 700 },
  });
  await until(page, () => window.ready > 0);
  await page.evaluate(() => document.querySelector('twin-playback').pause());
  await settled(page);
  const before = await picture();
  await page.getByLabel('Skin').selectOption({ index: 1 });
  await until(page, () => document.querySelector('twin-scene').locate({ machine: 'Mill', node: 'Ram' }));
  await settled(page);
  expect(differences(await picture(), before)).toBeGreaterThan(before.length / 5);
  expect(await errors()).toEqual([]);
});
