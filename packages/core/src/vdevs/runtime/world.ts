/** Where the units are. Each pose is in its parent's frame, which is the floor for a unit with none. */
import { refuse } from '../../model/input-error.js';
import { shown, suggestion } from '../../model/wording.js';
import { ARM_JOINTS, forward } from '../motion/arm/arm.js';
import type { Geometry, Pose } from '../motion/motion.js';
import { compose, ORIGIN, relativeTo } from '../motion/pose.js';
import type { Block, Group } from './block.js';
import type { Body } from './body.js';

const GRIP = '.grip';

export class World {
  /** By path. */
  readonly bodies = new Map<string, Body>();

  /** The path of a unit, or of an arm's grip, by its name in the model that holds `from` or in one further out. */
  resolve(name: string, from: Block | Group): string {
    for (let group = from.parent; group; group = group.parent) {
      const path = group.path ? `${group.path}.${name}` : name;
      if (this.mountOf(path)) return path;
    }
    refuse('unit', '', `${shown(name)} is not a unit. ${suggestion(name, [...this.bodies.keys()])}`);
  }

  has(path: string): boolean {
    return this.mountOf(path) !== undefined;
  }

  poseOf(name: string, reader: Block): Pose {
    return this.frameAt(this.resolve(name, reader), reader.engine.time);
  }

  /** On the floor. */
  poseAt(body: Body, time: number): Pose {
    const { pose, parent } = body.geometryAt(time);
    return compose(this.parentFrame(body, parent, time), pose);
  }

  /** What changes when a unit gets another parent and stays where it is. With none, it has that of its model's layer. */
  reparented(body: Body, parent: string, time: number): Partial<Geometry> {
    this.requireNoLoop(body, parent);
    return { parent, pose: relativeTo(this.parentFrame(body, parent, time), this.poseAt(body, time)) };
  }

  requireNoLoop(body: Body, parent: string): void {
    // A loop that does not pass through this body is found from one that is in it.
    let above = this.carrierOf(body, parent);
    for (let steps = 0; above && steps <= this.bodies.size; steps++, above = this.carrierOf(above))
      if (above === body)
        refuse('unit', '', `${shown(body.path)} would be fixed to itself, by way of ${shown(parent)}.`);
  }

  carrierOf(body: Body, parent = body.geometry.parent): Body | undefined {
    return parent ? this.mountOf(parent) : body.owner.parent?.body;
  }

  private mountOf(path: string): Body | undefined {
    return (
      this.bodies.get(path) ??
      (path.endsWith(GRIP) ? this.bodies.get(path.slice(0, -GRIP.length)) : undefined)
    );
  }

  private parentFrame(body: Body, parent: string, time: number): Pose {
    if (parent) return this.frameAt(parent, time);
    const layer = this.carrierOf(body, parent);
    return layer ? this.poseAt(layer, time) : ORIGIN;
  }

  private frameAt(path: string, time: number): Pose {
    const body = this.mountOf(path)!;
    const pose = this.poseAt(body, time);
    if (this.bodies.has(path)) return pose;
    const { joints } = body.geometryAt(time);
    return compose(pose, forward(body.physics, joints.length > 0 ? joints : ARM_JOINTS.map(() => 0)));
  }
}
