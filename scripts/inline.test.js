import { runInThisContext } from 'node:vm';
import { expect, test } from 'vitest';
import { inline } from './inline.js';

const PROGRAM = `
  const limit = 3;
  const log = [];
  /** @inline */
  function clamp(x) {
    for (let i = 0; i < 2; i++) if (x > limit) return limit;
    x += 0.5;
    return x;
  }
  /** @inline */
  function note(x, job) {
    if (x < 0) return;
    const y = clamp(job);
    log.push({ x, y });
  }
  /** @flatten */
  function run(x) {
    const limit = 100;
    let job = 0;
    for (const y of [-1, 1, 9]) if (y !== 0) note(y, x + y);
    job = clamp(x++);
    log.push(job, x, limit);
    return clamp(job);
  }
  [run(0), run(5), log];
`;

test('a flattened function makes no marked calls, and gives the same results', () => {
  const flattened = inline(PROGRAM);
  expect(flattened.slice(flattened.indexOf('function run'))).not.toMatch(/(clamp|note)\(/);
  expect(runInThisContext(`{${flattened}}`)).toEqual(runInThisContext(`{${PROGRAM}}`));
});

test('a marked call inside an expression fails the build', () => {
  expect(() => inline(PROGRAM.replace('return clamp(job)', 'return 1 + clamp(job)'))).toThrow(
    'Cannot inline clamp()',
  );
});
