/** What a lone `<twin-forecast>` costs its page. Each load is cold: a new browser context with nothing cached. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { startBrowser } from '../test/browser.js';
import { example, generatedShop, large, running } from './shops.js';

const LOADS = 5;
const STRICT = "default-src 'self'";
const medium = generatedShop({ machines: 200, cellSize: 2, products: 100, steps: 4 });

const CASES = [
  ['Example', example, 'horizon="240"', STRICT],
  ['Example, no workers allowed', example, 'horizon="240"', `${STRICT}; worker-src 'none'`],
  ['200 machines', medium, 'horizon="24"', STRICT],
  ['1,400 machines', large, 'horizon="24" replications="100"', STRICT],
];

export async function pageLoads() {
  const site = await startBrowser();
  site.files.set('/probe.js', {
    headers: { 'content-type': 'text/javascript' },
    body: "addEventListener('twin-result', () => requestAnimationFrame(() => (window.painted ??= performance.now())));",
  });
  const rows = {};
  for (const [name, model, attributes, policy] of CASES) {
    site.files.set('/model.json', { body: JSON.stringify(model) });
    site.files.set('/state.json', { body: JSON.stringify(running(model)) });
    const loads = [];
    for (let i = 0; i < LOADS; i++) {
      const page = await site.open(
        `<script src="/probe.js"></script><script type="module" src="/dist/shoptwin.js"></script>
        <twin-forecast model="/model.json" state="/state.json" ${attributes}></twin-forecast>`,
        { policy },
      );
      await page.evaluate(() =>
        window.results[0] ? null : new Promise((done) => addEventListener('twin-result', () => done())),
      );
      await page.waitForTimeout(300);
      loads.push(
        await page.evaluate(() => ({ painted: window.painted, longest: Math.max(0, ...window.longTasks) })),
      );
      await page.close();
    }
    const scripts = [...new Set(site.requests)].filter((url) => url.startsWith('/dist/'));
    rows[name] = {
      'script, kB gzipped': Math.round(
        scripts.reduce((sum, url) => sum + gzipSync(readFileSync(`.${url}`)).length, 0) / 1000,
      ),
      'first forecast, ms': Math.round(loads.map(({ painted }) => painted).sort((a, b) => a - b)[LOADS >> 1]),
      // The browser reports only the tasks that pass 50 ms.
      'longest task over 50 ms, each load': loads.map(({ longest }) => longest || '-').join(' '),
    };
  }
  console.log(`Chromium ${site.version}`);
  console.table(rows);
  await site.stop();
}
