import { readFileSync } from 'node:fs';
import { defaultClientConditions, type Rolldown } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { babylonGlobalPlugin, babylonOnDemandPlugin, babylonUnusedPlugin } from './scripts/babylon.js';
import { isLoadedBy } from './scripts/chunks.js';
import { inlinePlugin } from './scripts/inline.js';
import { compressPlugin, descriptionsPlugin, apartPlugin, templatesPlugin } from './scripts/shrink.js';
import { builtInsPlugin, esModulesPlugin } from './scripts/stdlib.js';

type Entries = Record<string, string>;

function bundle(input: Entries, output: Rolldown.OutputOptions, external: RegExp[] = []): ViteUserConfig {
  return {
    logLevel: 'warn',
    publicDir: false,
    plugins: [builtInsPlugin, esModulesPlugin, descriptionsPlugin, templatesPlugin, inlinePlugin],
    // RxJS is smaller in its build for modern browsers, and Comlink's adapter as an ES module.
    resolve: {
      conditions: ['es2015', ...defaultClientConditions],
      alias: { 'comlink/dist/umd/node-adapter.js': 'comlink/dist/esm/node-adapter.mjs' },
    },
    build: {
      emptyOutDir: false,
      target: 'es2022',
      lib: { entry: input, formats: [output.format === 'iife' ? 'iife' : 'es'], name: 'shoptwin' },
      rolldownOptions: {
        external: [/^ws$/, ...external],
        checks: { pluginTimings: false },
        preserveEntrySignatures: 'allow-extension',
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name].js',
          // Both `var` and the compressor would make the engine's constant tables variables, and a third slower.
          topLevelVar: false,
          minify: { compress: false, mangle: true, codegen: true },
          comments: { jsdoc: true, legal: false, annotation: false },
          ...output,
        },
      },
    },
  };
}

function engineWorker(name: string, entry: string): ViteUserConfig {
  const config = bundle({ [name]: entry }, { format: 'iife' });
  config.plugins!.push(compressPlugin({ withConstants: [name] }));
  return config;
}

const textOf = (worker: string): string => JSON.stringify(readFileSync(`dist/${worker}.js`, 'utf8'));

function withWorkerSource(config: ViteUserConfig, define: Entries = {}): ViteUserConfig {
  return {
    ...config,
    define: {
      WORKER_SOURCE: textOf('worker'),
      LEARNER_SOURCE: textOf('log-worker'),
      VDEVS_SOURCE: textOf('vdevs-worker'),
      ...define,
    },
  };
}

/**
 * The functions and the tags share their chunks, and so one pool of workers. A module goes to the first that
 * fits; the rest go with the tag or the entry that needs them. Those of a library that a lone forecast does not
 * use are left out by name.
 */
const CHUNKS = {
  'babylon-engine': /node_modules.@babylonjs/,
  // All that touches the engine's tables: V8 folds no constant that is exported, and calls are inlined by chunk.
  simulator:
    /core.src.(kernel|feeds|plant.(?!start|ledger|under-way)|random.binomial|forecast.(replicate|readings)|workers.(runner|calling))/,
  scenarios: /core.src.(forecast.scenarios|workers.(compare|bottleneck|experiment))/,
  'lenient-json': /lenient-json|jsonc-parser/,
  // The samplers' tables. The empirical family has none, and would bring in d3-array.
  maths: /core.src.random.(?!families.empirical)|node_modules.@stdlib/,
  core: /core.src.(model.(?!duration-text|usual-steps)|random|twin(?!.(board|crew|ticket))|work\b|forecast.(risk|causes)|workers.latest)|node_modules.(?!@?lit|meshopt|comlink|papaparse|fflate|saxes|xmlchars|sql\.js|rxjs.*(fromEvent|[aA]nimationFrame|observable.of|operators.(share|finalize)))/,
  forecaster:
    /core.src.(forecast(?!.summarise-logistics)|plant\b|stats|workers.(?!custom-worker|serve|expose|vdevs|worker-source|plan|line-trials|learn|backtest|with-learner|input-errors))|comlink|shared.forecaster/,
  elements: /oxc-project|node_modules.@?lit(?!.*(directives.(ref|keyed)|async-directive|directive-helpers))/,
};

/** These hold the engine's constant tables. Even with those kept, compressing `simulator` slows a shop with many features. */
const ENGINE_CHUNKS = { spared: ['simulator'], withConstants: ['maths'] };

const [LIVE, NOT_LIVE] = [/core.src.live/, /packages.(elements.src.index|core.src.(?!live))/];
/** The editor's and the diagram's libraries. */
const WORKBENCH_LIBRARIES = /node_modules.(@codemirror|@lezer|@marijn|@dagrejs|style-mod|w3c-keyname|crelt)/;
const SAMPLERS = /core.src.random/;
const LONE_FORECAST = /elements.src.(index|shared.forecaster)\.ts$/;

