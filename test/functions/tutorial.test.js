import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { forecast, Twin } from 'shoptwin';
import { expect, test } from 'vitest';

const tutorial = readFileSync('docs/tutorial.md', 'utf8');
const blocks = (language) =>
  [...tutorial.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, code]) => code);

test('the tutorial runs as written, and says what happens', async () => {
  const [model, state] = blocks('json').map((text) => JSON.parse(text));
  const { jobs } = await forecast(model, { state, horizon: 480 });
  // Ten minutes of turning, then 25 of grinding.
  expect(jobs[0].remaining.mean).toBeCloseTo(35, -0.5);
  expect(jobs[1].onTime).toBeCloseTo(2 / 3, 1);

  const twin = new Twin(model, state);
  runInNewContext(blocks('js')[0], { document: { querySelector: () => twin } });
  expect(twin.state.jobs.at(-1)).toMatchObject({ id: 'W1', machine: 'Grinder', status: 'processing' });
  expect(Object.values(twin.faults)).toEqual([0, 0, 0, 0]);
});
