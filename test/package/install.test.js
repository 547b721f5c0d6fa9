/** The package as its users get it: from a tarball, and from a git URL. */
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LONE_FORECAST, resultsOf, startBrowser } from '../browser.js';

const scratch = mkdtempSync(join(tmpdir(), 'shoptwin-'));
// npm tells its scripts where the project is, and the installs below must not hear that.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/i.test(name),
  ),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
let site;
beforeAll(async () => (site = await startBrowser()));
afterAll(async () => {
  await site.stop();
  rmSync(scratch, { recursive: true });
});

/** A copy of the working tree, so that uncommitted work is tested and the real dist/ is left alone. */
function copyTree(name) {
  const files = run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard').trim().split('\n');
  for (const file of files.filter((path) => existsSync(path))) cpSync(file, join(scratch, name, file));
  return join(scratch, name);
}

const SOURCES = {
  'npm pack'() {
    const tree = copyTree('packed');
    run(tree, 'npm', 'ci', '--prefer-offline', '--no-audit');
    run(tree, 'npm', 'pack');
    return join(
      tree,
      readdirSync(tree).find((name) => name.endsWith('.tgz')),
    );
  },
  'a git URL'() {
    const tree = copyTree('cloned');
    run(tree, 'git', 'init');
    run(tree, 'git', 'add', '.');
    run(tree, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test');
    return `git+${pathToFileURL(tree)}`;
  },
};

const CONSUMER = `
import { forecast, Twin, type Forecast, type ModelInput } from 'shoptwin';
import type {} from 'shoptwin/elements';

const model: ModelInput = {
  timeUnit: 'h',
  machines: [{ id: 'M' }],
  products: [{ id: 'A', arrivals: 2, route: [{ id: 'cut', on: { M: { type: 'uniform', min: 0, max: 1 } } }] }],
};
const result: Forecast = await forecast(model, { horizon: 11, workers: 2 });
console.log(result.completed.mean, new Twin(model).state.jobs.length);

export function neverCalled(shop = document.querySelector('twin-shop')!): void {
  shop.addEventListener('twin-result', ({ detail }) => 'jobs' in detail && detail.jobs[0].remaining?.p90);
  // @ts-expect-error: a state is typed
  shop.state$.subscribe((state) => state.job);
  // @ts-expect-error: an event is typed
  shop.push({ type: 'down', at: '' });
  // @ts-expect-error: a model is typed
  void forecast({ ...model, machines: [{ id: 'M', atShiftEnd: 'stop' }] }, { horizon: 1 });
  // @ts-expect-error: so is a duration
  model.products[0].route[0].on.M = { type: 'normal', mean: 1 };
}
`;

describe.each(Object.keys(SOURCES))('installed from %s', (name) => {
  const app = join(scratch, `app from ${name}`);
  beforeAll(() => {
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
    run(app, 'npm', 'install', '--prefer-offline', '--no-audit', SOURCES[name]());
  }, 900_000);

  test('the manifest is sound', async () => {
    const { messages } = await publint({ pkgDir: join(app, 'node_modules/shoptwin'), pack: false });
    // These are plain scripts that only browsers load, and are taken for CommonJS.
    const isMisread = ({ code, args }) =>
      code === 'FILE_INVALID_FORMAT' && /(log-worker|draco)\.js$/.test(args.actualFilePath);
    expect(messages.filter((message) => message.type !== 'suggestion' && !isMisread(message))).toEqual([]);
  });

  test('the command works', () => {
    expect(run(app, 'npx', '--no', 'shoptwin', 'forecast', '--replications', '20')).toContain('Bottleneck');
  });

  test('the functions work, and are typed', () => {
    writeFileSync(join(app, 'main.ts'), CONSUMER);
    run(
      app,
      process.execPath,
      resolve('node_modules/typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      'main.ts',
    );
    expect(run(app, process.execPath, 'main.js')).toBe('5 0\n');
  });

  test('the tags work, on a worker, in an app that Vite bundles', async () => {
    writeFileSync(
      join(app, 'index.html'),
      `<script type="module">import 'shoptwin/elements';</script>${LONE_FORECAST}`,
    );
    await build({ root: app, configFile: false, logLevel: 'error' });
    for (const file of readdirSync(join(app, 'dist/assets'))) {
      const body = readFileSync(join(app, 'dist/assets', file));
      site.files.set(`/assets/${file}`, { headers: { 'content-type': 'text/javascript' }, body });
    }
    const page = await site.open(readFileSync(join(app, 'dist/index.html'), 'utf8'), {
      policy: "default-src 'self'",
    });
    expect((await resultsOf(page))[0].jobs).toHaveLength(22);
    expect(page.workers()[0].url()).toContain('/assets/worker');
  });
});
