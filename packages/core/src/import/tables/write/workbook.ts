/** The parts of an .xlsx file. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Zone } from '../../../model/zone.js';
import type { Grid } from '../grid.js';
import { escaped, MAIN, STYLES, worksheet } from './worksheet.js';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
const MEDIA = 'application/vnd.openxmlformats-officedocument';
const PROPERTIES = 'docProps/app.xml';

/** A fixed date makes the same tables give the same bytes. */
const MODIFIED = '2000-01-01T00:00:00';

/** `application` is recorded as the program that saved it. */
export function workbookBytes(
  grids: readonly Grid[],
  application: string,
  zoneName?: string,
): Uint8Array<ArrayBuffer> {
  const zone = zoneName === undefined ? undefined : new Zone(zoneName);
  const sheetPaths = grids.map((_, s) => `worksheets/sheet${s + 1}.xml`);
  const sheets = grids.map(
    ({ name }, s) => `<sheet name="${escaped(name)}" sheetId="${s + 1}" r:id="rId${s + 1}"/>`,
  );
  const parts = {
    '[Content_Types].xml': contentTypes([
      ['xl/workbook.xml', 'spreadsheetml.sheet.main'],
      ['xl/styles.xml', 'spreadsheetml.styles'],
      [PROPERTIES, 'extended-properties'],
      ...sheetPaths.map((path) => [`xl/${path}`, 'spreadsheetml.worksheet']),
    ]),
    '_rels/.rels': relationships([
      ['xl/workbook.xml', 'officeDocument'],
      [PROPERTIES, 'extended-properties'],
    ]),
    [PROPERTIES]: `<Properties xmlns="${OFFICE}/extended-properties"><Application>${application}</Application></Properties>`,
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}/relationships"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheetPaths.map((path) => [path, 'worksheet']),
      ['styles.xml', 'styles'],
    ]),
    'xl/styles.xml': STYLES,
    ...Object.fromEntries(grids.map((grid, s) => [`xl/${sheetPaths[s]}`, worksheet(grid, zone)])),
  };
  const files = Object.entries(parts).map(([path, xml]) => [
    path,
    strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`),
  ]);
  return zipSync(Object.fromEntries(files), { level: 3, mtime: MODIFIED }) as Uint8Array<ArrayBuffer>;
}

/** The program that saved a workbook last; undefined if it does not say, or is no workbook. */
export function applicationOf(bytes: Uint8Array): string | undefined {
  try {
    const properties = unzipSync(bytes, { filter: ({ name }) => name === PROPERTIES })[PROPERTIES];
    return /<Application>([^<]*)/.exec(strFromU8(properties))?.[1];
  } catch {
    return undefined;
  }
}

function contentTypes(parts: string[][]): string {
  const overrides = parts.map(
    ([path, type]) => `<Override PartName="/${path}" ContentType="${MEDIA}.${type}+xml"/>`,
  );
  return `<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`;
}

function relationships(targets: string[][]): string {
  const links = targets.map(
    ([path, type], n) =>
      `<Relationship Id="rId${n + 1}" Type="${OFFICE}/relationships/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${links.join('')}</Relationships>`;
}
