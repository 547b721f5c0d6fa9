/** The parts of an xlsx workbook that its sheets share. */
import { refuse } from '../../model/input-error.js';
import { Archive } from './archive.js';
import type { Sheet } from './sheet.js';
import type { Source } from './source.js';
import { CellText, worksheetRows, type Book, type Style } from './worksheet.js';

const WORKBOOK = 'xl/workbook.xml';

export async function* readWorkbook(source: Source): AsyncIterable<Sheet> {
  const archive = await Archive.open(source);
  if (!archive.unzip(WORKBOOK)) {
    refuse(
      source.subject,
      '',
      'it is a zip, but not an .xlsx workbook. Unzip it, or save it as .xlsx or CSV.',
    );
  }
  const parts: { id?: string; kind?: string; path: string }[] = [];
  await archive.read('xl/_rels/workbook.xml.rels', {
    open(_, { Id, Type, Target }) {
      const path = Target?.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      parts.push({ id: Id, kind: Type?.split('/').at(-1), path });
    },
  });
  const book: Book = { archive, strings: [], styles: [], from1904: false };
  const sheets: { name: string; path: string }[] = [];
  await archive.read(WORKBOOK, {
    open(tag, attributes) {
      if (tag === 'workbookPr') book.from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
      if (tag !== 'sheet') return;
      const link = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const part = parts.find(({ id }) => id === link);
      if (part?.kind === 'worksheet') sheets.push({ name: attributes.name ?? '', path: part.path });
    },
  });
  for (const { kind, path } of parts) {
    if (kind === 'sharedStrings') book.strings = await readStrings(archive, path);
    if (kind === 'styles') book.styles = await readStyles(archive, path);
  }
  for (const { name, path } of sheets)
    yield { name, from1904: book.from1904, rows: worksheetRows(book, name, path) };
}

async function readStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new CellText();
  await archive.read(path, {
    open: (tag) => content.open(tag),
    text: (text) => content.add(text),
    close: (tag) => (tag === 'si' ? strings.push(content.take() ?? '') : content.close(tag)),
  });
  return strings;
}

async function readStyles(archive: Archive, path: string): Promise<Style[]> {
  const codes = new Map<number, string>();
  const styles: Style[] = [];
  let ofCells = false;
  await archive.read(path, {
    open(tag, { numFmtId, formatCode = '' }) {
      const id = Number(numFmtId);
      if (tag === 'numFmt') codes.set(id, formatCode);
      if (tag === 'cellXfs') ofCells = true;
      if (tag === 'xf' && ofCells) styles.push(styleOf(codes.get(id) ?? builtInCode(id)));
    },
    close: (tag) => (ofCells &&= tag !== 'cellXfs'),
  });
  return styles;
}

/** A code of the same kind as a format that workbooks give only by number. From 27 up most are East Asian. */
function builtInCode(id: number): string {
  if (id === 46) return '[h]';
  if ([18, 19, 20, 21, 32, 33, 45, 47].includes(id)) return 'h';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'd' : '0';
}

function styleOf(code: string): Style {
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'elapsed';
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  return /[ymdhs]/i.test(symbols) && !/general|standard/i.test(symbols) ? 'date' : 'number';
}
