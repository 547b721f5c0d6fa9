/** `attachTwin` in scenes that a host owns: bundled with its @babylonjs/core, and beside the global script. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import { coloursIn, differences, minute, pixelsOf, TWO_MACHINES, until, watchWebGl } from '../scenes.js';

const APP = 'node_modules/.cache/plugin-host';
const CANVAS = '<p>Above</p><div><canvas width="640" height="400"></canvas></div>';
const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
let site, page;
beforeAll(async () => (site = await startBrowser()));
afterEach(() => page.close());
afterAll(async () => {
  await site.stop();
  rmSync(APP, { recursive: true, force: true });
});

/** Each gives a page with `BABYLON`, `shoptwin.attachTwin` and the tags. */
const HOSTS = {
  async 'a bundled app'() {
    mkdirSync(APP, { recursive: true });
    writeFileSync(
      join(APP, 'index.html'),
      `<script type="module">
        import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
        import { Engine } from '@babylonjs/core/Engines/engine.js';
        import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
        import { Scene } from '@babylonjs/core/scene.js';
        import { attachTwin } from '../../../dist/babylon.js';
        Object.assign(window, { BABYLON: { ArcRotateCamera, Engine, Vector3, Scene }, shoptwin: { attachTwin } });
      </script>${CANVAS}`,
    );
    await build({ root: APP, configFile: false, logLevel: 'error', build: { minify: false } });
    for (const file of readdirSync(join(APP, 'dist/assets')))
      site.files.set(`/assets/${file}`, script(readFileSync(join(APP, 'dist/assets', file))));
    return readFileSync(join(APP, 'dist/index.html'), 'utf8');
  },
  'the global script'() {
    site.files.set('/babylon.js', script(readFileSync('node_modules/babylonjs/babylon.js')));
    return `<script src="/babylon.js"></script><script src="/dist/shoptwin.babylon.js"></script>${CANVAS}`;
  },
};

/** Runs in the page. `census()` counts all that a plugin could leave behind. */
function ownScene(rightHanded) {
  const { ArcRotateCamera, Engine, Scene, Vector3 } = window.BABYLON;
  const engine = new Engine(document.querySelector('canvas'), true);
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: rightHanded });
  new ArcRotateCamera('host', (rightHanded ? 1 : -1) * (Math.PI / 2), 1, 26, new Vector3(9, 0, 0), scene);
  engine.runRenderLoop(() => scene.render());
  const lists = [
    'meshes',
    'transformNodes',
    'materials',
    'textures',
    'geometries',
    'lights',
    'cameras',
    'skeletons',
    'animationGroups',
  ];
  const observables = ['onBeforeRenderObservable', 'onAfterRenderObservable', 'onDisposeObservable'];
  const census = () => ({
    ...Object.fromEntries(lists.map((list) => [list, scene[list].length])),
    ...Object.fromEntries(observables.map((name) => [name, scene[name].observers.length])),
    uploaded: engine.getLoadedTexturesCache().length,
    environment: [scene.environmentTexture, scene.environmentBRDFTexture].map(Boolean),
    elements: document.body.querySelectorAll('*').length,
  });
  Object.assign(window, { scene, census });
}

const picture = () => pixelsOf(page.locator('canvas'));
const matches = (expected) =>
  expect.poll(async () => differences(await picture(), expected), { timeout: 60_000 }).toBeLessThan(300);