/** The tags' code and the twin's are divided by whether a lone forecast imports it, so a new file finds its place. */
const chunkOf: Rolldown.CodeSplittingNameFunction = (id, graph) => {
  if (/elements.src.(?!index|shared.forecaster)/.test(id))
    return isLoadedBy(LONE_FORECAST, id, graph) ? 'elements' : null;
  // A protocol's libraries come with it.
  if (/node_modules/.test(id) && isLoadedBy(LIVE, id, graph) && !isLoadedBy(NOT_LIVE, id, graph)) return null;
  if (WORKBENCH_LIBRARIES.test(id)) return null;
  // The rest of stdlib is the trigonometry of VDEVS.
  if (/node_modules.@stdlib/.test(id) && !isLoadedBy(SAMPLERS, id, graph)) return null;
  const name = Object.entries(CHUNKS).find(([, test]) => test.test(id))?.[0];
  const takesEvents = name === 'core' && /core.src.twin/.test(id) && !isLoadedBy(LONE_FORECAST, id, graph);
  return takesEvents ? 'twin' : name;
};

const chunks: Rolldown.OutputOptions = {
  codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf }] },
};

const PLUGIN = 'packages/babylon-scene/src/index.ts';
const SCRIPT_URL = 'const scriptUrl = document.currentScript?.src || document.baseURI;';

/** What `npm run build` makes, by mode. The workers come first, as the others carry their text. */
const builds: Record<string, () => ViteUserConfig> = {
  worker: () => engineWorker('worker', 'packages/core/src/workers/worker.ts'),
  learner: () => bundle({ 'log-worker': 'packages/core/src/workers/learner-worker.ts' }, { format: 'iife' }),
  vdevs: () => engineWorker('vdevs-worker', 'packages/core/src/workers/vdevs/worker.ts'),
  module: () => {
    const entries = {
      index: 'packages/core/src/index.ts',
      shoptwin: 'packages/elements/src/index.ts',
      'custom-worker': 'packages/core/src/workers/custom-worker.ts',
      // Entries are imported with no namespace object, whose helper would be one more request.
      twin: 'packages/core/src/twin/twin.ts',
      forecaster: 'packages/elements/src/shared/forecaster.ts',
      // For the classic script.
      samples: 'packages/core/src/import/samples.ts',
      viewer: 'packages/babylon-scene/src/viewer/viewer.ts',
      workbench: 'packages/elements/src/vdevs/workbench.ts',
      mqtt: 'packages/core/src/live/mqtt/source.ts',
    };
    const config = withWorkerSource(bundle(entries, chunks));
    return {
      ...config,
      plugins: [
        ...config.plugins!,
        babylonOnDemandPlugin,
        babylonUnusedPlugin,
        compressPlugin(ENGINE_CHUNKS),
      ],
      build: { ...config.build, license: { fileName: 'third-party-licenses.md' } },
    };
  },
  classic: () => {
    const config = bundle(
      { 'shoptwin.classic': 'packages/elements/src/classic.ts' },
      { format: 'iife', intro: SCRIPT_URL },
    );
    config.plugins!.push(apartPlugin);
    return withWorkerSource(config, { 'import.meta.url': 'scriptUrl' });
  },
  plugin: () => {
    const config = bundle({ babylon: PLUGIN }, { codeSplitting: false }, [/^@babylonjs/]);
    config.plugins!.push(compressPlugin());
    return config;
  },
  global: () => {
    const config = bundle(
      { 'shoptwin.babylon': PLUGIN },
      { format: 'iife', intro: SCRIPT_URL, extend: true, globals: { babylonjs: 'BABYLON' }, minify: true },
      [/^babylonjs$/],
    );
    config.plugins!.push(babylonOnDemandPlugin, babylonGlobalPlugin);
    return { ...config, define: { 'import.meta.url': 'scriptUrl' } };
  },
  redis: () =>
    bundle({ redis: 'packages/gateway/src/redis/index.ts' }, { paths: { '@shoptwin/core': './index.js' } }, [
      /^(node:|bullmq$|ioredis$|@shoptwin\/core$)/,
    ]),
  cli: () =>
    bundle(
      { cli: 'packages/cli/src/index.ts' },
      {
        codeSplitting: false,
        paths: {
          '@shoptwin/core': './index.js',
          '@shoptwin/gateway/gateway.js': './gateway.js',
          '@shoptwin/gateway/redis/index.js': './redis.js',
        },
      },
      [/^node:/, /^commander$/, /^@shoptwin\/(core|gateway.(gateway|redis.index).js)$/],
    ),
  // Apart from the command, so that only `serve` loads it; and for Node, as mqtt.js has no TCP in its build for browsers.
  gateway: () => {
    const config = bundle(
      { gateway: 'packages/gateway/src/gateway.ts' },
      { codeSplitting: false, paths: { '@shoptwin/core': './index.js' } },
      [/^node-(sqlite3-wasm|opcua)/, /^@shoptwin\/core$/],
    );
    const license = { fileName: 'gateway-licenses.md' };
    return { ...config, ssr: { noExternal: true }, build: { ...config.build, ssr: true, license } };
  },
};

const tests: ViteUserConfig = {
  test: {
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['packages/*/src/**/*.test.ts', 'scripts/*.test.js'] },
      },
      { extends: true, test: { name: 'system', include: ['test/{functions,pages,package}/*.test.js'] } },
      { extends: true, test: { name: 'outside', include: ['test/outside/*.test.js'] } },
    ],
  },
};

export default defineConfig(({ mode }) => builds[mode]?.() ?? tests);
