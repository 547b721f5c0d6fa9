import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Boards } from './board.js';
import { Twin } from './twin.js';

const model = JSON.parse(readFileSync('examples/shop.json', 'utf8'));
const idsOf = ({ stations, elsewhere }) =>
  [elsewhere, ...stations.flatMap(({ work, queue, inbound }) => [work, queue, inbound])].map((tickets) =>
    tickets.map(({ job }) => job.id),
  );

test('boards that follow a shop, and jump about in it, are the same as fresh ones', () => {
  const twin = new Twin(model, JSON.parse(readFileSync('examples/shop-state.json', 'utf8')));
  const [boards, states] = [new Boards(twin.model), []];
  let seed = 1;
  const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  for (let i = 0; i < 400; i++) {
    const at = new Date(Date.parse(twin.state.at) + any([0, 60_000])).toISOString();
    const { id: job, product } = any(twin.state.jobs) ?? {};
    const step = any(model.products.find(({ id }) => id === product)?.route ?? [{ on: {} }]);
    const place = { at, job, step: step.id, machine: any(Object.keys(step.on)) };
    twin.push(
      any([
        { type: 'released', at, job: `N${i}`, product: any(model.products).id, priority: any([0, 1]) },
        ...['queued', 'queued', 'moving', 'started', 'finished'].map((type) => ({ type, ...place })),
      ]),
    );
    states.push(twin.state);
    const state = i % 10 === 9 ? any(states) : twin.state;
    expect(idsOf(boards.next(state))).toEqual(idsOf(new Boards(twin.model).next(state)));
  }
  expect(twin.faults.invalid).toBe(0);
});
