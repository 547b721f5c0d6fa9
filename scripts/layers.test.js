import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { layers } from './layers.js';

const config = { plugins: { shoptwin: { rules: { layers } } }, rules: { 'shoptwin/layers': 'error' } };

test.each([
  ['packages/core/src/forecast/a.js', "import '../random/families/gamma.js'", []],
  ['packages/elements/src/shop/a.js', "import '@shoptwin/core/model/time.js'", []],
  [
    'packages/core/src/twin/a.js',
    "export * from '../plant/plant.js'",
    ['core/twin may not import core/plant.'],
  ],
  ['packages/core/src/new/a.js', "import '../model/time.js'", ['core/new may not import core/model.']],
  [
    'packages/core/src/workers/a.js',
    "import('@shoptwin/elements')",
    ['core/workers may not import elements.'],
  ],
  [
    'bench/a.js',
    "import '../packages/core/src/index.js'",
    ['Outside the packages, use only the public exports.'],
  ],
])('%s: %s', (file, code, messages) => {
  expect(new Linter().verify(code, config, file).map(({ message }) => message)).toEqual(messages);
});
