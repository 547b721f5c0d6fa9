import { allBetween, norm } from '../maths.js';

export const AXES = ['X', 'Y', 'Z'];

/** The way that one block takes the tool. Places are [X, Y, Z], and all is in millimetres. */
export interface Path {
  length: number;
  /** The places where an axis may be at its least or its most, the start aside. */
  extremes: number[][];
  at(share: number): number[];
}

export function straight(from: number[], to: number[]): Path {
  const length = norm(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
  return { length, extremes: [to], at: (share) => allBetween(from, to, share) };
}
