/** Watching WebGL from outside, and a floor that is full. */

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
    const isNew = type.startsWith('webgl') && context && !window.contexts.some((known) => known.deref() === context);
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
      if (window.draws > draws) window.drawn.push({ calls: window.draws - draws, script: performance.now() - began });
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
  return { model: { timeUnit: 'min', machines, products, operators }, state: { at: '2027-03-01T10:00:00Z', jobs } };
}
