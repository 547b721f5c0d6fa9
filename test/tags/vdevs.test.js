import { expect } from 'chai';
import { accessibilityFaults, overflowing } from './looks.js';
import { button, collect, fill, frames, mount, next, parts, textOf, until } from './page.js';

const CELL = '/examples/cell.vdevs';
/** A part comes every 10 s, and is pressed for 4. */
const SHOP = `type Part = { id: number }
atomic Maker {
  out made with part: Part
  var count = 0
  initial state Make { do 10 s; count = count + 1; emit made({ id: count }); then Make }
}
atomic Press {
  in come with part: Part
  initial state Idle { on come -> Work }
  state Work shows busy { do 4 s; then Idle }
}
coupled unit Bay {
  in come with part: Part
  press = Press
  come => press.come
}
coupled system Shop {
  maker = Maker
  bay = Bay
  maker.made => bay.come
}`;

const all = (tag, selector) => [...tag.shadowRoot.querySelectorAll(selector)];
const members = (tag) => all(tag, '.handle').map((member) => member.getAttribute('aria-label'));
const click = (element) => element.dispatchEvent(new MouseEvent('click', { bubbles: true }));

async function workbench(attributes = '', properties = { source: SHOP }, inside = '') {
  const tag = mount(`<twin-vdevs ${attributes}>${inside}</twin-vdevs>`, properties);
  await until(() => members(tag).length > 0);
  return tag;
}

