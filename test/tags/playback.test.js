import { expect } from 'chai';
import { accessibilityFaults, overflowing } from './looks.js';
import { button, collect, current, fill, frames, mount, next, parts, textOf, until } from './page.js';
import * as example from './page.js';
import { hour, monday, operation, workshop } from './small-shop.js';

const cut = { job: 'J1', step: 'cut', machine: 'Saw' };
/** J1 is cut until 09:00, and J2 until 10:00. The mill is down from 09:30 to 10:30. */
const MORNING = [
  { type: 'finished', at: hour(9), ...cut },
  { type: 'started', at: hour(9), job: 'J1', step: 'mill', machine: 'Mill' },
  operation('J2', 'cut', 'Saw', 9, 10)[0],
  { type: 'down', at: hour(9.5), machine: 'Mill' },
  operation('J2', 'cut', 'Saw', 9, 10)[1],
  { type: 'up', at: hour(10.5), machine: 'Mill' },
  { type: 'tick', at: hour(11) },
];
const FORECAST = '<twin-forecast horizon="24" replications="20" workers="0"></twin-forecast>';

async function open(views = '', attributes = '', inputs = { model: workshop, state: monday }) {
  const shop = mount(`<twin-shop ${attributes}><twin-playback></twin-playback>${views}</twin-shop>`, inputs);
  await frames();
  const [playback, ...others] = shop.children;
  return { shop, playback, views: others, shown: () => current(shop.shown$) };
}

async function afterMorning(...options) {
  const opened = await open(...options);
  opened.shop.push(MORNING);
  await frames();
  return opened;
}

const badgeOf = (view) => parts(view, 'badge').map(textOf).join();
const sliderOf = (playback) => playback.shadowRoot.querySelector('input');

