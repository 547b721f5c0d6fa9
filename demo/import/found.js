/** What was read or learned, in brief, and the files that keep it. */
import { modelTables, parseModel, usualSteps, writeWorkbook } from '../../dist/index.js';
import { byId, card, html, muted, show, table } from './dom.js';
import { inPlainWords, roleName } from './settings.js';
import { brief, counted } from './wording.js';

const DAY_MINUTES = 1440;
const MOST_STEPS = 8;

export function showFound({ model: given, state, log, notes }, onError) {
  const model = parseModel(given);
  const { machines, products } = model;
  const facts = [
    log && describeLog(log, model.timeZone),
    counted(machines.length, 'machine'),
    counted(products.length, 'product'),
    `${counted(state?.jobs?.length ?? 0, 'job')} in the shop`,
  ];
  const remarks = [...(log?.notes ?? []), ...notes];
  show(
    byId('found'),
    html(
      'div',
      { class: 'heading' },
      html(
        'div',
        {},
        html('h2', {}, log ? 'What was learned' : 'What was read'),
        muted(facts.filter(Boolean).join(' · ')),
      ),
      downloads(given, state, onError),
    ),
    html(
      'div',
      { class: 'cards' },
      log &&
        card(
          'Columns taken',
          table('Columns taken', ['As', 'Column'], Object.entries(log.columns), ([role, header]) => [
            roleName(role),
            header,
          ]),
        ),
      card(
        'Machines',
        table(
          'Machines',
          ['Machine', 'Servers', 'Hours a week'],
          machines,
          ({ id, name, servers, calendar }) => [
            name ?? id,
            String(servers),
            weeklyHours(model.calendars.find(({ id }) => id === calendar)),
          ],
        ),
      ),
      card(
        'Routes',
        table('Routes', ['Product', 'Likeliest steps'], products, (product) => [
          product.name ?? product.id,
          describeRoute(product),
        ]),
      ),
    ),
    remarks.length > 0 &&
      html(
        'ul',
        { class: 'notes muted' },
        remarks.map((note) => html('li', {}, inPlainWords(note))),
      ),
  );
}

function describeLog({ operations, jobs, from, to }, timeZone) {
  const span = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone }).formatRange(
    new Date(from),
    new Date(to),
  );
  return `${counted(operations, 'operation')} of ${counted(jobs, 'job')}, ${span}`;
}

function describeRoute(product) {
  const names = usualSteps(product).map(({ id, name }) => name ?? id);
  return (names.length > MOST_STEPS ? [...names.slice(0, MOST_STEPS), '…'] : names).join(' → ');
}

function weeklyHours(calendar) {
  if (!calendar) return 'All';
  const minuteOf = (time) => 60 * Number(time.split(':')[0]) + Number(time.split(':')[1]);
  const length = ({ start, end }) =>
    (minuteOf(end) - minuteOf(start) + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES;
  const worked = (shift) => (shift.breaks ?? []).reduce((left, pause) => left - length(pause), length(shift));
  return brief(calendar.shifts.reduce((sum, shift) => sum + shift.days.length * worked(shift), 0) / 60);
}

function downloads(model, state, onError) {
  const json = (content) => async () => new Blob([JSON.stringify(content, null, 2)]);
  const makers = {
    'model.json': json(model),
    ...(state && { 'state.json': json(state) }),
    'shop.xlsx': async () => writeWorkbook(await modelTables(model, state)),
  };
  const buttons = Object.entries(makers).map(([name, make]) => {
    const button = html('button', { 'aria-label': `Download ${name}` }, `↓ ${name}`);
    button.addEventListener('click', () => make().then((blob) => save(name, blob), onError));
    return button;
  });
  return html('div', { class: 'row' }, buttons);
}

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  html('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