describe.each(Object.keys(HOSTS))('in %s', (name) => {
  let html;
  beforeAll(async () => (html = await HOSTS[name]()));

  async function open(rightHanded) {
    page = await site.open(html, { policy: "default-src 'self'", before: watchWebGl });
    await page.evaluate(ownScene, rightHanded);
    await until(page, () => window.scene.getFrameId() > 2);
  }
  const attach = (options) =>
    page.evaluate(`import('/dist/index.js').then(({ Twin }) => {
      const { model, state } = ${JSON.stringify(TWO_MACHINES)};
      window.twin = new Twin(model, state);
      const onError = ({ message }) => window.errors.push(message);
      window.view = shoptwin.attachTwin(scene, twin, { ...${JSON.stringify(options ?? {})}, onError, onSelect: (picked) => (window.picked = picked) });
      return view.ready;
    })`);

  test('it draws, follows its twin, is picked from, and detaches without a trace', async () => {
    await open(false);
    const [census, empty] = [await page.evaluate(() => window.census()), await picture()];
    await attach();
    expect(coloursIn(await picture())).toBeGreaterThan(200);
    await page.evaluate((at) => window.twin.push({ type: 'down', at, machine: 'Mill' }), minute(1));
    await until(page, () => window.view.locate({ machine: 'Mill', node: 'lamp-red' }).shown);

    const { screen } = await page.evaluate(() => window.view.locate({ machine: 'CMM' }));
    await page.locator('canvas').click({ position: screen });
    expect(await page.evaluate(() => window.picked)).toEqual({ machine: 'CMM' });
    const [canvas, label] = [
      await page.locator('canvas').boundingBox(),
      await page.getByText('CMM').boundingBox(),
    ];
    expect(Math.abs(label.x - canvas.x - screen.x)).toBeLessThan(80);

    await page.locator('canvas').blur();
    await page.evaluate(() => window.view.detach());
    await matches(empty);
    expect(await page.evaluate(() => window.census())).toEqual(census);
    expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  });

  test('a scene of either hand shows the same, and a restored context too', async () => {
    await open(false);
    await attach({ labels: false });
    const left = await picture();
    await page.close();
    await open(true);
    await attach({ labels: false });
    await matches(left);
    await page.evaluate(async () => {
      const loser = window.contexts[0].deref().getExtension('WEBGL_lose_context');
      const engine = window.scene.getEngine();
      engine.onContextLostObservable.addOnce(() => setTimeout(() => loser.restoreContext()));
      loser.loseContext();
      await new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
    });
    await matches(left);
  });

  test('it takes a <twin-shop> that is not defined yet, moves with its root, and may detach while it loads', async () => {
    await open(false);
    const census = await page.evaluate(() => window.census());
    await page.evaluate(`(async () => {
      const shop = document.body.appendChild(Object.assign(document.createElement('twin-shop'), ${JSON.stringify(TWO_MACHINES)}));
      window.view = shoptwin.attachTwin(scene, shop);
      view.root.position.y = 5;
      await import('/dist/shoptwin.js');
      await view.ready;
      shop.addEventListener('twin-select', ({ detail }) => (window.picked = detail));
      view.select({ job: 'J2' });
      window.found = view.locate({ machine: 'CMM' }).position;
      view.detach();
      for (const wait of [0, 5, 20, 50, 100]) {
        const early = shoptwin.attachTwin(scene, shop);
        await new Promise((resolve) => setTimeout(resolve, wait));
        early.detach();
      }
      shop.remove();
    })()`);
    expect(await page.evaluate(() => [window.found, window.picked])).toEqual([
      [20, 5, expect.closeTo(0)],
      { job: 'J2' },
    ]);
    await expect.poll(() => page.evaluate(() => window.census()), { timeout: 30_000 }).toEqual(census);
    const refusal = (call) => page.evaluate(call).catch(({ message }) => message);
    expect(await refusal(() => window.shoptwin.attachTwin(window.scene, {}))).toContain(
      'expected a <twin-shop> element, or a Twin',
    );
    expect(await refusal(() => window.shoptwin.attachTwin(window.scene, {}, { skn: 1 }))).toContain(
      'Did you mean "skin"',
    );
    expect(await page.evaluate(() => window.errors)).toEqual([]);
  });
});

