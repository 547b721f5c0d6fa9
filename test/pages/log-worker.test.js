/** `learn()` and `backtest()` in Chromium, where a worker holds the log. */
import { backtest, learn } from 'shoptwin';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import { steadyLog } from './steady-log.js';

const LOG = steadyLog(60);
const CUTS = { cuts: [0.7, 0.8], replications: 20 };
let site;
beforeAll(async () => {
  site = await startBrowser();
});
afterAll(() => site.stop());

/** A page with the package as `window.shoptwin`. `started` gets the name of each worker, and `ended` its end. */
async function open({ origin = '', policy } = {}) {
  const page = await site.open('<p>', { policy });
  const [started, ended] = [[], []];
  page.on('worker', (worker) => {
    const name = worker.url().startsWith('blob:') ? 'blob' : worker.url().split('/').at(-1);
    started.push(name);
    worker.on('close', () => ended.push(name));
  });
  // As text, so that the test runner's own loader leaves the import alone.
  await page.evaluate(`import('${origin}/dist/index.js').then((module) => void (window.shoptwin = module))`);
  return { page, started, ended };
}

const call = (page, name, text, options) =>
  page.evaluate(
    ([name, text, options]) => window.shoptwin[name](new File([text], 'log.csv'), options),
    [name, text, options],
  );

test("under default-src 'self' both run in log-worker.js, which then ends, and agree with Node", async () => {
  const { page, started, ended } = await open({ policy: "default-src 'self'" });
  const file = new File([LOG], 'log.csv');
  const learned = await call(page, 'learn', LOG);
  expect(learned.log).toMatchObject({ jobs: 60, operations: 120 });
  expect(learned).toEqual(await learn(file));
  expect(started).toEqual(['log-worker.js']);
  expect(await call(page, 'backtest', LOG, CUTS)).toEqual(await backtest(file, CUTS));
  await expect.poll(() => ended, { timeout: 30_000 }).toEqual(['log-worker.js', 'log-worker.js']);
  expect(site.requests).not.toContain('/dist/learner.js');
  expect(site.requests).not.toContain('/dist/learner-source.js');
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});

test.each([
  ['from another origin uses a blob', () => ({ origin: site.elsewhere }), ['blob']],
  ["under worker-src 'none' uses the page", () => ({ policy: "default-src 'self'; worker-src 'none'" }), []],
])('a script %s', async (_, options, workers) => {
  const { page, started } = await open(options());
  expect(await call(page, 'learn', LOG)).toEqual(await learn(new File([LOG], 'log.csv')));
  expect(started).toEqual(workers);
  await page.close();
});

test("the worker's errors arrive as InputError, with their place", async () => {
  const { page, started } = await open();
  const bad = `${LOG}\nJ61,cut,Saw,2027-01-20 10:00,soon`;
  const error = await page.evaluate(
    (text) =>
      window.shoptwin.learn(new File([text], 'log.csv')).catch((error) => ({
        isInputError: error instanceof window.shoptwin.InputError,
        message: error.message,
        problems: error.problems,
      })),
    bad,
  );
  const { message, problems } = await learn(new File([bad], 'log.csv')).catch((error) => error);
  expect(error).toEqual({ isInputError: true, message, problems });
  expect(problems[0].place).toContain('row 122, column E');
  expect(started).toEqual(['log-worker.js']);
  await page.close();
});

test.each(['learn', 'backtest'])('an abort during %s rejects it, and ends the worker', async (name) => {
  const { page, ended } = await open();
  const reason = await page.evaluate(
    ([name, text]) => {
      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: () => controller.abort() };
      return window.shoptwin[name](new File([text], 'log.csv'), options).catch((error) => error.name);
    },
    [name, steadyLog(20_000)],
  );
  expect(reason).toBe('AbortError');
  await expect.poll(() => ended, { timeout: 30_000 }).toEqual(['log-worker.js']);
  expect(await page.evaluate(() => window.errors)).toEqual([]);
  await page.close();
});
