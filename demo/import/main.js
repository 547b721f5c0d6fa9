import { backtest } from '../../dist/index.js';
import '../../dist/shoptwin.js';
import { showAccuracy, showUntested } from './accuracy.js';
import { byId, html } from './dom.js';
import { showFound } from './found.js';
import { read } from './read.js';
import { makeSample } from './sample.js';
import { askFor, chosenOptions, form, inPlainWords, resetSettings, showColumns } from './settings.js';
import { showViews } from './views.js';

const fitTag = document.querySelector('twin-fit');
const progress = document.querySelector('progress');
let files = [];
let running;

function open(chosen, settings) {
  if (chosen.length === 0) return;
  files = chosen;
  resetSettings(settings);
  showFit();
  return run();
}

function showFit({ title, samples } = {}) {
  fitTag.samples = samples;
  fitTag.replaceChildren(title ? html('span', { slot: 'heading' }, title) : '');
}

function say(status, isWorking = false) {
  byId('status').textContent = status;
  byId('work').hidden = !isWorking;
  progress.removeAttribute('value');
}

function showError(error) {
  Object.assign(byId('error'), { hidden: !error, textContent: error ? inPlainWords(error.message) : '' });
  askFor(error?.message);
}

async function run() {
  running?.abort();
  const { signal } = (running = new AbortController());
  const onProgress = ({ done, total }) => signal.aborted || (progress.value = done / total);
  const names = files.map(({ name }) => name).join(', ');
  for (const section of ['found', 'accuracy', 'views'].map(byId)) {
    section.replaceChildren();
    section.hidden = true;
  }
  showError();
  say(`Reading ${names}…`, true);
  try {
    const outcome = await build(names, { signal, onProgress });
    say(outcome);
  } catch (error) {
    if (signal.aborted) return;
    say('');
    showError(error);
  }
}

/** Fills the page, and gives the line that says what was done. */
async function build(names, work) {
  const { kind, ...options } = chosenOptions();
  const shop = await read(files, { kind, ...options }, work);
  work.signal.throwIfAborted();
  if (shop.samples) {
    showFit(shop);
    return `Read ${names} as a list of times.`;
  }
  showColumns(shop.log?.columns ?? {});
  showFound(shop, showError);
  showViews(shop);
  if (!shop.log) return `Read ${names} as a model. To measure its accuracy, give a log of past work.`;

  say(`Testing the forecast on the past of ${names}…`, true);
  showUntested('Testing it on the log’s own past…');
  try {
    showAccuracy(await backtest(files[0], { ...options, ...work }), shop.model.timeZone);
  } catch (error) {
    work.signal.throwIfAborted();
    showUntested(error.message);
  }
  return `Read ${names} as an event log.`;
}

byId('choose').addEventListener('click', () => byId('files').click());

byId('files').addEventListener('change', ({ target }) => {
  open([...target.files]);
  // So that the same file can be chosen again, once it is mended.
  target.value = '';
});

byId('sample').addEventListener('click', () =>
  makeSample().then(({ file, zone, timed }) => {
    open([file], { zone });
    showFit(timed);
  }, showError),
);

byId('cancel').addEventListener('click', () => {
  running.abort();
  say('Cancelled.');
  if (!byId('accuracy').hidden) showUntested('The test was cancelled.');
  byId('choose').focus();
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  run();
});

for (const type of ['dragover', 'dragleave', 'drop']) {
  addEventListener(type, (event) => {
    // A file that is dropped on the fitting tag is that tag's.
    const isOurs = !event.defaultPrevented && event.dataTransfer.types.includes('Files');
    byId('source').classList.toggle('hovering', isOurs && type === 'dragover');
    if (!isOurs) return;
    event.preventDefault();
    if (type === 'drop') open([...event.dataTransfer.files]);
  });
}
