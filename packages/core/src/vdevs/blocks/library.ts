/** The blocks that every source can use. */
import type { SourceFile } from '../language/diagnostics.js';
import material from './material.vdevs?raw';

export const LIBRARY: readonly SourceFile[] = Object.entries({ material }).map(([name, text]) => ({
  name: `library/${name}.vdevs`,
  text,
}));
