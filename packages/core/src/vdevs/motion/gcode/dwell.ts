import { refuseLine } from '../program.js';
import type { Block } from './block.js';

/** P is seconds to LinuxCNC, and milliseconds to Fanuc. Few dwells are as long as 100 s or shorter than 100 ms. */
const LEAST_MILLISECONDS = 100;

/** The seconds of a G4. */
export function dwellOf({ words, hasDecimalP }: Block): number {
  const given = [words.P, words.X, words.U].filter((value) => value !== undefined);
  if (given.length !== 1 || [...'YZIJKRF'].some((letter) => letter in words))
    refuseLine('G4 takes one time, as P, X or U, and no move or feed. Write G4 P1.5 on a line of its own.');
  const isMilliseconds = 'P' in words && !hasDecimalP && given[0] >= LEAST_MILLISECONDS;
  return isMilliseconds ? given[0] / 1000 : given[0];
}
