/** Scenes on a page, watched from outside. */
import { decode } from 'fast-png';

/**
 * Runs in a page before its scripts. It keeps `contexts`, the number of `draws`, the `drawn` frames with their draw
 * calls and milliseconds of script, and how many scenes are `ready`.
 */
export function watchWebGl() {
  Object.assign(window, { contexts: [], draws: 0, drawn: [], ready: 0 });
  addEventListener('twin-ready', () => window.ready++);
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    const context = getContext.call(this, type, ...rest);
    const isNew =
      type.startsWith('webgl') && context && !window.contexts.some((known) => known.deref() === context);
    if (isNew) window.contexts.push(new WeakRef(context));
    return context;
  };
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      window.draws++;
      if (!window.skipDrawing) draw.apply(this, args);
    };
  }
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const [draws, began] = [window.draws, performance.now()];
      callback(time);
      if (window.draws > draws)
        window.drawn.push({ calls: window.draws - draws, script: performance.now() - began });
    });
}

const KINDS = ['machining-centre', 'lathe', 'measuring-machine', 'oven', 'bench', 'robot'];

/** Lines of five machines of every kind, with operators and transport, and ten jobs at each machine. */
export function fullFloor(size) {
  const machines = Array.from({ length: size }, (_, m) => ({
    id: `M${m}`,
    kind: KINDS[m % KINDS.length],
    ...(m % 25 === 0 && { operator: { skill: 'any' } }),
  }));
  const products = Array.from({ length: size / 5 }, (_, p) => ({
    id: `P${p}`,
    arrivals: { type: 'exponential', mean: 30 },
    route: [0, 1, 2, 3, 4].map((s) => ({
      id: `S${s}`,
      on: { [`M${5 * p + s}`]: { type: 'normal', mean: 30, sd: 8 } },
      ...(s === 2 && { transport: 3 }),
    })),
  }));
  const operators = Array.from({ length: size / 25 }, (_, o) => ({ id: `O${o}`, skills: ['any'] }));
  const jobs = Array.from({ length: 10 * size }, (_, j) => ({
    id: `J${j}`,
    product: `P${Math.floor((j % size) / 5)}`,
    step: `S${j % 5}`,
    machine: `M${j % size}`,
    ...(j < size ? { status: 'processing', worked: (7 * j) % 30 } : { status: 'queued' }),
  }));
  return {
    model: { timeUnit: 'min', machines, products, operators },
    state: { at: '2027-03-01T10:00:00Z', jobs },
  };
}

/** Opens a page under the strictest policy, on which WebGL is watched. */
export function openScenes(site, body, options) {
  const script = '<script type="module" src="/dist/shoptwin.js"></script>';
  const viewport = { width: 800, height: 600 };
  return site.open(script + body, { policy: "default-src 'self'", before: watchWebGl, viewport, ...options });
}

/** Waits until a function gives something true in the page. Playwright's own wait evaluates text, which the policy forbids. */
export async function until(page, test, argument) {
  for (const deadline = Date.now() + 100_000; Date.now() < deadline; await page.waitForTimeout(50)) {
    const value = await page.evaluate(test, argument);
    if (value) return value;
  }
  throw new Error(`Never true: ${test}. Errors: ${await page.evaluate(() => window.errors)}`);
}

/** Waits until nothing has been drawn for some frames. */
export function settled(page) {
  return until(page, async () => {
    const before = window.draws;
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    return window.draws === before;
  });
}

/** One `<twin-scene>` in a `<twin-shop>`, once it is ready. They are `window.scene` and `window.shop`. */
export async function openShop(
  site,
  { model, state, ...properties },
  { inside = '', beside = '', ...options } = {},
) {
  const page = await openScenes(
    site,
    `<twin-shop><twin-scene>${inside}</twin-scene>${beside}</twin-shop>`,
    options,
  );
  await page.evaluate(
    ([inputs, properties]) => {
      window.scene = Object.assign(document.querySelector('twin-scene'), properties);
      window.shop = Object.assign(document.querySelector('twin-shop'), inputs);
    },
    [{ model, state }, properties],
  );
  await until(page, () => window.ready > 0);
  await settled(page);
  return page;
}

export const locate = (page, target) => page.evaluate((target) => window.scene.locate(target), target);

export async function push(page, ...events) {
  await page.evaluate((events) => window.shop.push(events), events);
  await settled(page);
}

/** What an element looks like, as `[red, green, blue]` for each pixel. */
export async function pixelsOf(locator) {
  const { data, channels } = decode(await locator.screenshot());
  return Array.from({ length: data.length / channels }, (_, i) => [
    ...data.subarray(channels * i, channels * i + 3),
  ]);
}

export const isRed = ([r, g, b]) => r > 150 && r > 1.5 * g && r > 1.5 * b && g < 1.4 * b + 20;
export const isMagenta = ([r, g, b]) => r > 100 && b > 100 && 2 * g < r;
export const countOf = (pixels, test) => pixels.filter(test).length;
export const coloursIn = (pixels) =>
  new Set(pixels.map((pixel) => pixel.map((value) => value >> 3).join())).size;
export const differences = (some, others) =>
  countOf(some, (pixel, i) => pixel.some((value, c) => Math.abs(value - others[i][c]) > 12));

/** Those of some boxes that overlap another. */
export function overlapping(boxes) {
  const overlap = (a, b) =>
    a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return boxes.filter((a) => boxes.some((b) => overlap(a, b)));
}

export const minute = (count) => new Date(Date.UTC(2027, 2, 1, 10, count)).toISOString();

/** A mill and a measuring machine 20 m apart, with a job in the mill and two in its queue. */
export const TWO_MACHINES = {
  model: {
    timeUnit: 'min',
    machines: [
      { id: 'Mill', position: { x: 0, y: 0 }, operator: { skill: 'mill' } },
      { id: 'CMM', position: { x: 20, y: 0 } },
    ],
    operators: [{ id: 'O1', skills: ['mill'] }],
    products: [
      {
        id: 'A',
        route: [
          { id: 'mill', on: { Mill: 30 } },
          { id: 'check', on: { CMM: 5 }, transport: 10 },
        ],
      },
    ],
  },
  state: {
    at: minute(0),
    jobs: [
      {
        id: 'J1',
        product: 'A',
        step: 'mill',
        machine: 'Mill',
        status: 'processing',
        operator: 'O1',
        since: minute(-15),
      },
      { id: 'J2', product: 'A', step: 'mill', machine: 'Mill', status: 'queued' },
      { id: 'J3', product: 'A', step: 'mill', machine: 'Mill', status: 'queued', due: minute(20) },
    ],
  },
};
