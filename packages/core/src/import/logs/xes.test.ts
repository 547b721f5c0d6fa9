import { gzipSync, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { readLog } from './read-log.js';

const text = (key: string, value: string) => `<string key="${key}" value="${value}"/>`;
const event = (name: string, transition: string, time: string, more = '') =>
  `<event>${text('concept:name', name)}${text('lifecycle:transition', transition)}` +
  `<date key="time:timestamp" value="2027-03-04T${time}:00.000+02:00"/>${more}</event>`;
const trace = (name: string, ...parts: string[]) =>
  `<trace>${parts.join('\n')}${text('concept:name', name)}</trace>`;
const xes = (...parts: string[]) => `<?xml version="1.0"?>\n<log>${parts.join('\n')}</log>`;
const read = (content: string) => readLog(new File([gzipSync(strToU8(content))], 'log.xes.gz'));

test('standard names win, and neither globals nor nested attributes are data', async () => {
  const more = `${text('org:resource', 'M1')}${text('Machine', 'other')}<list key="x">${text('concept:name', 'no')}</list>`;
  const log = await read(
    xes(
      `<global scope="event">${text('concept:name', 'name')}</global>`,
      trace(
        'J1',
        text('product', 'Shaft'),
        event('Cut &amp; drill', 'start', '10:00', more),
        event('Cut &amp; drill', 'complete', '11:00', more),
      ),
      trace('J2', text('product', 'Gear')),
    ),
  );
  expect(log.names).toEqual({
    job: ['J1', 'J2'],
    product: ['Shaft', 'Gear'],
    activity: ['Cut & drill'],
    machine: ['M1'],
  });
  expect([[...log.start], [...log.end]]).toEqual([
    [Date.UTC(2027, 2, 4, 8), NaN],
    [Date.UTC(2027, 2, 4, 9), NaN],
  ]);
});

test('an attribute that first comes late in the file is used', async () => {
  const early = Array.from({ length: 3000 }, (_, j) => trace(`J${j}`, event('Saw', 'complete', '10:00')));
  const log = await read(
    xes(...early, trace('last', event('Saw', 'complete', '11:00', text('org:resource', 'M1')))),
  );
  expect([log.size, log.machine[0], log.names.machine]).toEqual([3001, -1, ['M1']]);
});

test('errors give the line', async () => {
  const whole = xes(trace('J1', event('Saw', 'start', '10:00'), event('Saw', 'complete', '25:00')));
  await expect(read(whole)).rejects.toThrow('line 3, attribute "time:timestamp"');
  await expect(read(whole.slice(0, -20))).rejects.toThrow('line 3: the XML is damaged or cut short');
  await expect(read('<html></html>')).rejects.toThrow('not an XES log');
});
