import { expect } from 'chai';
import { button, collect, frames, mount, next, parts, textOf, until, wordsOf } from './page.js';
import { hour, monday, operation, release, workshop } from './small-shop.js';

async function chartOf({ attributes = '', beside = '', model = workshop, state = monday, events = [] } = {}) {
  const shop = mount(
    `<twin-shop theme="light" style="width: 760px"><twin-gantt replications="5" ${attributes}></twin-gantt>${beside}</twin-shop>`,
    { model, state },
  );
  const gantt = shop.firstChild;
  shop.push(events);
  await next(gantt, 'twin-result');
  await frames();
  return gantt;
}

/** Presses keys, and gives the words of the tip. */
async function press(gantt, ...keys) {
  for (const key of keys) parts(gantt, 'chart')[0].dispatchEvent(new KeyboardEvent('keydown', { key }));
  await frames();
  return wordsOf(parts(gantt, 'tip')[0]);
}

const canvasOf = (gantt) => gantt.shadowRoot.querySelector('canvas');

function point(gantt, type, x, y) {
  const { left, top } = canvasOf(gantt).getBoundingClientRect();
  canvasOf(gantt).dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y }));
}

/** In pixels: through the middle of each of the first two rows, and the top of their bars, clear of any label. */
const MIDDLE = [57, 89];
const EDGE = [47, 79];

