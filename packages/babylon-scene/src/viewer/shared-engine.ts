/**
 * One WebGL context draws every scene of a page, as browsers allow only a few. While one scene is in view, the
 * context's canvas sits in it; while several are, each gets a copy of its frames.
 */
import { Engine } from '@babylonjs/core/Engines/engine.js';

/** Milliseconds for which an engine outlives its last scene, in case another comes; and between tries after a loss. */
const LINGER = 1000;
const RETRY = 1000;

export interface Client {
  /** Takes the frames, while the context's canvas is elsewhere. */
  readonly copy: HTMLCanvasElement;
  readonly inView: boolean;
  /** Of its picture, in device pixels. */
  readonly pixels: { width: number; height: number };
  /** Starts afresh on an engine; or with none, lets go of the old one. */
  use(engine: Engine | undefined): void;
  render(): void;
}

const clients = new Set<Client>();
const waiting = new Set<Client>();
let engine: Engine | undefined;
let holder: Client | undefined;
let frame: number | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Throws if there is no WebGL. */
export function join(client: Client): void {
  if (engine || clients.size === 0) {
    clearTimeout(timer);
    client.use((engine ??= createEngine()));
  }
  clients.add(client);
}

export function leave(client: Client): void {
  if (!clients.delete(client)) return;
  waiting.delete(client);
  client.use(undefined);
  if (holder === client) release();
  if (clients.size > 0) return;
  clearTimeout(timer);
  timer = setTimeout(disposeEngine, LINGER);
}

/** A client that is out of view gets its frame when it asks again. */
export function request(client: Client): void {
  if (!clients.has(client) || !client.inView) return;
  waiting.add(client);
  frame ??= requestAnimationFrame(drawFrames);
}

function drawFrames(): void {
  frame = undefined;
  const due = new Set([...waiting].filter((client) => client.inView));
  waiting.clear();
  if (!engine) return;
  const canvas = engine.getRenderingCanvas()!;
  const inView = [...clients].filter((client) => client.inView);
  const alone = inView.length === 1 ? inView[0] : undefined;
  if (holder && holder !== alone && due.size > 0) {
    if (holder.pixels.width > 0 && holder.pixels.height > 0) due.add(holder);
    release();
  }
  engine.beginFrame();
  for (const client of due) {
    const { copy, pixels } = client;
    engine.setSize(pixels.width, pixels.height);
    client.render();
    if (client !== alone) {
      // Setting its size also clears it.
      Object.assign(copy, pixels).getContext('2d')!.drawImage(canvas, 0, 0);
    } else if (holder !== client) {
      holder = client;
      copy.replaceWith(canvas);
    }
  }
  engine.endFrame();
}

function release(): void {
  if (holder) engine!.getRenderingCanvas()!.replaceWith(holder.copy);
  holder = undefined;
}

function createEngine(): Engine {
  const canvas = document.createElement('canvas');
  const attributes: WebGLContextAttributes = { alpha: true, antialias: true, stencil: false };
  const context = canvas.getContext('webgl2', attributes);
  if (!context)
    throw new Error('The 3D view needs WebGL 2, which this browser does not have, or has switched off.');
  const created = new Engine(context, true, {
    ...attributes,
    doNotHandleContextLost: true,
    loseContextOnDispose: true,
    doNotHandleTouchAction: true,
    canvasTabIndex: -1,
  });
  canvas.addEventListener('webglcontextlost', () => engine === created && recover());
  return created;
}

function disposeEngine(): void {
  release();
  const old = engine;
  engine = undefined;
  old?.dispose();
}

/** A browser need never restore a lost context, so the scenes move to a new one. */
function recover(): void {
  for (const client of clients) client.use(undefined);
  disposeEngine();
  if (clients.size === 0) return;
  try {
    engine = createEngine();
  } catch {
    timer = setTimeout(recover, RETRY);
    return;
  }
  for (const client of clients) {
    client.use(engine);
    request(client);
  }
}
