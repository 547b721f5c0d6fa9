/** Times the public `forecast()` beside simjs. Run it on an idle machine; docs/performance.md has the method. */
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { forecast, Simulation, Twin } from 'shoptwin';
import { race, round } from './race.js';
import { example, forty, FULL_SHOPS, large, running, SHOPS } from './shops.js';
import { runSimjs } from './simjs.js';

const HORIZON = 240;

async function besideSimjs() {
  const rows = {};
  let exampleSpeed;
  for (const [name, model] of Object.entries(SHOPS)) {
    const { events: perRun } = await forecast(model, { horizon: HORIZON, replications: 1, workers: 0 });
    const ours = { horizon: HORIZON, replications: Math.ceil(1e7 / perRun), workers: 0 };
    const theirs = { horizon: HORIZON, replications: Math.ceil(7e5 / perRun) };
    let result, peer;
    const [ourTime, theirTime] = await race([
      async (seed) => (result = await forecast(model, { ...ours, seed })),
      (seed) => (peer = runSimjs(model, { ...theirs, seed })),
    ]);
    if (
      Math.abs(peer.completed / result.completed.mean - 1) > 0.02 ||
      Math.abs(peer.flowTime / result.flowTime.mean - 1) > 0.1
    ) {
      throw new Error(`${name}: the two engines disagree, so they are not doing the same work.`);
    }
    const speed = result.events / ourTime;
    exampleSpeed ??= speed;
    rows[name] = {
      'runs/s': round(ours.replications / ourTime, 1),
      'simjs runs/s': round(theirs.replications / theirTime, 1),
      '× simjs': round(ours.replications / ourTime / (theirs.replications / theirTime), 1),
      'M events/s': round(speed / 1e6, 1),
      'of example': round(speed / exampleSpeed, 2),
    };
  }
  console.table(rows);
}

/** simjs has no such shops, so they are set beside the plain example and simjs on that, by time for each event. */
async function features() {
  const shops = {
    'Plain example': [example, HORIZON],
    'Plain, 40 machines': [forty, HORIZON],
    ...FULL_SHOPS,
  };
  const state = { at: '2027-03-01T00:00:00Z' };
  const runs = [];
  for (const [model, horizon] of Object.values(shops)) {
    const { events } = await forecast(model, { state, horizon, replications: 1, workers: 0 });
    const options = { state, horizon, replications: Math.ceil(5e6 / events), workers: 0 };
    runs.push({ run: (seed) => forecast(model, { ...options, seed }) });
  }
  const peer = { horizon: HORIZON, replications: 200 };
  const seconds = await race([
    ...runs.map((shop) => async (seed) => (shop.result = await shop.run(seed))),
    (seed) => runSimjs(example, { ...peer, seed }),
  ]);
  const speeds = runs.map(({ result }, s) => result.events / seconds[s]);
  const peerSpeed =
    (peer.replications * runs[0].result.events) / runs[0].result.replications / seconds.at(-1);
  const row = (speed) => ({
    'M events/s': round(speed / 1e6, 1),
    'of plain': round(speed / speeds[0], 2),
    '× simjs on plain': round(speed / peerSpeed, 1),
  });
  console.table(Object.fromEntries(Object.keys(shops).map((name, s) => [name, row(speeds[s])])));
}

async function scaling() {
  const rows = {};
  for (const replications of [1000, 10_000]) {
    const run = (workers) => (seed) => forecast(example, { horizon: HORIZON, replications, workers, seed });
    const [none, one, two] = await race(
      [run(0), run(1), run(2)],
      replications > 1000 ? {} : { warmUps: 3, rounds: 15 },
    );
    const ms = (seconds) => round(1000 * seconds);
    rows[`Example, ${replications} replications`] = {
      'calling thread, ms': ms(none),
      '1 worker, ms': ms(one),
      '2 workers, ms': ms(two),
      '2 ÷ 1': round(one / two, 2),
    };
  }
  console.table(rows);
}

/** Each horizon gets a new process, whose peak memory is then its own. */
function memory() {
  const rows = {};
  for (const horizon of [2e4, 2e5, 2e6]) {
    const program = `
      import { forecast } from 'shoptwin';
      import { example } from './bench/shops.js';
      const { completed } = await forecast(example, { horizon: ${horizon}, replications: 2, workers: 0 });
      console.log(JSON.stringify([2 * completed.mean, process.resourceUsage().maxRSS]));`;
    const [jobs, kilobytes] = JSON.parse(
      execFileSync(process.execPath, ['--input-type=module', '-e', program]),
    );
    rows[`Example, ${horizon} h`] = { 'jobs simulated': jobs, 'peak memory, MB': round(kilobytes / 1024) };
  }
  console.table(rows);
}

async function twinEvents() {
  const rows = {};
  for (const [name, model, hours] of [
    ['Example', example, 1000],
    ['Large', large, 1],
  ]) {
    const state = running(model);
    const events = new Simulation(model, { state }).runUntil(hours);
    const follow = (subscribe) => () => {
      const twin = new Twin(model, state);
      if (subscribe) twin.state$.subscribe();
      for (const event of events) twin.push(event);
    };
    const [quiet, watched] = await race([follow(false), follow(true)]);
    rows[`${name}, ${state.jobs.length} jobs`] = {
      'events/s': round(events.length / quiet),
      'with a state for each': round(events.length / watched),
    };
  }
  console.table(rows);
}

async function playback() {
  (await import('./playback.js')).seeks();
}

async function learn() {
  (await import('./learn.js')).learnLogs();
}

async function plan() {
  await (await import('./plan.js')).planLines();
}

async function vdevs() {
  await (await import('./vdevs.js')).vdevsModels();
}

/** Loaded last: the browser driver's large heap slows the garbage collector, and with it simjs. */
async function page() {
  await (await import('./page.js')).pageLoads();
}

async function gantt() {
  await (await import('./gantt.js')).ganttFrames();
}

async function feed() {
  await (await import('./feed.js')).busyFeed();
}

async function gateway() {
  await (await import('./gateway.js')).gatewayLoad();
}

async function scene() {
  await (await import('./scene.js')).sceneFrames();
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
const parts = {
  simjs: besideSimjs,
  features,
  workers: scaling,
  memory,
  twin: twinEvents,
  playback,
  learn,
  plan,
  vdevs,
  gateway,
  page,
  gantt,
  feed,
  scene,
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
