/** An XES file as a table: a row for each event, and a column for each attribute, a trace's as `case:name`. */
import { refuse } from '../../model/input-error.js';
import { count } from '../../model/wording.js';
import type { Cell, Row, Table } from '../files/sheet.js';
import { decoded, type Source } from '../files/source.js';
import { walkXml, type Attributes } from '../files/xml.js';
import { LOG_LIMITS } from './limits.js';

/** `headers` grows as attributes are met. */
export function xesTable(source: Source, headers: string[], encoding?: string): Table {
  const rows = eventRows(source, headers, encoding);
  return { name: '', xml: true, titles: [], headers, headerRow: 0, recognised: true, rows };
}

async function* eventRows(
  { subject, bytes }: Source,
  headers: string[],
  encoding?: string,
): AsyncGenerator<Row[]> {
  const columns = new Map(headers.map((header, column) => [header, column]));
  const path: string[] = [];
  const ready: Row[] = [];
  /** A trace's attributes may follow its events, so those wait for its end. */
  let events: Row[] = [];
  let trace: Row = { number: 0, cells: [] };

  function set({ cells }: Row, header: string, value: Cell): void {
    if (!columns.has(header)) columns.set(header, headers.push(header) - 1);
    if (headers.length > LOG_LIMITS.attributes) {
      refuse(
        subject,
        '',
        `it has more different attributes than the limit of ${count(LOG_LIMITS.attributes)}.`,
      );
    }
    cells[columns.get(header)!] = value;
  }

  function open(tag: string, { key, value = '' }: Attributes, line: number): void {
    const parent = path.at(-1);
    path.push(tag);
    if (!parent && tag !== 'log')
      refuse(subject, '', `it is XML, but not an XES log: it opens with <${tag}>.`);
    if (tag === 'trace') trace = { number: line, cells: [] };
    else if (tag === 'event') events.push({ number: line, cells: [] });
    else if (key !== undefined && parent === 'event') set(events.at(-1)!, key, value);
    else if (key !== undefined && parent === 'trace') set(trace, `case:${key}`, value);
  }

  function close(tag: string): void {
    path.pop();
    if (path.length !== 1 || (tag !== 'trace' && tag !== 'event')) return;
    if (events.length === 0) ready.push(trace);
    for (const event of events) {
      trace.cells.forEach((value, column) => (event.cells[column] = value));
      ready.push(event);
    }
    [events, trace] = [[], { number: 0, cells: [] }];
  }

  const steps = walkXml(decoded(subject, bytes, encoding), { open, close }, (cause, line) =>
    refuse(subject, `line ${line}`, `the XML is damaged or cut short: ${cause}`),
  );
  while (!(await steps.next()).done) yield ready.splice(0);
}
