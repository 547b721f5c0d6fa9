/** The cost of a scene's frames in Chromium, and the script that its page loads. */
/* global addEventListener, document, window */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { startBrowser } from '../test/browser.js';
import { fullFloor, watchWebGl } from '../test/scenes.js';
import { example, running } from './shops.js';

const PAGE = `<script type="module" src="/dist/shoptwin.js"></script><twin-shop><twin-scene></twin-scene></twin-shop>`;
const [WARM_UP, WATCHED] = [8000, 6000];
const CASES = {
  'Example, 60×': [{ model: example, state: running(example) }, 60],
  '500 machines, 60×': [fullFloor(500), 60],
  '500 machines, 3,600×': [fullFloor(500), 3600],
  '5,000 machines, 60×': [fullFloor(5000), 60],
};

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return [mean, ...[0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)])]
    .map((ms) => ms.toFixed(1))
    .join(' / ');
}

export async function sceneFrames() {
  const site = await startBrowser();
  const rows = {};
  for (const [name, [inputs, speed]] of Object.entries(CASES)) {
    const page = await site.open(PAGE, { policy: "default-src 'self'", before: watchWebGl });
    const readyAfter = await page.evaluate(async (inputs) => {
      // Software rendering would take both cores, and hold the page to a frame or so a second.
      window.skipDrawing = true;
      const began = performance.now();
      Object.assign(document.querySelector('twin-shop'), inputs);
      await new Promise((resolve) => addEventListener('twin-ready', resolve));
      return performance.now() - began;
    }, inputs);
    await page.evaluate(
      (speed) => Object.assign(document.querySelector('twin-shop'), { feed: 'simulated', speed }),
      speed,
    );
    await page.waitForTimeout(WARM_UP);
    await page.evaluate(() => (window.drawn = []));
    await page.waitForTimeout(WATCHED);
    const drawn = await page.evaluate(() => window.drawn);
    rows[name] = {
      'ready, ms': Math.round(readyAfter),
      frames: drawn.length,
      'most draw calls': Math.max(...drawn.map(({ calls }) => calls)),
      'script, ms: mean / median / 95th': spread(drawn.map(({ script }) => script)),
    };
    await page.close();
  }
  console.table(rows);

  const tags =
    '<twin-shop model="/examples/shop.json" feed="simulated"><twin-scene overlay></twin-scene></twin-shop>';
  const page = await site.open(PAGE.replace(/<twin-shop>.*/, tags), { before: watchWebGl });
  await page.waitForFunction(() => window.ready > 0 && window.results.length > 0);
  const scripts = [...new Set(site.requests)].filter((path) => path.endsWith('.js'));
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(`.${path}`)).length, 0);
  console.log(
    `A simulated shop with a scene and its forecast loads ${Math.round(bytes / 1000)} kB of gzipped script.`,
  );
  await site.stop();
}
