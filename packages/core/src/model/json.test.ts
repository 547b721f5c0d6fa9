import { expect, test } from 'vitest';
import { parseJson } from './json.js';

const read = (text, encoding = 'utf8') => parseJson('model', Buffer.from(text, encoding));

test('reads a byte order mark, Windows line ends, comments and trailing commas', () => {
  expect(read('\uFEFF{\r\n  // the mill\r\n  "name": "Fräse", "of": [1, 2,],\r\n}')).toEqual({
    name: 'Fräse',
    of: [1, 2],
  });
});

test('says where the syntax is wrong', () => {
  expect(() => read('{\n  "a": 1\n  "b": 2\n}')).toThrow(
    'line 3, column 3: this is not valid JSON (comma expected)',
  );
  expect(() => read('')).toThrow('value expected');
});

test('refuses other encodings, and so never garbles a name', () => {
  expect(() => read('{"name": "Fräse"}', 'latin1')).toThrow('not UTF-8');
  expect(() => read('\uFEFF{}', 'utf16le')).toThrow('not UTF-8');
});
