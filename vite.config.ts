import { readFileSync } from 'node:fs';
import type { Rolldown } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { inlinePlugin } from './scripts/inline.js';

type Entries = Record<string, string>;

function bundle(input: Entries, output: Rolldown.OutputOptions, external: RegExp[] = []): ViteUserConfig {
  return {
    logLevel: 'warn',
    publicDir: false,
    plugins: [inlinePlugin],
    build: {
      emptyOutDir: false,
      target: 'es2022',
      lib: { entry: input, formats: [output.format === 'iife' ? 'iife' : 'es'], name: 'shoptwin' },
      rolldownOptions: {
        external,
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

function withWorkerSource(config: ViteUserConfig, define: Entries = {}): ViteUserConfig {
  return {
    ...config,
    define: { WORKER_SOURCE: JSON.stringify(readFileSync('dist/worker.js', 'utf8')), ...define },
  };
}

/**
 * The functions and the tags share their chunks, and so one pool of workers. All that touches the engine's tables
 * is in one, as V8 does not take an exported constant for one, and calls are inlined a chunk at a time.
 */
const chunks: Rolldown.OutputOptions = {
  codeSplitting: {
    includeDependenciesRecursively: false,
    groups: [
      {
        name: 'simulator',
        test: /core.src.(kernel|feeds|plant.(?!start|ledger|under-way)|forecast.(replicate|readings)|workers.(runner|calling))/,
      },
    ],
  },
  chunkFileNames: ({ moduleIds }) =>
    moduleIds.some((id) => id.endsWith('/twin/twin.ts')) ? 'twin.js' : '[name].js',
};

/** What `npm run build` makes, by mode. The worker comes first, as the others carry its text. */
const builds: Record<string, () => ViteUserConfig> = {
  worker: () => bundle({ worker: 'packages/core/src/workers/worker.ts' }, { format: 'iife' }),
  module: () => {
    const entries = {
      index: 'packages/core/src/index.ts',
      shoptwin: 'packages/elements/src/index.ts',
      'custom-worker': 'packages/core/src/workers/custom-worker.ts',
    };
    const config = withWorkerSource(bundle(entries, chunks));
    return { ...config, build: { ...config.build, license: { fileName: 'third-party-licenses.md' } } };
  },
  classic: () =>
    withWorkerSource(
      bundle(
        { 'shoptwin.classic': 'packages/elements/src/index.ts' },
        { format: 'iife', intro: 'const scriptUrl = document.currentScript?.src || document.baseURI;' },
      ),
      { 'import.meta.url': 'scriptUrl' },
    ),
  cli: () =>
    bundle({ cli: 'packages/cli/src/index.ts' }, { paths: { '@shoptwin/core': './index.js' } }, [
      /^node:/,
      /^commander$/,
      /^@shoptwin\/core$/,
    ]),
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
