/** A real Chromium, and two servers of the built package on different origins. */
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/chromium.js';
import { serve } from '../scripts/serve.js';

export const LONE_FORECAST =
  '<twin-forecast model="/examples/shop.json" state="/examples/shop-state.json" horizon="240"></twin-forecast>';

/** `files` maps paths to what is served there, ahead of the repository's own files. */
export async function startBrowser() {
  const files = new Map();
  const requests = [];
  const intercept = (request, response) => {
    const file = files.get(request.url);
    requests.push(request.url);
    response.setHeader('access-control-allow-origin', '*');
    if (file) response.writeHead(file.status ?? 200, file.headers).end(file.body);
    return file;
  };
  const [home, away] = [await serve({ intercept }), await serve({ intercept })];
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });

  /** Opens a page, which keeps its `results`, `errors`, `violations` of its policy and `longTasks` on `window`. `before` runs in it first. */
  async function open(body, { policy, path = '/page', before, ...options } = {}) {
    const headers = {
      'content-type': 'text/html; charset=utf-8',
      ...(policy && { 'content-security-policy': policy }),
    };
    if (body)
      files.set(path, { headers, body: `<!doctype html><link rel="icon" href="/demo/icon.svg">${body}` });
    requests.length = 0;
    const page = await browser.newPage(options);
    await page.addInitScript(() => {
      Object.assign(window, { results: [], errors: [], violations: [], longTasks: [] });
      addEventListener('twin-result', ({ detail }) => window.results.push(detail));
      addEventListener('twin-error', ({ detail }) => window.errors.push(detail.message));
      addEventListener('error', ({ message }) => window.errors.push(message));
      addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
      addEventListener('securitypolicyviolation', ({ effectiveDirective }) =>
        window.violations.push(effectiveDirective),
      );
      const observer = new PerformanceObserver((list) =>
        window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
      );
      observer.observe({ type: 'longtask' });
    });
    if (before) await page.addInitScript(before);
    await page.goto(home.origin + path);
    return page;
  }

  async function stop() {
    await browser.close();
    for (const { server } of [home, away]) server.close();
  }
  return { open, stop, files, requests, elsewhere: away.origin, version: browser.version() };
}

/** Waits for a page's forecasts, and fails with its error if one comes first. */
export async function resultsOf(page, count = 1) {
  for (;;) {
    const { ready, errors } = await page.evaluate(
      (n) => ({ ready: window.results.length >= n, errors: window.errors }),
      count,
    );
    if (errors.length > 0) throw new Error(errors.join('\n'));
    if (ready) return page.evaluate(() => window.results);
    await page.waitForTimeout(50);
  }
}
