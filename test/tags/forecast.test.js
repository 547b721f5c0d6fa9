import { expect } from 'chai';
import { forecast } from '../../dist/index.js';
import { collect, frames, minute, model, MODEL, mount, next, parts, state, STATE, textOf } from './page.js';

const QUICK = 'horizon="48" replications="100"';

describe('<twin-forecast>', () => {
  it('works alone, looks 30 days ahead, and shows what forecast() gives', async () => {
    const tag = mount(
      `<twin-forecast model="${MODEL}" state="${STATE}" replications="50" seed="4" time-zone="Asia/Tokyo"></twin-forecast>`,
    );
    await tag.updateComplete;
    expect(parts(tag, 'loading')).to.have.length(1);
    const result = await next(tag, 'twin-result');
    expect(result).to.deep.equal(await forecast(model, { state, horizon: 720, replications: 50, seed: 4 }));

    expect(textOf(parts(tag, 'header')[0])).to.match(/30 days from .*19:00/);
    expect(textOf(parts(tag, 'figure')[0])).to.contain(Math.round(result.completed.mean).toLocaleString());
    const listed = [...parts(tag, 'jobs')[0].querySelectorAll('tbody th button')].map(
      (cell) => textOf(cell).split(' ')[0],
    );
    const chances = listed.map((id) => result.jobs.find((job) => job.id === id).onTime);
    expect(chances)
      .to.have.length(22)
      .and.deep.equal([...chances].sort());
    expect(textOf(parts(tag, 'utilization')[0].querySelector('tbody tr'))).to.match(
      new RegExp(`^${result.bottleneck} .*most often the longest$`),
    );
    expect(textOf(parts(tag, 'figure').at(-1))).to.contain(`Longest queue ${result.bottleneck}`);
    expect(textOf(parts(tag, 'response')[0])).to.contain(`Peak: day ${result.peakDay}`);
    expect(parts(tag, 'output')[0].querySelector('polygon').getBoundingClientRect().height).to.be.above(50);
  });

  it('shows targets alone, and keeps its state when only the model changes', async () => {
    const tag = mount(`<twin-forecast ${QUICK}></twin-forecast>`, { model });
    const { at } = await next(tag, 'twin-result');
    tag.model = { ...model, targets: { day: 5 } };
    expect((await next(tag, 'twin-result')).at).to.equal(at);
    expect(parts(tag, 'targets')).to.have.length(1);
  });

  it('refreshes on an event, and then waits `every` seconds', async () => {
    const shop = mount(`<twin-shop><twin-forecast ${QUICK} every="600"></twin-forecast></twin-shop>`, {
      model,
      state,
    });
    await next(shop, 'twin-result');
    shop.push({ type: 'released', at: minute(1), job: 'New', product: 'A' });
    expect((await next(shop, 'twin-result')).jobs.at(-1).id).to.equal('New');
    const more = collect(shop, 'twin-result');
    shop.push({ type: 'tick', at: minute(2) });
    await frames(40);
    expect(more).to.deep.equal([]);
  });

  for (const [how, change] of [
    ['events', (shop, m) => shop.push({ type: 'tick', at: minute(m) })],
    ['whole states', (shop, m) => (shop.state = { ...state, at: minute(m) })],
  ]) {
    it(`is not starved by ${how} that come faster than it runs, and ends on the newest`, async () => {
      const shop = mount(
        '<twin-shop><twin-forecast horizon="240" replications="500" every="0"></twin-forecast></twin-shop>',
        { model, state },
      );
      let sent = 0;
      const timer = setInterval(() => change(shop, ++sent / 1000), 4);
      for (let results = 0; results < 3; results++) await next(shop, 'twin-result');
      clearInterval(timer);
      expect(sent).to.be.above(6);
      await next(shop, 'twin-result', ({ at }) => at === minute(sent / 1000));
    });
  }

  it('drops a long run as soon as an option changes', async () => {
    const tag = mount('<twin-forecast horizon="1000000"></twin-forecast>', { model });
    await frames(10);
    tag.horizon = 5;
    expect((await next(tag, 'twin-result')).horizon).to.equal(5);
  });

  for (const [what, spoil, message] of [
    ['model', (tag) => (tag.model = { ...model, timeUnit: 'hr' }), 'timeUnit: "hr" is not known'],
    ['option', (tag) => tag.setAttribute('horizon', 'soon'), 'horizon: expected a number'],
  ]) {
    it(`keeps the last good view under a bad ${what}`, async () => {
      const tag = mount(`<twin-forecast ${QUICK}></twin-forecast>`, { model, state });
      await next(tag, 'twin-result');
      const failed = next(tag, 'twin-error');
      spoil(tag);
      expect((await failed).message).to.contain(message);
      await frames();
      expect(textOf(parts(tag, 'error')[0])).to.contain(message);
      expect(textOf(parts(tag, 'jobs')[0])).to.contain('J229');
    });
  }

  it('shows the age of its data, and that a shop is overloaded', async () => {
    const products = model.products.map((product) => ({ ...product, arrivals: 0.5 }));
    const at = new Date(Date.now() - 2 * 3_600_000).toISOString();
    const tag = mount(`<twin-forecast ${QUICK}></twin-forecast>`, {
      model: { ...model, products },
      state: { at },
    });
    await next(tag, 'twin-result');
    expect(textOf(parts(tag, 'age')[0])).to.equal('Data from 2 h ago');
    expect(textOf(parts(tag, 'warning')[0])).to.contain('overloaded');
  });
});