describe("a host's own ways", () => {
  /** The page has a `scene` with a camera and no render loop, and `attach(options, scene)`. */
  async function open(around = (canvas) => canvas) {
    const html = HOSTS['the global script']().replace(
      CANVAS,
      around('<canvas width="320" height="200"></canvas>'),
    );
    page = await site.open(html);
    await page.evaluate(`import('/dist/index.js').then(({ Twin }) => {
      const { model, state } = ${JSON.stringify(TWO_MACHINES)};
      window.sceneOn = (engine) =>
        new BABYLON.ArcRotateCamera('host', -Math.PI / 2, 1, 26, new BABYLON.Vector3(9, 0, 0), new BABYLON.Scene(engine)).getScene();
      window.scene = sceneOn(new BABYLON.Engine(document.querySelector('canvas')));
      window.attach = (options, scene = window.scene) =>
        shoptwin.attachTwin(scene, new Twin(model, state), { onChange: () => scene.render(), ...options });
    })`);
  }

  test('it may draw within onChange, which tells of detaching too', async () => {
    await open();
    await page.evaluate(() => (window.view = window.attach()).ready);
    expect(coloursIn(await picture())).toBeGreaterThan(100);
    await page.evaluate(() => window.view.detach());
    await expect.poll(async () => coloursIn(await picture()), { timeout: 10_000 }).toBe(1);
  });

  test('it works on a NullEngine, where ready rejects if the engine is disposed of first', async () => {
    await open();
    const outcomes = await page.evaluate(async () => {
      const scene = window.sceneOn(new window.BABYLON.NullEngine());
      const first = window.attach({}, scene);
      await first.ready;
      const [{ position }, second] = [first.locate({ machine: 'CMM' }), window.attach({}, scene)];
      scene.getEngine().dispose();
      return [position[0], await second.ready.catch(({ name }) => name)];
    });
    expect(outcomes).toEqual([20, 'AbortError']);
  });

  test('two twins have one sun each, and files that load in step leave the scene its own look-up table', async () => {
    await open();
    // Files in data URLs wait for nothing, so two that are alike take turns within one task.
    const dataUrl = (bytes) =>
      `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
    const triangle = {
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri: dataUrl(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 1).buffer) }],
    };
    const model = (generator) => ({
      model: dataUrl(JSON.stringify({ asset: { version: '2.0', generator }, ...triangle })),
    });
    const found = await page.evaluate(
      async (skin) => {
        const { attach, scene } = window;
        await Promise.all([attach({ skin }).ready, attach().ready]);
        const suns = new Set(scene.meshes.map(({ lightSources }) => lightSources.length));
        return { suns: [...suns], hasTable: Boolean(scene.environmentBRDFTexture) };
      },
      { kinds: { rack: model('rack'), pallet: model('pallet') } },
    );
    expect(found).toEqual({ suns: [1], hasTable: false });
  });

  test('labels and clicks keep to a canvas that is scaled, and scrolled out of sight', async () => {
    await open(
      (canvas) => `<div style="transform: scale(2.5); transform-origin: 0 0; padding-top: 100px">
        <div id="port" style="height: 140px; overflow: auto">${canvas}<p style="height: 300px"></p></div></div>`,
    );
    await page.evaluate(
      () => (window.view = window.attach({ onSelect: (picked) => (window.picked = picked) })).ready,
    );
    const { screen } = await page.evaluate(() => window.view.locate({ machine: 'CMM' }));
    const [canvas, label] = [await page.locator('canvas').boundingBox(), page.getByText('CMM')];
    const [x, y] = [canvas.x + 2.5 * screen.x, canvas.y + 2.5 * screen.y];
    const before = await label.boundingBox();
    expect(Math.hypot(before.x - x, before.y - y)).toBeLessThan(150);
    await page.mouse.click(x, y - 5);
    expect(await page.evaluate(() => window.picked)).toEqual({ machine: 'CMM' });

    await page.evaluate(() => (window.port.scrollTop = 140));
    await expect
      .poll(async () => (await label.boundingBox()).y, { timeout: 10_000 })
      .toBeCloseTo(before.y - 350, -1);
    const { height, ...corner } = await label.boundingBox();
    expect(
      coloursIn(await pixelsOf({ screenshot: () => page.screenshot({ clip: { height, ...corner } }) })),
    ).toBe(1);
  });
});