describe('<twin-playback>', () => {
  it('shows the past or the future in every view, says so, and returns to live', async () => {
    const others = `${FORECAST}<twin-gantt workers="0"></twin-gantt><twin-what-if></twin-what-if>`;
    const { playback, views, shown } = await afterMorning(`<twin-kanban></twin-kanban>${others}`);
    const all = [playback, ...views];
    const { model } = shown().twin;
    const moves = collect(playback, 'twin-playback');

    playback.seek(hour(9.75));
    await next(views[1], 'twin-result', ({ at }) => at === hour(9.75));
    expect(textOf(parts(views[0], 'down')[0])).to.contain('Down 15 min');
    expect(shown().twin.history.operations).to.have.length(1);
    expect(shown().twin.model).to.equal(model);
    expect(all.map(badgeOf)).to.deep.equal(all.map(() => 'Past'));

    playback.seek(hour(15));
    await frames();
    expect(shown().twin.state.jobs.map(({ id }) => id)).to.deep.equal(['J2']);
    expect(all.map(badgeOf)).to.deep.equal(all.map(() => 'Simulated future'));

    button(playback, 'Live').click();
    await until(() => all.every((view) => badgeOf(view) === ''));
    expect(shown().playback).to.equal(undefined);
    expect(moves).to.deep.equal([
      { when: 'past', time: hour(9.75), paused: true, speed: 60 },
      { when: 'future', time: hour(15), paused: true, speed: 60 },
      { when: 'live', time: hour(11), paused: false, speed: 60 },
    ]);
  });

  it('keeps following the live shop while it is paused', async () => {
    const { shop, playback, shown } = await open();
    button(playback, 'Pause').click();
    const changes = collect(shop, 'twin-change');
    shop.push([...MORNING, { type: 'melted' }]);
    await frames();
    expect([playback.time, shown().twin.state.at]).to.deep.equal([hour(8), hour(8)]);
    expect([current(shop.state$).at, changes[0].at, shop.faults.invalid]).to.deep.equal([
      hour(11),
      hour(11),
      1,
    ]);
    playback.seek(hour(9));
    await frames();
    expect(changes).to.have.length(1);
  });

  it('plays the past on one twin, and goes live when it catches up', async () => {
    const { playback, shown } = await afterMorning();
    playback.speed = 10_000;
    playback.seek(hour(8));
    const { twin } = shown();
    playback.play();
    expect(shown().playback.playing).to.equal(true);
    await next(playback, 'twin-playback', ({ when }) => when === 'live');
    expect(twin.state.at > hour(8)).to.equal(true);
    expect([playback.time, playback.paused, shown().playback]).to.deep.equal([hour(11), false, undefined]);
  });

  it('stops at the end of the future, and takes orders before it has loaded', async () => {
    const shop = mount('<twin-shop><twin-playback ahead="2" speed="36000"></twin-playback></twin-shop>');
    const playback = shop.firstChild;
    playback.seek(hour(9));
    playback.play();
    Object.assign(shop, { model: workshop, state: monday });
    const end = await next(playback, 'twin-playback', ({ paused, time }) => paused && time > hour(9));
    expect(end).to.include({ when: 'future', time: hour(10) });
  });

  it('pauses and paces a simulated shop', async () => {
    const { shop, playback, shown } = await open('', 'feed="simulated" speed="600"');
    await next(shop, 'twin-change');
    expect(playback.speed).to.equal(600);
    playback.pause();
    await frames();
    const changes = collect(shop, 'twin-change');
    await frames(20);
    expect([changes, playback.paused, shown().playback]).to.deep.equal([[], true, undefined]);
    playback.seek(hour(8));
    playback.play();
    await next(shop, 'twin-change');
    expect(shown().playback).to.equal(undefined);
    fill(parts(playback, 'speed')[0], '3600');
    expect(shop.speed).to.equal(3600);
  });

  it('starts a simulated shop whose speed is 0', async () => {
    const { shop, playback } = await open('', 'feed="simulated" speed="0"');
    button(playback, 'Play').click();
    await next(shop, 'twin-change', ({ at }) => at > hour(8));
  });

  it('scrubs, snaps to now, and marks failures', async () => {
    const { playback, shown } = await afterMorning();
    const seen = [];
    for (const place of [0, 30, 80, 60.3]) {
      fill(sliderOf(playback), place);
      await frames();
      seen.push([playback.time, shown().playback?.when]);
    }
    expect(seen).to.deep.equal([
      [hour(8), 'past'],
      [hour(9.5), 'past'],
      [hour(23), 'future'],
      [hour(11), undefined],
    ]);
    const mark = playback.shadowRoot.querySelector('.failure');
    expect(['x1', 'x2'].map((name) => mark.getAttribute(name))).to.deep.equal(['30.00%', '50.00%']);
  });

  it('keeps no forecast that was made from the past or the future', async () => {
    const { shop, playback, views, shown } = await afterMorning(FORECAST);
    await until(() => views[0].result?.at === hour(11));
    const kept = [];
    shop.shown$.subscribe(({ twin }) => (twin.keep = (_, { at }) => kept.push(at)));
    for (const h of [9, 12]) {
      playback.seek(hour(h));
      await next(views[0], 'twin-result', ({ at }) => at === hour(h));
    }
    playback.live();
    await next(views[0], 'twin-result', ({ at }) => at === shown().twin.state.at);
    expect(kept).to.deep.equal([hour(11)]);
  });

  it('returns the shop to live when it is removed, or the model changes', async () => {
    const { shop, playback, shown } = await afterMorning();
    playback.seek(hour(9));
    shop.model = { ...workshop, name: 'Renamed' };
    await frames();
    expect([shown().twin.model.name, shown().playback, playback.time]).to.deep.equal([
      'Renamed',
      undefined,
      hour(11),
    ]);
    playback.seek(hour(12));
    playback.remove();
    expect([shown().twin.state.at, shown().playback]).to.deep.equal([hour(11), undefined]);
  });

  it('lets a simulated shop run on when it is removed', async () => {
    const { shop, playback } = await open('', 'feed="simulated" speed="600"');
    playback.pause();
    const { time } = playback;
    playback.remove();
    await next(shop, 'twin-change', ({ at }) => at > time);
  });

  it('shares its place with another in the same shop', async () => {
    const { playback, views } = await afterMorning('<twin-playback></twin-playback>');
    playback.seek(hour(9));
    playback.remove();
    expect(views[0].time).to.equal(hour(9));
  });

  for (const [message, act] of [
    ['expected an ISO 8601 instant', (playback) => playback.seek('noon')],
    ['Cannot use the speed', (playback) => playback.setAttribute('speed', 'fast')],
    ['Cannot use the ahead option', (playback) => (playback.ahead = -1)],
  ]) {
    it(`reports and shows: ${message}`, async () => {
      const { playback } = await open();
      const errors = collect(playback, 'twin-error');
      act(playback);
      await frames();
      expect(errors.map(String).join()).to.contain(message);
      expect(textOf(parts(playback, 'error')[0])).to.contain(message);
    });
  }

  for (const theme of ['light', 'dark']) {
    it(`passes axe-core and fits 320 px in ${theme}`, async () => {
      const { model, state, minute } = example;
      const attributes = `theme="${theme}" style="width: 320px"`;
      const { shop, playback, views } = await open('<twin-kanban></twin-kanban>', attributes, {
        model,
        state,
      });
      shop.push({ type: 'tick', at: minute(10) });
      shop.select({ machine: 'QD', job: 'J246' });
      for (const m of [undefined, 5, 60]) {
        if (m) playback.seek(minute(m));
        await frames();
        expect(await accessibilityFaults([playback, ...views])).to.deep.equal([]);
        expect(overflowing(playback, '.controls, .ends')).to.deep.equal([]);
      }
    }).timeout(60_000);
  }
});
