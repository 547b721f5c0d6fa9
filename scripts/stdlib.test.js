import { expect, test } from 'vitest';
import { toEsModule } from './stdlib.js';

test('what is required is imported, and what is exported is the default', () => {
  expect(toEsModule("var a = require('a').assign; module.exports = a;").split('\n')).toEqual([
    "import _required from 'a';",
    'var a = _required.assign;',
    'export default a;',
  ]);
});
