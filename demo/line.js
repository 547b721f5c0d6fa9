import '../dist/shoptwin.js';

const [shop, example, choose, picker, status, error] = [
  'twin-shop',
  '#example',
  '#choose',
  '#files',
  '#status',
  '#error',
].map((selector) => document.querySelector(selector));
/** Stands in the list of examples while a visitor's files are on show. */
const own = Object.assign(new Option('Your tables'), { disabled: true });
/** Counts the choices, so that a slow read cannot replace a later one. */
let choices = 0;

function say(news = '', trouble = '') {
  [status.textContent, error.textContent] = [news, trouble];
}

/** A new state keeps the last shop's parts and orders from being carried over. */
function show(model, state = { at: new Date().toISOString() }) {
  Object.assign(shop, { model, state });
}

async function open(files) {
  if (files.length === 0) return;
  const choice = ++choices;
  const names = files.map(({ name }) => name).join(', ');
  say(`Reading ${names}…`);
  try {
    const [{ designOf }, { read }] = await Promise.all([
      import('../dist/index.js'),
      import('./import/read.js'),
    ]);
    const { model, state, notes } = await read(files, { kind: 'tables' });
    if (choice !== choices) return;
    if (designOf(model).lines.length === 0)
      return say('', `There are no lines in ${names}. Open a job shop under “Your data”.`);
    show(model, state);
    example.add(own);
    own.selected = true;
    say([`Read ${names}.`, ...notes].join('\n'));
  } catch ({ message }) {
    if (choice === choices) say('', message);
  }
}

example.addEventListener('change', () => {
  choices++;
  own.remove();
  say();
  show(example.value);
});

choose.addEventListener('click', () => picker.click());

picker.addEventListener('change', () => {
  open([...picker.files]);
  // So that the same file can be chosen again, once it is mended.
  picker.value = '';
});

for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    if (type === 'drop') open([...event.dataTransfer.files]);
  });
}
