/** Reads a source and its imports, and checks all that they declare. */
import { count, shown } from '../../model/wording.js';
import { LIBRARY } from '../blocks/library.js';
import { VDEVS_LIMITS } from '../limits.js';
import { Diagnostics, Flaw, refusal, type SourceFile, type Spot } from './diagnostics.js';
import { Module, type Check } from './module.js';
import { parseFile } from './parser.js';
import type { Coupled } from './program.js';
import type { FileSyntax } from './syntax.js';

/** By path: a file's text, or why it cannot be had. */
export type Imported = ReadonlyMap<string, string | { error: string }>;

export interface Checked extends Pick<Check, 'diagnostics' | 'devices' | 'registered'> {
  /** The first source's own coupled models, in order. */
  roots: Map<string, Coupled>;
}

let library: FileSyntax[] | undefined;

/** If the source imports files that are not among those given, it returns their paths instead. */
export function check(source: SourceFile, imported: Imported): Checked | string[] {
  const diagnostics = new Diagnostics();
  const { files, wanted, isWhole } = readAll(source, imported, diagnostics);
  if (wanted.length > 0) return wanted;
  // What a missing file would have declared is not known.
  if (!isWhole) diagnostics.throwIfAny();
  const shared: Check = { diagnostics, bodies: [], rules: [], devices: new Map(), registered: [] };
  library ??= LIBRARY.map((file) => parseFile(file, diagnostics));
  const module = new Module(files, shared, new Module(library, shared));
  module.checkAll();
  const roots = files[0].declarations.flatMap(({ kind, name }) => {
    const model = kind === 'coupled' ? module.attempt(() => module.model(name)) : undefined;
    return model?.kind === 'coupled' ? [[name.text, model] as const] : [];
  });
  return { ...shared, roots: new Map(roots) };
}

/** The source comes first. A file is read once, however many import it. */
function readAll(
  source: SourceFile,
  imported: Imported,
  diagnostics: Diagnostics,
): { files: FileSyntax[]; wanted: string[]; isWhole: boolean } {
  const [sources, seen, wanted] = [[source], new Set([source.name]), [] as string[]];
  const files: FileSyntax[] = [];
  let [characters, isWhole] = [0, true];
  const follow = (name: string, path: string, at: Spot): true => {
    if (!/\.vdevs$/i.test(path) || /^([a-z][\w+.-]*:|[\\/])/i.test(path))
      throw new Flaw(at, 'an import names a .vdevs file, by its path from this one.');
    if (seen.has(name)) return true;
    if (seen.add(name).size > VDEVS_LIMITS.files)
      throw new Flaw(at, `this is past the limit of ${VDEVS_LIMITS.files} files.`);
    const text = imported.get(name);
    if (typeof text === 'object') throw new Flaw(at, `cannot import ${shown(name)}: ${text.error}`);
    if (text === undefined) wanted.push(name);
    else sources.push({ name, text });
    return true;
  };
  for (const file of sources) {
    if ((characters += file.text.length) > VDEVS_LIMITS.characters)
      throw refusal([
        {
          place: file.name,
          message: `it is past the limit of ${count(VDEVS_LIMITS.characters)} characters, with its imports.`,
        },
      ]);
    files.push(parseFile(file, diagnostics));
    for (const { at, path } of files.at(-1)!.imports)
      if (!diagnostics.attempt(() => follow(beside(file.name, path), path, at))) isWhole = false;
  }
  return { files, wanted, isWhole };
}

function beside(file: string, path: string): string {
  const parts = file.split(/[\\/]/).slice(0, -1);
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}
