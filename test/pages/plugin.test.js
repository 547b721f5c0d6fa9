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
