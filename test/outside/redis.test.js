/** Replications on other processes, through a real Redis. */
import { Redis } from 'ioredis';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare, forecast, InputError, plan, registerRule } from 'shoptwin';
import { useRedis, work } from 'shoptwin/redis';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { everything } from '../everything.js';
import { freePort, startRedis } from '../servers.js';
import { example, exampleState, shop } from '../shops.js';

const folder = mkdtempSync(join(tmpdir(), 'shoptwin-redis-'));
afterAll(() => rmSync(folder, { recursive: true }));

const until = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 20 });
const ENDLESS = ['forecast', '--replications', '100000'];
/** Enough batches for the work to go on well after it is disturbed. */
const LONG = ['forecast', '--replications', '1000', '--json'];

/** A Redis, and ways to run the command against it. All of it ends with the test. */
async function site({ onTestFinished }, args = [], password = undefined) {
  const server = await startRedis(args);
  const admin = new Redis(server.url, { password }).on('error', () => {});
  const children = [];
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    admin.disconnect();
    await server.stop('SIGKILL');
  });
  function run(args, { url = server.url, cli = 'dist/cli.js', env } = {}) {
    const redis = url ? ['--redis', url] : [];
    const child = spawn(process.execPath, [cli, ...args, ...redis], { env: { ...process.env, ...env } });
    children.push(child);
    const started = { kill: (signal) => child.kill(signal), out: '', log: '' };
    child.stdout.on('data', (text) => (started.out += text));
    child.stderr.on('data', (text) => (started.log += text));
    started.ended = once(child, 'close').then(([code]) => ({ code, out: started.out, log: started.log }));
    return started;
  }
  async function worker(args = [], how = undefined) {
    const started = run(['work', '--workers', '1', ...args], how);
    await until(() => started.log.includes('Working for'));
    return started;
  }
  async function activeJobs() {
    const [list] = await admin.keys('shoptwin:*:active');
    return list ? admin.llen(list) : 0;
  }
  /** Keys of studies, answers and jobs: those that carry a client's id. */
  const clientKeys = async () => admin.keys('*-????-????-????-*');
  return { ...server, admin, run, worker, activeJobs, clientKeys };
}

/** The package as it is installed, with or without its optional peers. */
function install(name, packages) {
  const root = join(folder, name);
  cpSync('dist', join(root, 'dist'), {
    recursive: true,
    filter: (path) => /^dist($|.[^/]*\.js$)/.test(path),
  });
  cpSync('package.json', join(root, 'package.json'));
  mkdirSync(join(root, 'node_modules'));
  for (const name of ['commander', 'ws', ...packages])
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name));
  return join(root, 'dist');
}