describe('<twin-vdevs>', () => {
  it('runs to its end, and charts what can be worked out by hand', async () => {
    const tag = await workbench('until="105"');
    const finished = next(tag, 'twin-result');
    button(tag, 'Run').click();
    expect((await finished).blocks['bay.press'].completed).to.equal(10);
    await frames();
    expect(tag.result).to.equal(await finished);
    expect(textOf(parts(tag, 'clock')[0])).to.equal('0:01:45.000 of 0:01:45');
    expect(all(tag, '.loads li').map(textOf)).to.eql(['bay 38%']);
    expect(textOf(parts(tag, 'output')[0])).to.contain('10 parts');
  });

  it('takes its source from a URL, by either name, or from its own text', async () => {
    for (const name of ['src', 'model'])
      expect(members(await workbench(`${name}="${CELL}"`, {}))).to.have.length(7);
    const tag = await workbench('', {}, `\n${SHOP.replace(/^/gm, '    ')}\n`);
    expect(tag.source).to.equal(SHOP);
    expect(tag.innerText.trim()).to.equal('');
  });

  it('imports from beside its URL', async () => {
    const source = 'import "cell.vdevs"\ncoupled complex Plant { one = Cell }';
    expect(members(await workbench('src="/examples/plant.vdevs"', { source }))).to.eql([
      'one, Cell: 0 of 5 busy',
    ]);
  });

  it('reports a missing file, a bad source and a bad option', async () => {
    expect(
      (await next(mount('<twin-vdevs src="/none.vdevs"></twin-vdevs>'), 'twin-error')).message,
    ).to.contain('404');
    const bad = mount('<twin-vdevs></twin-vdevs>', { source: SHOP.replace('= Bay', '= Bya') });
    expect((await next(bad, 'twin-error')).problems[0].line).to.equal(19);
    const slow = mount('<twin-vdevs speed="-1" autoplay></twin-vdevs>', { source: SHOP });
    expect((await next(slow, 'twin-error')).message).to.contain('speed');
  });

  it('shows an error of the run at its line', async () => {
    const tag = await workbench('', { source: SHOP.replace('count + 1', '1 / count') });
    const errors = collect(tag, 'twin-error');
    await tag.play();
    await frames();
    expect(errors).to.have.length(1);
    expect(textOf(parts(tag, 'problems')[0])).to.match(/^Line 5 at 10 s/);
    expect(textOf(all(tag, '.cm-lintRange-error')[0].closest('.cm-line'))).to.contain('1 / count');
  });

  it('colours keywords, times and texts of several lines, but no keyword that is used as a name', async () => {
    const tag = await workbench('', {
      source: `const down = 2 min # on\nconst G = """a\nif # b\n"""\n${SHOP}`,
    });
    const coloured = (kind) => all(tag, `.cm-line:nth-child(-n + 4) .tok-${kind}`).map(textOf);
    expect(['keyword', 'number', 'comment', 'string'].map(coloured)).to.eql([
      ['const', 'const'],
      ['2', 'min'],
      ['# on'],
      ['"""a', 'if # b', '"""'],
    ]);
  });

  it('steps, lights what is busy in each layer, and restarts', async () => {
    const tag = await workbench();
    while (tag.time < 10) await tag.step();
    await frames();
    expect(members(tag)).to.eql(['maker, Maker: Make', 'bay, Bay: 1 of 1 busy']);
    expect(['event', 'data'].map((kind) => all(tag, `.wire.${kind}`).length)).to.eql([1, 1]);
    click(all(tag, '.handle')[1]);
    await until(() => members(tag).length === 1);
    expect(all(tag, '.member.good .chip.active').map(textOf)).to.eql(['Work']);
    await tag.restart();
    await frames();
    expect([tag.time, members(tag)]).to.eql([0, ['press, Press: Idle']]);
    button(tag, 'Shop').click();
    await until(() => members(tag).length === 2);
  });

  it('shows a layer of 100, and pages through one of 10,000', async () => {
    const stone = await workbench('src="/examples/devstone.vdevs"', {});
    click(all(stone, '.handle')[1]);
    await until(() => members(stone).length === 100);
    const source = `${SHOP}\ncoupled system Wide { for i in 1..10000 { maker[i] = Maker } }`;
    const wide = await workbench('', { source });
    button(wide, 'Next').click();
    await until(() => members(wide)[0].startsWith('maker[121]'));
    expect(members(wide)).to.have.length(120);
  });

  it('changes speed without losing its run', async () => {
    const tag = await workbench('speed="1" until="500" autoplay');
    const results = collect(tag, 'twin-result');
    await until(() => tag.time > 0);
    fill(all(tag, 'select')[0], 'Infinity');
    await until(() => results.length > 0);
    await frames(5);
    expect(results.map(({ time }) => time)).to.eql([500]);
  });

  it('feeds the views inside it, and playback holds it', async () => {
    const views = '<twin-playback></twin-playback><twin-kanban></twin-kanban><twin-gantt></twin-gantt>';
    const tag = await workbench('until="32"', { source: SHOP }, views);
    const [playback, kanban, gantt] = tag.children;
    const errors = collect(tag, 'twin-error');
    await frames();
    await tag.play();
    await until(() => parts(kanban, 'working').some((machine) => textOf(machine).includes('P3')));
    await until(() => textOf(parts(gantt, 'header')[0]).includes('3 operations'));
    Object.assign(tag, { until: 1e6, speed: 10 });
    await frames();
    playback.play();
    await until(() => tag.time > 32);
    playback.seek(Date.parse(playback.time) - 15_000);
    await until(() => button(tag, 'Run') && parts(kanban, 'past').length > 0);
    button(tag, 'Run').click();
    await until(() => parts(kanban, 'past').length === 0);
    expect([playback.paused, playback.speed, gantt.result, errors]).to.eql([false, 10, undefined, []]);
  });

  it('stops when it is removed, and starts afresh when it is put back', async () => {
    const tag = await workbench('until="1e9"');
    const [playing, changes, stage] = [tag.play(), collect(tag, 'twin-change'), tag.parentNode];
    await until(() => tag.time > 0);
    tag.remove();
    await playing;
    await frames(5);
    changes.length = 0;
    await frames(5);
    expect(changes).to.eql([]);
    stage.append(tag);
    await until(() => all(tag, '.cm-line').length > 1 && members(tag).length > 0);
    expect(tag.time).to.equal(0);
  });

  for (const theme of ['light', 'dark'])
    it(`is accessible, and fits a phone, in ${theme}`, async () => {
      const tag = await workbench(`theme="${theme}" style="width: 360px"`, {
        source: SHOP.replace('count + 1', 'count + 1 + 0 / (3 - count)'),
      });
      await tag.play();
      await frames();
      expect(parts(tag, 'problems')).to.have.length(1);
      expect(await accessibilityFaults([tag])).to.eql([]);
      expect(overflowing(tag, '.panel, header')).to.eql([]);
    });
});
