import { expect } from 'chai';
import { accessibilityFaults, overflowing } from './looks.js';
import { frames, model, mount, next, parts, state, textOf } from './page.js';

const VIEWS = '<twin-kanban></twin-kanban><twin-forecast horizon="240" replications="50"></twin-forecast>';
const troubled = { ...state, machines: { M3: { status: 'down', since: state.at } } };

async function shown(attributes, properties = { model, state: troubled }) {
  const shop = mount(`<twin-shop ${attributes}>${VIEWS}</twin-shop>`, properties);
  await next(shop, 'twin-result');
  await frames();
  return [...shop.children];
}

describe('the views', () => {
  for (const theme of ['light', 'dark']) {
    it(`pass axe-core in ${theme}`, async () => {
      const views = await shown(`theme="${theme}"`);
      const [red] = getComputedStyle(parts(views[0], 'frame')[0]).backgroundColor.match(/\d+/);
      expect(red > 128).to.equal(theme === 'light');
      expect(await accessibilityFaults(views)).to.deep.equal([]);
    });
  }

  it('fit a 320 px column, and show long and hostile names as text', async () => {
    const name = '<img src=x onerror=alert(1)>-and-a-name-that-goes-on-and-on-and-on';
    const rename = (data) =>
      JSON.parse(JSON.stringify(data).replace(/"(QD|J229|D|Precision machining shop)"/g, `"${name}"`));
    for (const view of await shown('style="width: 320px"', {
      model: rename(model),
      state: rename(troubled),
    })) {
      const [frame] = parts(view, 'frame');
      expect(textOf(frame)).to.contain(name);
      expect(frame.querySelector('img')).to.equal(null);
      expect(overflowing(view, '.card, .scroll')).to.deep.equal([]);
    }
  });

  it('have a usable size when unstyled, in a flex row too', async () => {
    const row = mount(`<div style="display: flex">${VIEWS}</div>`);
    await frames();
    for (const view of row.children) expect(Math.min(view.offsetWidth, view.offsetHeight)).to.be.above(150);
  });

  it('take CSS properties, parts and slots', async () => {
    const style =
      '<style>twin-kanban { --twin-surface: rgb(1, 2, 3) } twin-kanban::part(idle) { opacity: 0.5 }</style>';
    const kanban = mount(`<twin-kanban><i slot="heading">Hall 2</i></twin-kanban>${style}`, { model, state });
    await frames();
    expect(getComputedStyle(parts(kanban, 'idle')[0])).to.include({
      backgroundColor: 'rgb(1, 2, 3)',
      opacity: '0.5',
    });
    expect(kanban.firstChild.offsetWidth).to.be.above(0);
  });
});