/** The stretches of a line of pixels that have the first product's blue, as `[x, width]`. */
function blueOn(gantt, y) {
  const canvas = canvasOf(gantt);
  const { data } = canvas.getContext('2d').getImageData(0, y, canvas.width, 1);
  const line = Array.from({ length: canvas.width }, (_, x) =>
    data[4 * x + 2] - data[4 * x] > 40 ? '#' : ' ',
  );
  return [...line.join('').matchAll(/#{3,}/g)].map((run) => [run.index, run[0].length]);
}

describe('<twin-gantt>', () => {
  it('scrolls to a machine that is picked elsewhere', async () => {
    const spare = Array.from({ length: 80 }, (_, m) => ({ id: `Spare ${m}` }));
    const gantt = await chartOf({ model: { ...workshop, machines: [...workshop.machines, ...spare] } });
    gantt.parentElement.select({ machine: 'Spare 79' });
    await frames();
    expect(parts(gantt, 'chart')[0].scrollTop).to.be.above(1000);
  });

  it('gives each expected operation by machine, under the arrow keys', async () => {
    const gantt = await chartOf();
    expect(textOf(parts(gantt, 'header')[0])).to.contain('4 operations');
    expect(await press(gantt, 'ArrowRight', 'ArrowRight')).to.equal('J1 Axle cut on Saw Ends 09:00');
    expect(await press(gantt, 'ArrowRight')).to.equal('J2 Axle cut on Saw Starts 09:00 Ends 10:00');
    expect(await press(gantt, 'ArrowDown')).to.equal('J1 Axle Milling on Mill Starts 09:00 Ends 13:00');
    expect(await press(gantt, 'ArrowRight', 'ArrowRight')).to.equal(
      'J2 Axle Milling on Mill Starts 13:00 Ends Tue 09:00',
    );
    expect(await press(gantt, 'Escape')).to.equal('');
  });

  it('lists jobs by their risk of lateness', async () => {
    const gantt = await chartOf();
    button(gantt, 'Jobs').click();
    await frames();
    expect([gantt.getAttribute('by'), button(gantt, 'Jobs').ariaPressed]).to.deep.equal(['job', 'true']);
    expect(await press(gantt, 'ArrowRight')).to.match(/^J2 Axle cut/);
    expect(await press(gantt, 'ArrowRight')).to.match(/^J2 Axle Milling/);
    expect(await press(gantt, 'ArrowDown')).to.match(/^J1 Axle Milling/);
  });

  for (const [by, row, hours] of [
    ['machine', 1, [4, 3, 1]],
    ['job', 0, [1, 3, 1]],
  ]) {
    it(`draws bars to scale by ${by}, with a gap for the night`, async () => {
      const gantt = await chartOf({ attributes: `by="${by}"` });
      const bars = blueOn(gantt, EDGE[row]);
      expect(bars).to.have.length(3);
      // J2's milling starts at 13:00, and again at 08:00.
      const perHour = (bars[2][0] - bars[1][0]) / 19;
      bars.forEach(([, width], b) => expect(width).to.be.closeTo(hours[b] * perHour, 2.5));
    });
  }

  it('shows what has happened, and for how long it stood still', async () => {
    const events = [
      { type: 'down', at: hour(8.5), machine: 'Saw' },
      { type: 'up', at: hour(10.5), machine: 'Saw' },
      { type: 'finished', at: hour(11), job: 'J1', step: 'cut', machine: 'Saw' },
    ];
    const gantt = await chartOf({ events });
    expect(await press(gantt, 'ArrowRight', 'ArrowLeft')).to.equal(
      'J1 Axle cut on Saw 08:00 – 11:00 3 h, paused for 2 h',
    );
  });

  it('gives the range of an uncertain end, and the chance of an optional step', async () => {
    const route = [
      { id: 'cut', on: { Saw: { type: 'uniform', min: 1, max: 6 } } },
      { id: 'mill', on: { Mill: 1 }, chance: 0.5 },
    ];
    const gantt = await chartOf({
      model: { ...workshop, products: [{ id: 'Axle', route }] },
      state: { ...monday, jobs: [monday.jobs[0]] },
    });
    gantt.replications = 4000;
    await next(gantt, 'twin-result');
    const tip = await press(gantt, 'ArrowRight', 'ArrowRight');
    const hours = [...tip.matchAll(/(\d\d):(\d\d)/g)].map(([, h, m]) => Number(h) + m / 60);
    expect(hours).to.have.length(3);
    [11.5, 9.5, 13.5].forEach((expected, i) => expect(hours[i]).to.be.closeTo(expected, 0.15));
    expect(Number(/Happens in (\d+)% of runs/.exec(await press(gantt, 'ArrowDown'))[1])).to.be.closeTo(50, 3);
  });

  it('keeps waits off the machines in a row of their own, one lane each', async () => {
    const model = {
      ...workshop,
      products: [{ id: 'Axle', route: [{ id: 'coat', name: 'Coating', wait: 10 }] }],
    };
    const heights = [];
    for (const count of [3, 6]) {
      const jobs = Array.from({ length: count }, (_, j) => ({
        id: `J${j}`,
        product: 'Axle',
        step: 'coat',
        status: 'away',
        since: hour(6),
      }));
      const gantt = await chartOf({ model, state: { at: hour(8), jobs } });
      expect(await press(gantt, 'ArrowRight')).to.match(/^J\d Axle Coating Ends 16:00$/);
      heights.push(canvasOf(gantt).height);
    }
    // Enough for a label in each.
    expect((heights[1] - heights[0]) / 3).to.be.at.least(14);
  });

  it('picks a bar by pointer or by Enter, and the forecast opens its job', async () => {
    const gantt = await chartOf({ beside: '<twin-forecast horizon="48" replications="5"></twin-forecast>' });
    const picks = collect(gantt, 'twin-select');
    const opened = () => gantt.nextSibling.shadowRoot.querySelector('[aria-expanded=true]');
    await until(opened);
    const [[x, width]] = blueOn(gantt, EDGE[1]);
    for (const type of ['pointerdown', 'pointerup']) point(gantt, type, x + width / 2, MIDDLE[1]);
    await frames();
    expect(textOf(opened())).to.equal('J1 Axle');
    await press(gantt, 'ArrowRight', 'Enter');
    expect(textOf(opened())).to.equal('J2 Axle');
    expect(picks).to.deep.equal([
      { job: 'J1', machine: 'Mill' },
      { job: 'J2', machine: 'Mill' },
    ]);
  });

  it('pans by dragging, zooms by key, and comes back to now', async () => {
    const gantt = await chartOf();
    const picks = collect(gantt, 'twin-select');
    const [[x, width]] = blueOn(gantt, EDGE[1]);
    point(gantt, 'pointerdown', 400, MIDDLE[1]);
    for (const type of ['pointermove', 'pointerup']) point(gantt, type, 440, MIDDLE[1]);
    await frames();
    expect(blueOn(gantt, EDGE[1])[0][0]).to.be.closeTo(x + 40, 1);
    expect(picks).to.deep.equal([]);
    await press(gantt, '+');
    expect(blueOn(gantt, EDGE[1])[0][1]).to.be.closeTo(1.6 * width, 3);
    button(gantt, 'Now').click();
    await frames();
    expect(blueOn(gantt, EDGE[1])[0]).to.deep.equal([x, width]);
  });

  it('follows the feed, and holds 10,000 operations on a canvas the size of its box', async () => {
    const gantt = await chartOf({ attributes: 'by="job"', state: { at: hour(0) } });
    const events = Array.from({ length: 5000 }, (_, j) => [
      release(`J${j}`, 'Axle', j),
      ...operation(`J${j}`, 'cut', 'Saw', j, j + 0.25),
      ...operation(`J${j}`, 'mill', 'Mill', j + 0.25, j + 0.5),
    ]);
    gantt.parentElement.push(events.flat());
    await until(() => textOf(parts(gantt, 'header')[0]).includes('10,000 operations'));
    await frames();
    const [chart] = parts(gantt, 'chart');
    expect(canvasOf(gantt).height).to.equal(chart.clientHeight).and.be.below(600);
    expect(await press(gantt, 'ArrowRight', ...Array(30).fill('ArrowDown'))).to.match(/^J4969 /);
    expect(chart.scrollTop).to.be.above(400);
  });

  it('carries on when the model changes under its forecast', async () => {
    const gantt = await chartOf();
    const route = [workshop.products[0].route[0], { id: 'drill', on: { Mill: 2 } }];
    gantt.parentElement.model = { ...workshop, products: [{ id: 'Axle', route }] };
    await next(gantt, 'twin-result');
    expect(await press(gantt, 'ArrowRight', 'ArrowDown')).to.equal(
      'J1 Axle drill on Mill Starts 09:00 Ends 11:00',
    );
  });
});
