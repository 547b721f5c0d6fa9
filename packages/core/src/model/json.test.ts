import { expect, test } from 'vitest';
import { parseJson } from './json.js';

const read = (text, encoding = 'utf8') => parseJson('model', Buffer.from(text, encoding));

test('reads a byte order mark, Windows line ends, comments and trailing commas', async () => {
  expect(await read('\uFEFF{\r\n  // the mill\r\n  "name": "Fräse", "of": [1, 2,],\r\n}')).toEqual({
    name: 'Fräse',
    of: [1, 2],
  });
});

test('says where the syntax is wrong', async () => {
  await expect(read('{\n  "a": 1\n  "b": 2\n}')).rejects.toThrow(
    'line 3, column 3: this is not valid JSON (comma expected)',
  );
  await expect(read('')).rejects.toThrow('value expected');
});

test('refuses other encodings, and so never garbles a name', async () => {
  await expect(read('{"name": "Fräse"}', 'latin1')).rejects.toThrow('not UTF-8');
  await expect(read('\uFEFF{}', 'utf16le')).rejects.toThrow('not UTF-8');
});
