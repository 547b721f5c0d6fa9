import { expect, test } from 'vitest';
import { gapInWords } from './wording.js';

test('a small gap is not rounded to nothing', () => {
  expect(gapInWords(0.0002)).toBe('Another could make up to 0.1% more.');
});
