/** The first `<twin-shop>` of a page, which is used before the code of its twin has come. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../browser.js';
import { example, exampleState } from '../shops.js';

const MODULE = '<script type="module" src="/dist/shoptwin.js"></script>';
const CLASSIC = '<script src="/dist/shoptwin.classic.js"></script>';
const minute = (m) => new Date(Date.parse(exampleState.at) + m * 60_000).toISOString();

let site;
beforeAll(async () => (site = await startBrowser()));
afterAll(() => site.stop());

/** Runs a function in a new page, with the example and some instants. */
async function onPage(script, use) {
  const page = await site.open(script);
  const result = await page.evaluate(use, { model: example, state: exampleState, at: [1, 2, 3].map(minute) });
  await page.close();
  return result;
}

test.each([MODULE, CLASSIC])('pushes, subscriptions and states keep their order with %s', async (script) => {
  const seen = await onPage(script, async ({ model, state, at }) => {
    const shop = Object.assign(document.createElement('twin-shop'), { model, state });
    document.body.append(shop);
    const [first, second] = [[], []];
    shop.state$.subscribe((one) => first.push(one.at));
    const reused = { type: 'tick' };
    for (const instant of at.slice(0, 2)) shop.push(Object.assign(reused, { at: instant }));
    shop.state$.subscribe((one) => second.push(one.at));
    shop.state = { ...state };
    shop.push([{ type: 'melted' }, { type: 'tick', at: at[2] }]);
    await shop.updateComplete;
    return { first, second, faults: shop.faults.invalid };
  });
  expect(seen).toEqual({
    first: [exampleState.at, minute(1), minute(2), exampleState.at, minute(3)],
    second: [minute(2), exampleState.at, minute(3)],
    faults: 1,
  });
});

test("a view shows its shop once the view's update is complete", async () => {
  const machines = await onPage(MODULE, async ({ model, state }) => {
    document.body.innerHTML = '<twin-shop><twin-kanban></twin-kanban></twin-shop>';
    const board = Object.assign(document.body.firstChild, { model, state }).firstChild;
    await board.updateComplete;
    return board.shadowRoot.querySelectorAll('[part~=machine]').length;
  });
  expect(machines).toBe(example.machines.length);
});

test('with the classic script, a push takes effect before it returns', async () => {
  const faults = await onPage(CLASSIC, ({ model }) => {
    const shop = Object.assign(document.createElement('twin-shop'), { model });
    shop.push({ type: 'melted' });
    return shop.faults.invalid;
  });
  expect(faults).toBe(1);
});

test('code that cannot be loaded is reported', async () => {
  site.files.set('/dist/twin.js', { status: 404 });
  const message = await onPage(MODULE, ({ model }) => {
    document.body.append(Object.assign(document.createElement('twin-shop'), { model }));
    return new Promise((resolve) => addEventListener('twin-error', ({ detail }) => resolve(detail.message)));
  });
  site.files.delete('/dist/twin.js');
  expect(message).toContain('Cannot load the code of <twin-shop>');
});
