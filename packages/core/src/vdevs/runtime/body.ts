import type { Value } from '../language/types.js';
import type { Geometry, Physics } from '../motion/motion.js';
import type { Block, Group } from './block.js';
import type { BoundRule } from './rules.js';

/** What a coupled model with a geometry or physics has in the world. */
export class Body {
  /** Its own, and those of members that have no body themselves. */
  readonly blocks: Block[] = [];
  /** Those that read its geometry. */
  readonly rules: BoundRule[] = [];

  /** The geometry is replaced, never changed. A motion changes it when it ends. */
  constructor(
    readonly owner: Group,
    public geometry: Geometry,
    readonly physics: Physics & Record<string, Value>,
  ) {}

  get path(): string {
    return this.owner.path || this.owner.model.at.text;
  }

  /** With the motions that are under way. */
  geometryAt(time: number): Geometry {
    let { geometry } = this;
    for (const { isWorking, work } of this.blocks)
      if (isWorking && work.motion)
        geometry = { ...geometry, ...work.motion.at(Math.min(time - work.began, work.motion.duration)) };
    return geometry;
  }
}
