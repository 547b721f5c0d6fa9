import '../../dist/shoptwin.js';

export const MODEL = '/examples/shop.json';
export const STATE = '/examples/shop-state.json';
export const [model, state] = await Promise.all([MODEL, STATE].map(async (url) => (await fetch(url)).json()));

export const minute = (m) => new Date(Date.parse(state.at) + m * 60_000).toISOString();

const stage = document.body.appendChild(document.createElement('main'));
afterEach(() => stage.replaceChildren());

/** Puts markup on the page, and returns its first element. */
export function mount(markup, properties) {
  stage.innerHTML = markup;
  return Object.assign(stage.firstElementChild, properties);
}

/** The detail of the next such event that `accept`s. */
export function next(target, type, accept = () => true) {
  return new Promise((resolve) =>
    target.addEventListener(type, ({ detail }) => accept(detail) && resolve(detail)),
  );
}

export function collect(target, type) {
  const details = [];
  target.addEventListener(type, ({ detail }) => details.push(detail));
  return details;
}

/** Lets every tag on the page load its code, and then some frames pass. */
export async function frames(count = 2) {
  await Promise.all([...stage.querySelectorAll('*')].map(({ updateComplete }) => updateComplete));
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

export const parts = (tag, name) => [...tag.shadowRoot.querySelectorAll(`[part~="${name}"]`)];
export const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim();

/** Waits for a condition. The test's own timeout is the limit. */
export async function until(condition) {
  while (!condition()) await frames(1);
}

/** As a reader sees it: cells and blocks are apart, and what is not displayed is left out. */
export const wordsOf = (element) => element.innerText.replace(/\s+/g, ' ').trim();

export const rowsOf = (panel) =>
  [...panel.querySelectorAll('tbody tr')].map((row) => [...row.cells].map(wordsOf));

export function button(tag, name) {
  return [...tag.shadowRoot.querySelectorAll('button')].find(
    (one) => (one.ariaLabel ?? textOf(one)) === name,
  );
}

/** Sets a control as a user would. */
export function fill(control, value) {
  control.value = value;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** What an observable gives at once. */
export function current(observable) {
  let latest;
  observable.subscribe((value) => (latest = value)).unsubscribe();
  return latest;
}
