import { expect } from 'chai';
import {
  collect,
  current,
  frames,
  minute,
  model,
  MODEL,
  mount,
  next,
  parts,
  state,
  STATE,
  textOf,
} from './page.js';

const down = (m = 1) => ({ type: 'down', at: minute(m), machine: 'M4' });

describe('<twin-shop>', () => {
  it('loads URLs, and its events bubble out of shadow roots', async () => {
    const host = mount('<div></div>').attachShadow({ mode: 'open' });
    host.innerHTML = `<twin-shop model="${MODEL}" state="${STATE}"></twin-shop>`;
    expect((await next(document, 'twin-change')).jobs).to.have.length(22);
  });

  it('keeps events that are pushed before it has loaded', async () => {
    const shop = mount(`<twin-shop model="${MODEL}" state="${STATE}"></twin-shop>`);
    shop.push(down());
    expect((await next(shop, 'twin-change')).machines.M4.status).to.equal('down');
  });

  it('gives every state on state$, and one twin-change for a burst', async () => {
    const shop = mount('<twin-shop></twin-shop>', { model, state });
    const changes = collect(shop, 'twin-change');
    const instants = [];
    shop.state$.subscribe(({ at }) => instants.push(at));
    for (const m of [1, 2, 3]) shop.push({ type: 'tick', at: minute(m) });
    await frames();
    expect(instants).to.deep.equal([state.at, minute(1), minute(2), minute(3)]);
    expect(changes.map(({ at }) => at)).to.deep.equal([minute(3)]);
  });

  it('counts and reports each fault, and carries on', async () => {
    const shop = mount('<twin-shop><twin-kanban></twin-kanban></twin-shop>', { model, state });
    const errors = collect(shop, 'twin-error');
    shop.push([
      { ...down(2), id: 'e' },
      { ...down(2), id: 'e' },
      { ...down(1), type: 'up' },
      { type: 'melted' },
      { type: 'tick', at: minute(9) },
    ]);
    expect((await next(shop, 'twin-change')).at).to.equal(minute(9));
    await frames();
    expect(errors.map(({ kind }) => kind)).to.deep.equal(['repeated', 'late', 'invalid']);
    expect(shop.faults).to.deep.equal({ invalid: 1, repeated: 1, late: 1, contradictory: 0 });
    expect(textOf(parts(shop.firstChild, 'summary')[0])).to.contain('3 feed faults');
  });

  it('keeps what events have told it when only the model changes', async () => {
    const shop = mount('<twin-shop></twin-shop>', { model, state });
    shop.push(down());
    await frames();
    shop.model = { ...model, name: 'Renamed' };
    expect((await next(shop, 'twin-change')).machines).to.have.property('M4');
    shop.state = { ...state };
    expect((await next(shop, 'twin-change')).machines).to.deep.equal({});
  });

  it('refuses a model that would lose the jobs that events have told of', async () => {
    const shop = mount('<twin-shop></twin-shop>', { model });
    shop.push({ type: 'released', at: minute(0), job: 'J', product: 'F' });
    const failed = next(shop, 'twin-error');
    shop.model = { ...model, products: model.products.slice(0, 2) };
    expect((await failed).message).to.contain('"F" is not a product');
  });

  it('stops simulating when its model is taken away', async () => {
    const shop = mount('<twin-shop feed="simulated" speed="600"></twin-shop>', { model, state });
    await next(shop, 'twin-change', ({ at }) => at > minute(1));
    shop.model = null;
    await frames();
    const changes = collect(shop, 'twin-change');
    await frames(30);
    expect(changes).to.deep.equal([]);
  });

  it('runs a simulated shop, which acts on pushed events and stops off the page', async () => {
    const shop = mount('<twin-shop feed="simulated" speed="36000"></twin-shop>', { model, state });
    const errors = collect(shop, 'twin-error');
    const running = await next(shop, 'twin-change', ({ at }) => at > minute(300));
    shop.push([
      { type: 'down', at: running.at, machine: 'QA' },
      { type: 'released', at: running.at, job: 'Rush', product: 'B' },
    ]);
    const later = await next(shop, 'twin-change', ({ at }) => at > minute(300 + 1500));
    expect(later.jobs.filter(({ machine }) => machine === 'QA').length).to.be.above(10);
    expect(later.jobs.map(({ id }) => id)).not.to.include('Rush');
    expect(errors).to.deep.equal([]);

    shop.remove();
    await frames();
    const changes = collect(shop, 'twin-change');
    await frames(30);
    expect(changes).to.deep.equal([]);
  });

  it('lets its simulation run on through signals', async () => {
    async function finishes(values) {
      const shop = mount('<twin-shop feed="simulated" speed="36000"></twin-shop>', { model, state });
      const { at } = await next(shop, 'twin-change', ({ at }) => at > minute(1));
      if (values) shop.push({ type: 'signals', at, machine: 'M1', values });
      await next(shop, 'twin-change', ({ at }) => at > minute(600));
      const { twin } = current(shop.shown$);
      expect(twin.state.machines.M1?.signals).to.deep.equal(values);
      return twin.history.operations.map(({ to }) => to).filter((to) => to < Date.parse(minute(600)));
    }
    expect(await finishes({ x: 1 })).to.deep.equal(await finishes());
  });

  it('picks in every view, and tells what they show', async () => {
    const shop = mount('<twin-shop></twin-shop>', { model, state });
    await frames();
    const picks = collect(shop, 'twin-select');
    shop.select({ machine: 'M4' });
    const { twin, selected, playback } = current(shop.shown$);
    expect([twin.state.at, selected.machine, playback]).to.deep.equal([state.at, 'M4', undefined]);
    expect(picks).to.deep.equal([selected]);
  });

  it('follows an async iterable, and loses nothing of it while off the page', async () => {
    async function* feed() {
      for (let j = 0; j < 12; j++)
        yield frames(1).then(() => ({ type: 'released', at: minute(j), job: `J${j}`, product: 'A' }));
    }
    const shop = mount('<twin-shop></twin-shop>', { model, feed: feed() });
    const { parentElement } = shop;
    await frames(4);
    shop.remove();
    await frames(4);
    parentElement.append(shop);
    expect((await next(shop, 'twin-change', ({ at }) => at === minute(11))).jobs).to.have.length(12);
  });

  for (const [attributes, message] of [
    ['model="/missing.json"', 'Cannot load the model /missing.json: the server answered 404'],
    ['model="/demo/demo.css"', 'line 1, column 1: this is not valid JSON'],
    [`model="${MODEL}" feed="simulate"`, 'The feed "simulate" is not known'],
    [`model="${MODEL}" feed="simulated" speed="fast"`, 'Cannot use the speed'],
  ]) {
    it(`reports and shows: ${message}`, async () => {
      const shop = mount(`<twin-shop ${attributes}><twin-kanban></twin-kanban></twin-shop>`);
      expect((await next(shop, 'twin-error')).message).to.contain(message);
      await new Promise((resolve) => setTimeout(resolve, 200));
      expect(textOf(parts(shop.firstChild, 'error')[0])).to.contain(message);
    });
  }
});
