/** All four views on the gearbox shop, with every panel, form and notice open. */
import { expect } from 'chai';
import { Simulation } from '../../dist/index.js';
import { accessibilityFaults, overflowing } from './looks.js';
import { button, frames, mount, parts, textOf, until } from './page.js';

const texts = await Promise.all(
  ['gearbox', 'gearbox-state', 'gearbox-scenarios'].map(async (name) =>
    (await fetch(`/examples/${name}.json`)).text(),
  ),
);
const MARKUP = '<img src=x onerror=alert(1)>-and-a-name-that-goes-on-and-on-and-on';
const NAMES =
  /"(Grinder|Saw|Shaft|J182|Setter A|Outside coating|Measuring room|Steel bar, m|A second mill|Early)"/g;

async function planner(attributes, rename = (text) => text) {
  const [model, state, scenarios] = texts.map((text) => JSON.parse(rename(text)));
  const shop = mount(
    `<twin-shop ${attributes}>
      <twin-forecast horizon="2880" replications="20" every="0"></twin-forecast>
      <twin-gantt replications="20" every="0"></twin-gantt>
      <twin-what-if horizon="2880" replications="20" every="0"></twin-what-if>
      <twin-kanban></twin-kanban>
    </twin-shop>`,
    { model, state },
  );
  const [forecast, gantt, whatIf] = shop.children;
  whatIf.scenarios = scenarios;
  await until(() => forecast.result);

  // Two days on a floor whose saw is slow give a track record and drift.
  const truth = structuredClone(model);
  for (const { id, on } of truth.products.flatMap(({ route }) => route))
    if (id === 'saw') on[model.machines[0].id] = 40;
  const events = new Simulation(truth, { state }).runUntil(2880);
  shop.push(events);
  await until(() =>
    [forecast.result, gantt.result, whatIf.result?.baseline].every(
      (result) => result?.at === events.at(-1).at,
    ),
  );
  button(whatIf, 'Find the bottleneck').click();
  await until(() => parts(whatIf, 'bottleneck')[0] && parts(forecast, 'drift')[0]);
  parts(gantt, 'chart')[0].dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }));
  await frames();
  expect(textOf(parts(forecast, 'track-record')[0])).to.contain('Ranges held');
  return [...shop.children];
}

describe("the planner's views", () => {
  for (const theme of ['light', 'dark']) {
    it(`pass axe-core in ${theme}, and draw the chart in it`, async () => {
      const views = await planner(`theme="${theme}"`);
      expect(await accessibilityFaults(views)).to.deep.equal([]);
      const [red] = views[1].shadowRoot
        .querySelector('canvas')
        .getContext('2d')
        .getImageData(4, 4, 1, 1).data;
      expect(red > 128).to.equal(theme === 'light');
    });
  }

  it('fit a 320 px column with nothing cut short', async () => {
    const views = await planner('style="width: 320px"');
    expect(
      views.flatMap((view) => overflowing(view, '.card, .notice, .rows .clip, .gauges .clip')),
    ).to.deep.equal([]);
  });

  it('fit it with long names too, and show markup in them as text', async () => {
    const views = await planner('style="width: 320px"', (text) => text.replace(NAMES, `"${MARKUP}$1"`));
    for (const view of views) {
      expect(textOf(parts(view, 'frame')[0])).to.contain(MARKUP);
      expect(view.shadowRoot.querySelector('img')).to.equal(null);
      expect(overflowing(view, '.card, .notice')).to.deep.equal([]);
    }
  });
});
