import { expect } from 'chai';
import { button, collect, frames, minute, model, mount, next, parts, state, textOf } from './page.js';

const machine = (kanban, id) =>
  parts(kanban, 'machine').find((card) => textOf(card.querySelector('h3')) === id);

describe('<twin-kanban>', () => {
  it("shows each machine's status, job, progress and queue, and follows events", async () => {
    const shop = mount('<twin-shop><div><twin-kanban></twin-kanban></div></twin-shop>', { model, state });
    const kanban = shop.querySelector('twin-kanban');
    await frames();
    expect(parts(kanban, 'machine')).to.have.length(14);
    expect(textOf(machine(kanban, 'QD'))).to.match(/Working.*J229.*Queue 4.*J246.*J256.*J270.*J271/);
    // 15 min 46 s of a mean hour.
    expect(machine(kanban, 'QD').querySelector('[role=progressbar]').ariaValueNow).to.equal('26');
    expect(textOf(machine(kanban, 'M4'))).to.contain('Idle');

    shop.push([
      { type: 'down', at: minute(0), machine: 'QD' },
      { type: 'blocked', at: minute(12), job: 'J272', step: 'machining', machine: 'M1' },
    ]);
    await frames();
    expect(textOf(machine(kanban, 'QD'))).to.match(/Down 12 min.*J229.*paused/);
    expect(textOf(machine(kanban, 'M1'))).to.contain('Blocked');
  });

  it('picks a machine or a job, and marks what is picked anywhere', async () => {
    const shop = mount('<twin-shop><twin-kanban></twin-kanban></twin-shop>', { model, state });
    const kanban = shop.firstChild;
    const picks = collect(shop, 'twin-select');
    await frames();
    const marks = [];
    for (const act of [
      () => machine(kanban, 'M4').click(),
      () => button(kanban, 'J246').click(),
      () => button(kanban, 'J246').parentElement.click(),
      () => shop.select({ machine: 'QD', job: 'J229' }),
    ]) {
      act();
      await frames();
      marks.push(parts(kanban, 'selected').map(textOf));
    }
    expect(marks).to.deep.equal([['M4'], ['J246'], [], ['QD', 'J229']]);
    expect(picks.slice(0, 3)).to.deep.equal([{ machine: 'M4' }, { job: 'J246' }, {}]);
  });

  it('names the picked job, however far back it is in its queue', async () => {
    const jobs = Array.from({ length: 9 }, (_, j) => ({ id: `J${j}`, product: 'A', machine: 'M1' }));
    const shop = mount('<twin-shop><twin-kanban></twin-kanban></twin-shop>', {
      model,
      state: { ...state, jobs },
    });
    shop.select({ job: 'J8' });
    await frames();
    expect(textOf(machine(shop.firstChild, 'M1'))).to.match(/J5 ?J8 \+2/);
  });

  it('fits 200 machines on a wall screen', async () => {
    const machines = [...model.machines, ...Array.from({ length: 186 }, (_, m) => ({ id: `CNC-${m}` }))];
    const kanban = mount('<div style="width: 1900px"><twin-kanban></twin-kanban></div>').firstChild;
    Object.assign(kanban, { model: { ...model, machines }, state });
    await frames();
    expect(parts(kanban, 'machine')).to.have.length(200);
    expect(kanban.offsetHeight).to.be.within(200, 1080);
  });

  it('keeps the last good view under an error, until that is mended', async () => {
    const kanban = mount('<twin-kanban></twin-kanban>', { model, state });
    await frames();
    kanban.state = { ...state, jobs: [{ id: 'J', product: 'a' }] };
    await next(kanban, 'twin-error');
    await frames();
    expect(textOf(parts(kanban, 'error')[0])).to.contain(
      'jobs[0].product: "a" is not a product. Did you mean "A"?',
    );
    expect(textOf(machine(kanban, 'QD'))).to.contain('J229');
    kanban.state = { at: state.at };
    await frames();
    expect(parts(kanban, 'error')).to.deep.equal([]);
    expect(textOf(machine(kanban, 'QD'))).to.contain('Idle');
  });

  it('is empty with no shop, and finds one when it is moved into it', async () => {
    const [kanban, shop] = mount('<div><twin-kanban></twin-kanban><twin-shop></twin-shop></div>').children;
    Object.assign(shop, { model, state });
    await frames();
    expect(parts(kanban, 'empty')).to.have.length(1);
    shop.append(kanban);
    await frames();
    expect(parts(kanban, 'machine')).to.have.length(14);
    shop.before(kanban);
    await frames();
    expect(parts(kanban, 'empty')).to.have.length(1);
  });
});
