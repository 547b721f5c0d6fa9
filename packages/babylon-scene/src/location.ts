/** The tags' published types include these, so they must lead to nothing of Babylon's, which is optional. */
import type { Selection } from './shop.js';

/** A job, a machine, an operator or an AGV; and for all but a job, optionally a node of their model. */
export interface Target extends Selection {
  operator?: string;
  agv?: string;
  node?: string;
}

export interface Location {
  /** In the scene's world. */
  position: [x: number, y: number, z: number];
  /** Its world matrix, as Babylon and glTF list one. */
  matrix: number[];
  /** Whether any of it is drawn. */
  shown: boolean;
  /** In CSS pixels from the canvas's top left corner; undefined if it is out of view. */
  screen: { x: number; y: number } | undefined;
}
