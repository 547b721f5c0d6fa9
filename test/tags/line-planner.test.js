import { expect } from 'chai';
import { plan, Simulation } from '../../dist/index.js';
import { randomLine } from '../random-lines.js';
import { accessibilityFaults, overflowing } from './looks.js';
import {
  button,
  collect,
  fill,
  frames,
  model as jobShop,
  mount,
  next,
  parts,
  rowsOf,
  textOf,
  until,
  wordsOf,
} from './page.js';

const model = await (await fetch('/examples/line.json')).json();
const [line] = model.lines;
const SHIFT = { horizon: 14_400, warmup: 3600, workers: 0 };
const allocated = (allocation) => ({ ...model, lines: [{ ...line, allocation }] });
const find = (tag, selector) => tag.shadowRoot.querySelector(selector);
const outputOf = (tag) => Number(textOf(find(tag, '.output strong')).replace(',', ''));
const press = (element, key) => element.dispatchEvent(new KeyboardEvent('keydown', { key }));

async function planner(properties, attributes = '') {
  const tag = mount(`<twin-planner ${attributes}></twin-planner>`, { model, ...SHIFT, ...properties });
  await next(tag, 'twin-result');
  return tag;
}

/** A shop whose line is full of parts, and its planner with the first process cut to one station. */
async function runningShop(attributes) {
  const shop = mount(
    `<twin-shop ${attributes}><twin-planner horizon="3600" evaluations="1"></twin-planner></twin-shop>`,
    {
      model,
      state: { at: '2027-03-03T10:00:00Z' },
    },
  );
  const tag = shop.firstElementChild;
  await next(tag, 'twin-result');
  shop.push(new Simulation(model, { state: shop.state }).runUntil(3000));
  press(find(tag, '.boundary.processes'), 'Home');
  await frames();
  return { shop, tag };
}

