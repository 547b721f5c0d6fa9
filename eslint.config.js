import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layers } from './scripts/layers.js';

const INEXACT = 'exp log pow sin cos tan asin acos atan atan2 hypot cbrt random'.split(' ');

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-new-func': 'error' } },
  { files: ['**/*.js'], ignores: ['demo/**', 'test/tags/**'], languageOptions: { globals: globals.node } },
  { files: ['demo/**', 'test/**', 'bench/page.js'], languageOptions: { globals: globals.browser } },
  { files: ['test/tags/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['packages/*/src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    // These differ between engines in the last bit; random/maths.ts has ones that do not.
    files: ['packages/core/src/{kernel,random,stats,model,plant,forecast,vdevs}/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-properties': ['error', ...INEXACT.map((property) => ({ object: 'Math', property }))],
    },
  },
  {
    files: ['packages/core/src/vdevs/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^[*][*]/]', message: '** differs between engines.' },
      ],
    },
  },
  {
    files: ['packages/**', 'demo/**', 'test/**', 'bench/**'].map((folder) => `${folder}/*.{js,ts}`),
    // The protocols' sources are not exported, and their tests need real servers.
    ignores: ['**/*.test.ts', 'test/sources.js', 'test/outside/{mqtt,sparkplug,mtconnect,opcua}.test.js'],
    plugins: { shoptwin: { rules: { layers } } },
    rules: { 'shoptwin/layers': 'error' },
  },
);
