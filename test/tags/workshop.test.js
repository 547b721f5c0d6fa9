import { expect } from 'chai';
import { frames, mount, next, parts, textOf, wordsOf } from './page.js';

const workshop = await (await fetch('/examples/workshop.json')).json();
const at = '2027-01-04T08:00:00Z';
const part = (id, more) => ({ id, product: 'housing', order: 'PO-101', ...more });
const state = {
  at,
  orders: { 'PO-101': { begun: 50 }, 'PO-102': { begun: 300 } },
  agvs: {
    AGV2: { status: 'driving', waypoint: 'Raw dock', toward: 'North west', haul: 'L1.raw', since: at },
  },
  jobs: [
    part('riding', { step: 'L1.In', machine: 'L1.In', status: 'moving', agv: 'AGV2' }),
    part('raw', { step: 'L1.In', machine: 'L1.In' }),
    part('not yet fetched', { step: 'L1.In' }),
    part('finished', { step: 'Dispatch.Inspection' }),
    part('delivered', { step: 'Dispatch.Inspection', machine: 'Dispatch.Inspection' }),
  ],
};
const itemsOf = (tag, part, selector) => [...parts(tag, part)[0].querySelectorAll(selector)].map(wordsOf);

describe('a workshop', () => {
  it('has its orders, buffers and AGVs on the kanban', async () => {
    const kanban = mount('<twin-kanban></twin-kanban>', { model: workshop, state });
    await kanban.updateComplete;
    await frames();
    const orders = itemsOf(kanban, 'orders', 'li');
    expect([orders[0], orders.at(-1)]).to.deep.equal(['PO-101 · housing 45 of 400', 'PO-102 · shaft Done']);
    expect(itemsOf(kanban, 'buffers', 'li')).to.deep.equal([
      'L1.raw 1',
      'L1.finished 1 of 24',
      'L2.raw Empty',
      'L2.finished 0 of 24',
    ]);
    expect(itemsOf(kanban, 'agvs', 'li').slice(0, 2)).to.deep.equal([
      'AGV1 at Raw dock Free',
      'AGV2 to North west, L1.raw 1 part',
    ]);
    expect([parts(kanban, 'robots').length, parts(kanban, 'operators').length]).to.deep.equal([1, 0]);
  });

  it('says on the kanban that a machine waits for its robot', async () => {
    const jobs = [
      part('served', { step: 'OP10', machine: 'L1.S1a', status: 'setup', operator: 'L1.R1' }),
      part('next', { step: 'OP10', machine: 'L1.S2a' }),
    ];
    const kanban = mount('<twin-kanban></twin-kanban>', { model: workshop, state: { at, jobs } });
    await kanban.updateComplete;
    await frames();
    expect(wordsOf(parts(kanban, 'unstaffed')[0])).to.match(/^L1.S2a Waits for robot/);
    expect(wordsOf(parts(kanban, 'summary')[0])).to.contain('1 waits for robot');
  });

  it('has its orders by risk, and its bottlenecks, in a lone forecast', async () => {
    const orders = workshop.orders.map((order) =>
      order.id === 'PO-104' ? { ...order, due: '2027-01-04T09:00:00Z' } : order,
    );
    const tag = mount('<twin-forecast horizon="14400" replications="3"></twin-forecast>', {
      model: { ...workshop, orders },
      state,
    });
    await next(tag, 'twin-result');
    expect(itemsOf(tag, 'orders', 'tbody tr')).to.have.length(4);
    expect(itemsOf(tag, 'orders', 'tbody tr')[0]).to.match(/^PO-104 600 housing .* 0%$/);
    expect(textOf(parts(tag, 'figures')[0])).to.match(/Orders at risk\s*1\s*of 1/);
    const marked = [...parts(tag, 'lines')[0].querySelectorAll('th:has([aria-label=Bottleneck])')];
    expect(marked.map(textOf)).to.deep.equal(['L1 OP20', 'L2 OP20']);
  });
});