describe('<twin-planner>', () => {
  it('shows what plan() gives over a day, with the bottleneck before and after', async () => {
    const tag = mount('<twin-planner model="/examples/line.json"></twin-planner>');
    const result = await next(tag, 'twin-result');
    expect(result).to.deep.equal(await plan(model, { horizon: 86_400, warmup: 7200 }));
    expect([tag.result, outputOf(tag)]).to.deep.equal([result, result.output.mean]);
    const [loads] = parts(tag, 'loads');
    const marked = (column) =>
      [...loads.querySelectorAll('tbody tr')].findIndex(({ cells }) => cells[column].querySelector('.mark'));
    const busiest = ({ loads: { processes } }) => processes.indexOf(Math.max(...processes));
    expect([marked(2), marked(4)]).to.deep.equal([busiest(result.before), busiest(result)]);
    expect(rowsOf(loads)[1].slice(0, 2)).to.deep.equal(['OP20', '4–7']);
    expect(wordsOf(parts(tag, 'search')[0])).to.contain(
      'of 3,024 allocations. None of the others can make more.',
    );
  });

  it('simulates the allocation that the keys make, and leaves no run empty', async () => {
    const tag = await planner({ evaluations: 1 });
    const boundary = find(tag, '.boundary.robots');
    for (const key of ['End', 'ArrowRight', 'ArrowLeft']) {
      press(boundary, key);
      await frames();
    }
    await until(() => outputOf(tag) > 0);
    const expected = await plan(allocated({ ...line.allocation, robots: [4, 2, 2, 2] }), {
      ...SHIFT,
      evaluations: 1,
    });
    expect([boundary.ariaValueNow, outputOf(tag)]).to.deep.equal(['4', expected.output.mean]);
    expect(expected.loads).not.to.deep.equal(tag.result.loads);
  });

  it('keeps the best so far when it is cancelled, and can search again', async () => {
    const tag = mount('<twin-planner method="exhaustive"></twin-planner>', { model, workers: 0 });
    const results = collect(tag, 'twin-result');
    await until(() => tag.shadowRoot?.querySelector('.stair'));
    button(tag, 'Cancel').click();
    await frames();
    const shown = wordsOf(parts(tag, 'search')[0]);
    await frames(20);
    expect(wordsOf(parts(tag, 'search')[0]))
      .to.equal(shown)
      .and.to.contain('Cancelled.');
    expect([results, outputOf(tag) > 0]).to.deep.equal([[], true]);
    button(tag, 'Search again').click();
    await until(() => button(tag, 'Cancel'));
  });

  it('charts additions for a target that the user enters, and applies one', async () => {
    const tag = await planner();
    fill(find(tag, 'input'), Math.round(1.1 * tag.result.output.mean));
    const { curve, cheapest } = (await next(tag, 'twin-result')).additions;
    const [panel] = parts(tag, 'additions');
    expect(panel.querySelectorAll('circle')).to.have.length(curve.length);
    [...panel.querySelectorAll('button')].at(-1).click();
    await frames();
    expect(find(tag, '.machine.new')).not.to.equal(null);
    const applied = collect(tag, 'twin-apply');
    button(tag, 'Apply to the twin').click();
    expect((await next(tag, 'twin-result')).before.output).to.deep.equal(cheapest.output);
    expect([applied, tag.model.lines]).to.deep.equal([[tag.model], [cheapest.line]]);
    expect(textOf(parts(tag, 'outcome')[0])).to.contain('Applied. The twin keeps');
  });

  it('leaves a real shop as it is when its parts do not fit', async () => {
    const { shop, tag } = await runningShop('');
    button(tag, 'Apply to the twin').click();
    await frames();
    expect(textOf(parts(tag, 'outcome')[0])).to.match(/Not applied.*L1\.S[23].*run empty/);
    expect([shop.model, button(tag, 'Apply and restart')]).to.deep.equal([model, undefined]);
  });

  it('asks before it starts a simulated shop again', async () => {
    const { shop, tag } = await runningShop('feed="simulated" speed="0"');
    button(tag, 'Apply to the twin').click();
    await frames();
    expect(shop.model).to.equal(model);
    button(tag, 'Apply and restart').click();
    expect((await next(tag, 'twin-result')).before.allocation.processes).to.deep.equal([1, 6, 3]);
    expect(textOf(parts(tag, 'outcome')[0])).to.contain('started again');
  });

  it('offers a choice of line, and names one that is not there', async () => {
    const tag = await planner({ model: { ...model, lines: [line, { ...line, id: 'L2' }] }, evaluations: 1 });
    expect(tag.result.line).to.equal('L1');
    fill(find(tag, 'select'), 'L2');
    expect((await next(tag, 'twin-result')).line).to.equal('L2');
    tag.line = 'K';
    await next(tag, 'twin-error');
    expect(textOf(parts(tag, 'error')[0])).to.contain('"K" is not a line');
  });

  it('says so when the model has no lines', async () => {
    const tag = mount('<twin-planner></twin-planner>', { model: jobShop });
    await frames(3);
    expect(textOf(parts(tag, 'empty')[0])).to.contain('no lines');
  });

  for (const theme of ['light', 'dark'])
    it(`passes axe-core in ${theme}`, async () => {
      const tag = await planner({ target: 245 }, `theme="${theme}"`);
      expect(parts(tag, 'additions')).to.have.length(1);
      expect(await accessibilityFaults([tag])).to.deep.equal([]);
    });

  it('fits 40 stations in a 320 px column, and shows markup in names as text', async () => {
    const markup = '<img src=x onerror=alert(1)>-and-a-name-that-goes-on-and-on';
    const large = randomLine(1, { stations: 40, processes: 8, robots: 12, id: markup });
    large.lines[0].products[0].processes[0].id = markup;
    const tag = await planner({ model: large, method: 'tabu', evaluations: 2 }, 'style="width: 320px"');
    expect(overflowing(tag, '.card')).to.deep.equal([]);
    expect([textOf(find(tag, '.band b')), find(tag, 'img')]).to.deep.equal([markup, null]);
    expect(await accessibilityFaults([tag])).to.deep.equal([]);
  });
});
