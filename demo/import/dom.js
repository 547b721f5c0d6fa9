/** Builds elements. Strings become text nodes, so nothing from a file is ever read as markup. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const muted = (...text) => html('p', { class: 'muted' }, text);

export const card = (title, ...body) => html('div', { class: 'card' }, html('h3', {}, title), body);

export function show(section, ...children) {
  section.replaceChildren(...children.filter(Boolean));
  section.hidden = false;
}

const MOST_ROWS = 50;

/** A table of the first items, which scrolls inside its card. */
export function table(label, heads, items, cellsOf) {
  const row = (tag, cells) =>
    html(
      'tr',
      {},
      cells.map((cell) => html(tag, {}, cell)),
    );
  return html(
    'div',
    { class: 'scroll', role: 'group', tabindex: 0, 'aria-label': label },
    html(
      'table',
      {},
      html('thead', {}, row('th', heads)),
      html(
        'tbody',
        {},
        items.slice(0, MOST_ROWS).map((item) => row('td', cellsOf(item))),
      ),
    ),
    items.length > MOST_ROWS && muted(`And ${(items.length - MOST_ROWS).toLocaleString()} more.`),
  );
}
