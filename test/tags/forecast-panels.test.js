import { expect } from 'chai';
import { button, fill, frames, mount, next, parts, rowsOf, textOf, wordsOf } from './page.js';
import { hour, monday, operation, release, workshop } from './small-shop.js';

async function forecastOf(model, state, events = []) {
  const shop = mount(
    '<twin-shop><twin-forecast horizon="48" replications="5" every="0"></twin-forecast></twin-shop>',
    { model, state },
  );
  shop.push(events);
  await next(shop, 'twin-result');
  return shop.firstChild;
}

/** Pushes events, and waits for the forecast that follows the last. */
function tell(tag, events) {
  tag.parentElement.push(events);
  return next(tag, 'twin-result', ({ at }) => at === events.at(-1).at);
}

const itemsOf = (tag, part) => [...parts(tag, part)[0].querySelectorAll('li')].map(wordsOf);
const listedIn = (tag) =>
  [...parts(tag, 'jobs')[0].querySelectorAll('th button')].map((job) => textOf(job).split(' ')[0]);

const press = {
  timeUnit: 'h',
  machines: [{ id: 'Press' }],
  products: [{ id: 'Lid', route: [{ id: 'press', on: { Press: 2 } }] }],
};

describe("<twin-forecast>'s panels", () => {
  it('put a picked machine first, and keep a job open', async () => {
    const tag = await forecastOf(workshop, monday);
    for (const machine of ['Saw', 'Mill']) {
      tag.parentElement.select({ machine });
      await frames();
      const first = parts(tag, 'utilization')[0].querySelector('tbody tr');
      expect([textOf(first.cells[0]), first.ariaCurrent]).to.deep.equal([machine, 'true']);
      expect(parts(tag, 'breakdown')).to.have.length(1);
    }
  });

  it('say where the time of the job most at risk goes, and of any that is opened', async () => {
    const tag = await forecastOf(workshop, monday);
    expect(rowsOf(parts(tag, 'jobs')[0])[0].join(' ')).to.match(/^J2 Axle.*Tue 09:00.*16:00 0%$/);
    expect(wordsOf(parts(tag, 'breakdown')[0])).to.contain('Where its 25 h go');
    expect(itemsOf(tag, 'breakdown')).to.deep.equal([
      'Off shift 16 h',
      'Processing 5 h',
      'Queue at Mill 3 h',
      'Queue at Saw 60 min',
    ]);

    const picked = next(tag, 'twin-select');
    button(tag, 'J1 Axle').click();
    expect(await picked).to.deep.equal({ job: 'J1' });
    await frames();
    expect(itemsOf(tag, 'breakdown')).to.deep.equal(['Processing 5 h']);
    button(tag, 'J1 Axle').click();
    await frames();
    expect(parts(tag, 'breakdown')).to.deep.equal([]);
  });

  it('find one job among many', async () => {
    const jobs = Array.from({ length: 40 }, (_, j) => ({ id: `Order-${j + 1}`, product: 'Lid' }));
    const tag = await forecastOf(press, { at: hour(0), jobs });
    expect(listedIn(tag)).to.have.length(25).and.not.include('Order-37');
    fill(parts(tag, 'search')[0], 'order-37');
    await frames();
    expect(listedIn(tag)).to.deep.equal(['Order-37']);
    expect(itemsOf(tag, 'breakdown')).to.deep.equal(['Queue at Press 3 d', 'Processing 2 h']);
    fill(parts(tag, 'search')[0], 'Order-99');
    await frames();
    expect(textOf(parts(tag, 'jobs')[0])).to.contain('No job in the shop matches.');
  });

  it('add what is made to what is expected, against each target', async () => {
    const tag = await forecastOf(
      { ...workshop, targets: { day: 5, week: 12 } },
      { ...monday, made: { shift: 0, day: 3, week: 10 } },
    );
    // J1 ends today, and J2 this week. A shift lasts until the next starts.
    expect(itemsOf(tag, 'targets')).to.deep.equal([
      'This shift 0 made 1 expected by Tue 08:00',
      'Today target 5 0% 3 made 4 expected',
      'This week target 12 100% 10 made 12 expected',
    ]);
  });

  it('score past forecasts as jobs finish, beside plain lead times', async () => {
    const tag = await forecastOf(press, { at: hour(0) });
    expect(textOf(parts(tag, 'track-record')[0])).to.contain('None has yet');
    // Each is forecast to take 2 h. A takes 6 h, so lead times say the same of B, which takes 2 h.
    for (const [job, from, to] of [
      ['A', 0, 6],
      ['B', 10, 12],
    ]) {
      const [started, finished] = operation(job, 'press', 'Press', from, to);
      await tell(tag, [release(job, 'Lid', from), started]);
      await tell(tag, [finished]);
    }
    expect(textOf(parts(tag, 'track-record')[0])).to.contain('2 forecasts of 2 jobs: too few to judge by');
    expect(itemsOf(tag, 'track-record')).to.deep.equal([
      'Ranges held 50% aim: 80% 0% finished earlier, 50% later',
      'Mean error of the finish Forecast 0 s Past lead times 4 h',
    ]);
  });

  const twelveTaking = (hours) => [
    ...Array.from({ length: 12 }, (_, j) => [
      release(`J${j}`, 'Lid', 3 * j),
      ...operation(`J${j}`, 'press', 'Press', 3 * j, 3 * j + hours),
    ]).flat(),
    release('Next', 'Lid', 36),
  ];

  it('say when a machine has drifted, and forecast with the refitted model when asked', async () => {
    const tag = await forecastOf(press, { at: hour(0) }, twelveTaking(3));
    expect(textOf(parts(tag, 'warning')[0])).to.contain(
      'Press took 50% more time than the model says, over 12 operations.',
    );
    expect(tag.result.jobs[0].finish.p50).to.equal(hour(38));

    const [refit, result] = [next(tag, 'twin-refit'), next(tag, 'twin-result')];
    button(tag, 'Use the refitted model').click();
    expect((await refit).products[0].route[0].on).to.deep.equal({ Press: 3 });
    expect((await result).jobs[0].finish.p50).to.equal(hour(39));
    expect(parts(tag, 'drift')).to.deep.equal([]);
  });

  it('offer no refit while the model holds', async () => {
    const tag = await forecastOf(press, { at: hour(0) }, twelveTaking(2));
    expect([listedIn(tag), parts(tag, 'drift')]).to.deep.equal([['Next'], []]);
  });
});
