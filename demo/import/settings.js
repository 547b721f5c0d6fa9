/** The form of reading options. The library's messages name each as a flag of the command. */
import { ROLES } from '../../dist/index.js';
import { byId, html } from './dom.js';
import { UNIT_NAMES } from './wording.js';

const FIELDS = {
  kind: { label: 'Read as', choices: { log: 'An event log', tables: 'Tables of a model' } },
  zone: { label: 'Time zone', flag: '--zone', hint: 'UTC', suggestions: Intl.supportedValuesOf('timeZone') },
  encoding: {
    label: 'Encoding',
    flag: '--encoding',
    hint: 'utf-8',
    suggestions: ['windows-1252', 'windows-1250', 'gbk', 'big5', 'shift_jis', 'euc-kr', 'utf-16'],
  },
  dateOrder: {
    label: 'Date order',
    flag: '--date-order',
    choices: { dmy: 'Day first (dmy)', mdy: 'Month first (mdy)', ymd: 'Year first (ymd)' },
  },
  decimal: { label: 'Decimal mark', flag: '--decimal', choices: { '.': 'Point: 1.5', ',': 'Comma: 1,5' } },
  timeUnit: { label: 'Time unit', flag: '--time-unit', choices: UNIT_NAMES },
  sheet: { label: 'Sheet', flag: '--sheet', hint: 'Automatic' },
};

export const roleName = (role) => role[0].toUpperCase() + role.slice(1);

const COLUMN_FLAG = /--column (?:"(\w+)=([^"]*)"|(\w+)=(\S*[^\s.]))/g;
const details = byId('reading');
const headers = html('datalist', { id: 'headers' });
export const form = details.querySelector('form');

const optionsOf = (values) => values.map((value) => html('option', { value }));

function controlOf(name, { choices, hint, suggestions = [] }) {
  if (!choices)
    return [
      html('input', { name, placeholder: hint, list: `${name}-list` }),
      html('datalist', { id: `${name}-list` }, optionsOf(suggestions)),
    ];
  const options = Object.entries({ '': 'Automatic', ...choices });
  return html(
    'select',
    { name },
    options.map(([value, text]) => html('option', { value }, text)),
  );
}

byId('file-fields').append(
  ...Object.entries(FIELDS).map(([name, field]) =>
    html('label', {}, html('span', {}, field.label), controlOf(name, field)),
  ),
);
byId('column-fields').append(
  headers,
  ...ROLES.map((name) =>
    html('label', {}, html('span', {}, roleName(name)), html('input', { name, list: 'headers' })),
  ),
);

export function chosenOptions() {
  const filled = [...new FormData(form)]
    .map(([name, value]) => [name, value.trim()])
    .filter(([, value]) => value);
  const columns = filled
    .filter(([name]) => ROLES.includes(name))
    .map(([role, header]) => [role, header === '-' ? '' : header]);
  return {
    ...Object.fromEntries(filled.filter(([name]) => name in FIELDS)),
    columns: Object.fromEntries(columns),
  };
}

/** Clears the form for other files. */
export function resetSettings(values = {}) {
  form.reset();
  headers.replaceChildren();
  showColumns({});
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  Object.assign(details, { hidden: false, open: false });
}

export function showColumns(taken) {
  for (const role of ROLES) form.elements[role].placeholder = taken[role] ?? 'Automatic';
}

/** Opens the form at the fields that an error asks for, and marks them. No message clears the marks. */
export function askFor(message = '') {
  const roles = [...message.matchAll(COLUMN_FLAG)].map((match) => match[1] ?? match[3]);
  const asked = [...ROLES, ...Object.keys(FIELDS)].filter(
    (name) =>
      roles.includes(name) ||
      (FIELDS[name]?.flag && message.includes(FIELDS[name].flag)) ||
      new RegExp(`the options: (columns\\.)?${name}:`).test(message),
  );
  for (const control of form.querySelectorAll('[name]')) control.ariaInvalid = asked.includes(control.name);
  if (asked.length === 0) return;
  if (roles.length > 0)
    headers.replaceChildren(
      ...optionsOf([...message.matchAll(/"([^"=]+)"(?=[, .])/g)].map(([, name]) => name)),
    );
  details.open = true;
  form.elements[asked[0]].focus();
}

/** Names each option as the form does. */
export function inPlainWords(message) {
  const withColumns = message.replace(
    COLUMN_FLAG,
    (_, quotedRole, quotedHeader, role = quotedRole, header = quotedHeader) =>
      header === 'Header' ? `the “${roleName(role)}” field` : `“${roleName(role)}” set to ${header}`,
  );
  return Object.values(FIELDS)
    .filter(({ flag }) => flag)
    .reduce((text, { flag, label }) => text.replaceAll(flag, `the “${label}”`), withColumns);
}