describe('from a program', () => {
  async function using(context, url, options) {
    const redis = await useRedis(url, options);
    context.onTestFinished(redis.close);
    return redis;
  }
  const options = { state: exampleState, horizon: 40, replications: 60, schedule: true };

  test('forecasts, scenarios and plans equal local ones, and leave nothing', async (context) => {
    const read = (name) => JSON.parse(readFileSync(`examples/${name}.json`, 'utf8'));
    const scenarios = read('gearbox-scenarios');
    const all = async () => [
      await forecast(everything, options),
      // The cap leaves jobs unfinished, whose samples are Infinity.
      await forecast(example, { ...options, horizon: 1, cap: 1 }),
      await forecast(example, { horizon: 40, precision: 0.02 }),
      await compare(read('gearbox'), {
        state: read('gearbox-state'),
        horizon: 40,
        replications: 20,
        scenarios,
      }),
      await plan(read('line'), { horizon: 3600, evaluations: 30 }),
    ];
    const local = await all();
    const { url, admin, worker, clientKeys } = await site(context);
    const workers = await Promise.all([worker(), worker(['--workers', '2'])]);
    const redis = await using(context, url);
    expect(await all()).toStrictEqual(local);

    const commands = [];
    const monitor = await admin.monitor();
    monitor.on('monitor', (_, [name, key]) => commands.push(`${name.toLowerCase()} ${key}`));
    const progress = [];
    await forecast(example, { ...options, onProgress: ({ done }) => progress.push(done) });
    await redis.close();
    await until(() => commands.some((command) => command.startsWith('del shoptwin:answers')));
    monitor.disconnect();
    const count = (start) => commands.filter((command) => command.startsWith(start)).length;
    expect(progress.at(-1)).toBe(60);
    expect(count('rpush shoptwin:answers')).toBe(progress.length);
    expect(count('set shoptwin:study')).toBe(1);
    expect(count('get shoptwin:study')).toBeLessThanOrEqual(2);

    await until(async () => (await clientKeys()).length === 0);
    for (const { kill, ended } of workers) expect((kill('SIGTERM'), await ended).code).toBe(0);
    expect(await admin.keys('*')).toEqual([]);
  });

  test('a refusal is an InputError, a cancelled study is withdrawn, and a lost Redis is found again', async (context) => {
    const { url, admin, clientKeys, stop, start } = await site(context);
    registerRule('wordy', () => 'first');
    const notices = [];
    const worker = await work(url, { workers: 0, onNotice: (notice) => notices.push(notice) });
    context.onTestFinished(worker.close);
    await using(context, url);

    const model = shop({ X: { dispatch: 'wordy' } }, { A: [1, { X: 2 }] });
    const refusal = (workers) => forecast(model, { horizon: 20, workers }).catch((error) => error);
    const [local, remote] = [await refusal(0), await refusal(1)];
    expect(remote).toBeInstanceOf(InputError);
    expect([remote.message, remote.problems]).toEqual([local.message, local.problems]);

    const endless = (more) => forecast(example, { horizon: 240, replications: 100_000, ...more });
    const cancel = new AbortController();
    const onProgress = () => cancel.abort(new Error('Enough'));
    await expect(endless({ signal: cancel.signal, onProgress })).rejects.toThrow('Enough');
    await until(async () => (await clientKeys()).length === 0);
    expect(await admin.keys('*:wait')).toEqual([]);

    let stopping;
    await expect(endless({ onProgress: () => (stopping ??= stop('SIGKILL')) })).rejects.toThrow(
      `Lost Redis at ${url}`,
    );
    await stopping;
    await start();
    expect(await forecast(example, options)).toEqual(await forecast(example, { ...options, workers: 0 }));
    expect(notices.join('\n')).toMatch(/Lost Redis[^]*is back/);
  });

  test('a worker of another build is named and not used, and a frozen Redis is given up', async (context) => {
    const { url, worker, admin } = await site(context);
    const dist = install('other', ['bullmq', 'ioredis']);
    appendFileSync(join(dist, 'worker.js'), '\n// Another build.');
    await worker([], { cli: join(dist, 'cli.js') });
    await using(context, url, { patience: 2 });
    await expect(forecast(example, options)).rejects.toThrow(/No worker.*another version of shoptwin/);
    await admin.client('PAUSE', 60_000);
    await expect(forecast(example, options)).rejects.toThrow(/Lost Redis.*does not answer/);
  });

  test('work fails when its last worker has gone', async (context) => {
    const { url, worker } = await site(context);
    const { kill } = await worker();
    await using(context, url, { patience: 2 });
    const onProgress = () => kill('SIGTERM');
    await expect(forecast(example, { horizon: 240, replications: 100_000, onProgress })).rejects.toThrow(
      /No worker.*Start one with `shoptwin work/,
    );
  });
});

describe.concurrent('from the command', () => {
  let local;

  /** The only worker is frozen with a batch in hand, so nothing moves until another takes that batch over. */
  async function frozenMidJob({ run, worker, activeJobs }) {
    local ??= run(LONG, { url: '' }).ended;
    const first = await worker();
    const client = run(LONG);
    await until(async () => {
      if ((await activeJobs()) === 0) return false;
      first.kill('SIGSTOP');
      return (await activeJobs()) > 0 || !first.kill('SIGCONT');
    });
    return { first, client };
  }

  test('a worker that is killed mid-job changes no bit', async (context) => {
    const here = await site(context);
    const { first, client } = await frozenMidJob(here);
    first.kill('SIGKILL');
    await here.worker();
    expect(await client.ended).toMatchObject({ code: 0, out: (await local).out });
  });

  test('a job that runs twice is counted once', async (context) => {
    const here = await site(context);
    const monitor = await here.admin.monitor();
    context.onTestFinished(() => monitor.disconnect());
    const answered = [];
    monitor.on('monitor', (_, [name, key, value]) => {
      if (name === 'RPUSH' && key.includes(':answers:')) answered.push(/[\da-f]{12}-\d+/.exec(value)[0]);
    });
    const { first, client } = await frozenMidJob(here);
    // BullMQ counts a job's takeovers in this field.
    monitor.on(
      'monitor',
      (_, [name, , field]) => name === 'HINCRBY' && field === 'stc' && first.kill('SIGCONT'),
    );
    await here.worker();
    expect(await client.ended).toMatchObject({ code: 0, out: (await local).out });
    expect(answered.length).toBeGreaterThan(new Set(answered).size);
  });

  test('a custom rule runs only on workers that have the same one', async (context) => {
    const { run, worker } = await site(context);
    const entry = pathToFileURL('dist/custom-worker.js');
    const [mine, theirs] = ['-job.duration', 'job.duration'].map((rank, r) => {
      const path = join(folder, `rules-${r}.mjs`);
      writeFileSync(path, `import { registerRule } from '${entry}'; registerRule('mine', (job) => ${rank});`);
      return ['--rules', path];
    });
    const model = join(folder, 'ruled.json');
    const machines = example.machines.map((machine) => ({ ...machine, dispatch: 'mine' }));
    writeFileSync(model, JSON.stringify({ ...example, machines }));
    const args = ['forecast', model, '--horizon', '40', '--replications', '40', '--json', ...mine];
    await Promise.all([worker(), worker(theirs)]);
    const client = run(args);
    await until(() => client.log.includes('for a worker'));
    await worker(mine);
    expect(await client.ended).toMatchObject({ code: 0, out: (await run(args, { url: '' }).ended).out });
  });

  test('an interrupted client clears up, and what a killed one leaves expires', async (context) => {
    const { run, worker, admin, activeJobs, clientKeys } = await site(context);
    await worker();
    const disturb = async (signal) => {
      const client = run(ENDLESS);
      await until(activeJobs);
      client.kill(signal);
      await client.ended;
    };
    await disturb('SIGINT');
    expect(await admin.keys('*:study:*')).toEqual([]);
    await until(async () => (await clientKeys()).length === 0);
    await disturb('SIGKILL');
    expect(await admin.keys('*:study:*')).toHaveLength(1);
    const leases = async () => Promise.all((await admin.keys('*')).map((key) => admin.pttl(key)));
    await until(async () => !(await leases()).includes(-1));
    expect(Math.max(...(await leases()))).toBeLessThanOrEqual(60_000);
  });

  test('TLS and passwords work, and no message shows a password', async (context) => {
    const [key, cert, port] = [join(folder, 'key.pem'), join(folder, 'cert.pem'), await freePort()];
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
    const more = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert];
    execFileSync('openssl', [...request.split(' '), ...more], { stdio: 'ignore' });
    const tls = [
      '--tls-port',
      `${port}`,
      '--tls-cert-file',
      cert,
      '--tls-key-file',
      key,
      '--tls-auth-clients',
      'no',
    ];
    const { run, worker, url: plain } = await site(context, [...tls, '--requirepass', 'hush/1'], 'hush/1');
    const env = { NODE_EXTRA_CA_CERTS: cert };
    const url = `rediss://:hush%2F1@127.0.0.1:${port}/2`;
    const { log } = await worker([], { url, env });
    expect(log).toBe(`Working for Redis at rediss://127.0.0.1:${port}/2 on 1 thread.\n`);
    const args = ['plan', 'examples/line.json', '--evaluations', '5', '--json'];
    const how = { url: `rediss://127.0.0.1:${port}/2`, env: { ...env, SHOPTWIN_REDIS_PASSWORD: 'hush/1' } };
    expect(await run(args, how).ended).toMatchObject({
      code: 0,
      out: (await run(args, { url: '' }).ended).out,
    });

    for (const [command, url, message] of [
      ['forecast', plain, /needs a password/],
      ['work', plain.replace('//', '//:hush@'), /password is wrong/],
      ['forecast', `rediss://:hush%2F1@127.0.0.1:${port}`, /self.signed certificate/],
      ['work', `redis://:hush@127.0.0.1:${await freePort()}`, /Cannot connect to Redis.*ECONNREFUSED/],
      ['forecast', plain.replace('//', '//:hush/1@'), /Percent-encode/],
    ]) {
      const { code, log } = await run([command], { url }).ended;
      expect([code, log]).toEqual([1, expect.stringMatching(message)]);
      expect(log).not.toContain('hush');
    }
  });

  test('a worker ends when asked, also while Redis is away', async (context) => {
    const { worker, stop } = await site(context);
    const started = await worker();
    await stop('SIGKILL');
    await until(() => started.log.includes('ECONNREFUSED'));
    started.kill('SIGTERM');
    expect(await started.ended).toMatchObject({ code: 0, log: expect.not.stringContaining('Unhandled') });
  });

  test('without the optional packages, only --redis fails, and says what to install', async (context) => {
    const { run } = await site(context);
    const cli = join(install('bare', []), 'cli.js');
    const args = ['forecast', '--replications', '2'];
    expect((await run(args, { cli, url: '' }).ended).code).toBe(0);
    expect(await run(args, { cli }).ended).toMatchObject({
      code: 1,
      log: expect.stringContaining('npm install bullmq'),
    });
  });
});
