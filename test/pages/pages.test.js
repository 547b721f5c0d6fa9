/** Whole pages in Chromium: policies, origins, workers and size. */
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { forecast } from 'shoptwin';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LONE_FORECAST, resultsOf, startBrowser } from '../browser.js';
import { everything } from '../everything.js';
import { example, exampleState } from '../shops.js';

const MODULE = '<script type="module" src="/dist/shoptwin.js"></script>';
let site, expected;
beforeAll(async () => {
  site = await startBrowser();
  expected = await forecast(example, { state: exampleState, horizon: 240 });
});
afterAll(() => site.stop());

async function expectForecast(page, workerUrl) {
  expect(await resultsOf(page)).toEqual([expected]);
  const urls = new Set(
    page.workers().map((worker) =>
      worker
        .url()
        .replace(/^blob:.*/, 'blob')
        .replace(/^http:\/\/[^/]+/, ''),
    ),
  );
  expect([...urls]).toEqual(workerUrl ? [workerUrl] : []);
  await page.close();
}

test('the same seed gives the same bits in Node and Chromium, with 0, 1 or 2 workers', async () => {
  const state = structuredClone(exampleState);
  state.machines = { M4: { status: 'down', since: '2027-03-03T09:30:00Z' }, M1: { workedSinceRepair: 12 } };
  const options = { state, horizon: 240, replications: 500, seed: 77 };
  const inNode = JSON.stringify(await forecast(everything, options));
  const page = await site.open('<p>');
  for (const workers of [0, 1, 2]) {
    // As text, so that the test runner's own loader leaves the import alone.
    const call = `import('/dist/index.js').then(({ forecast }) => forecast(...${JSON.stringify([everything, { ...options, workers }])})).then(JSON.stringify)`;
    expect(await page.evaluate(call)).toBe(inNode);
    expect(page.workers()).toHaveLength(workers);
  }
  await page.close();
});

test("a lone forecast works under default-src 'self', on at most 120 kB of gzipped script", async () => {
  const page = await site.open(MODULE + LONE_FORECAST, { policy: "default-src 'self'" });
  await resultsOf(page);
  const scripts = [...new Set(site.requests)].filter((url) => url.endsWith('.js'));
  expect(scripts).toContain('/dist/worker.js');
  expect(scripts.reduce((sum, url) => sum + gzipSync(readFileSync(`.${url}`)).length, 0)).toBeLessThan(
    120_000,
  );
  expect(await page.evaluate(() => window.violations)).toEqual([]);
  await expectForecast(page, '/dist/worker.js');
});

test('a lone forecast loads neither the reducer nor the panels of a shop', async () => {
  const page = await site.open(MODULE + LONE_FORECAST);
  await resultsOf(page);
  for (const chunk of ['twin', 'extras']) {
    expect(existsSync(`dist/${chunk}.js`)).toBe(true);
    expect(site.requests).not.toContain(`/dist/${chunk}.js`);
  }
  await page.close();
});

test("the integrator's worker URL comes first, and a wrong one is passed over", async () => {
  site.files.set('/lib/w.js', {
    headers: { 'content-type': 'text/javascript' },
    body: readFileSync('dist/worker.js'),
  });
  const tag = (url) => MODULE + LONE_FORECAST.replace('>', ` worker-url="${url}">`);
  await expectForecast(await site.open(tag('/lib/w.js')), '/lib/w.js');
  await expectForecast(await site.open(tag('/lib/missing.js')), '/dist/worker.js');
});

test('a script from another origin runs its workers from a blob', async () => {
  await expectForecast(
    await site.open(MODULE.replace('/dist', `${site.elsewhere}/dist`) + LONE_FORECAST),
    'blob',
  );
});

test.each(["default-src 'self'; worker-src 'none'", "require-trusted-types-for 'script'"])(
  'under %s it runs on the page',
  async (policy) => {
    await expectForecast(await site.open(MODULE + LONE_FORECAST, { policy }), undefined);
  },
);

test('the classic script works, even when it is loaded twice', async () => {
  const script = '<script src="/dist/shoptwin.classic.js"></script>';
  await expectForecast(
    await site.open(script + script + LONE_FORECAST, { policy: "default-src 'self'" }),
    '/dist/worker.js',
  );
});

test('alone, with `every`, it fetches its state again', async () => {
  const serveState = (at) => site.files.set('/now.json', { body: JSON.stringify({ at }) });
  serveState('2027-01-01T00:00:00Z');
  const page = await site.open(
    `${MODULE}<twin-forecast model="/examples/shop.json" state="/now.json" horizon="5" every="0.2"></twin-forecast>`,
  );
  await resultsOf(page);
  serveState('2027-01-02T00:00:00Z');
  await expect
    .poll(async () => (await resultsOf(page)).at(-1).at, { timeout: 30_000 })
    .toBe('2027-01-02T00:00:00Z');
  await page.close();
});

test("playback works by keyboard and touch under default-src 'self'", async () => {
  const page = await site.open(
    `${MODULE}<twin-shop model="/examples/shop.json" state="/examples/shop-state.json">
      <twin-playback></twin-playback><twin-kanban></twin-kanban></twin-shop>`,
    { policy: "default-src 'self'", hasTouch: true },
  );
  const slider = page.getByRole('slider');
  const badge = page.locator('twin-kanban [part~=badge]');
  await slider.press('ArrowRight');
  await badge.getByText('Simulated future').waitFor();
  await slider.press('ArrowLeft');
  await badge.waitFor({ state: 'detached' });
  await slider.tap({ position: { x: 1100, y: 10 } });
  await badge.waitFor();
  await page.getByRole('button', { name: 'QD', exact: true }).press('Enter');
  await page.getByRole('button', { name: 'QD', pressed: true }).waitFor();
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});

test('the demo runs live, and its buttons reach the board and the forecast', async () => {
  const page = await site.open(undefined, { path: '/' });
  await resultsOf(page);
  await page.getByRole('button', { name: 'Break M3' }).click();
  await page.locator('twin-kanban [part~=down]', { hasText: 'M3' }).waitFor();
  await page.getByRole('button', { name: 'Rush order' }).click();
  await page.locator('twin-forecast th', { hasText: 'RUSH1' }).waitFor();
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});
