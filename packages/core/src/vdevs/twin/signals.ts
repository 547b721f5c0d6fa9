/** Tells the twin of units' joints and poses, when they have changed. */
import type { SignalValues } from '../../twin/signal-schema.js';
import { ARM_JOINTS } from '../motion/arm/arm.js';
import { AXES } from '../motion/gcode/path.js';
import type { Body } from '../runtime/body.js';
import type { Engine } from '../runtime/engine.js';
import type { Station } from './stations.js';

export class Signals {
  private readonly units: { id: string; body: Body; told: SignalValues }[];

  constructor(
    private readonly engine: Engine,
    private readonly stations: readonly Station[],
    private readonly tell: (machine: string, values: SignalValues) => void,
  ) {
    // The twin's model has where each stands at first.
    this.units = stations.flatMap(({ id, body }) =>
      body ? { id, body, told: { ...this.poseOf(body), 'pose.z': 0 } } : [],
    );
  }

  update(): void {
    for (const unit of this.units) {
      const { joints } = unit.body.geometryAt(this.engine.time);
      const names = joints.length === AXES.length ? AXES : ARM_JOINTS;
      const axes = Object.fromEntries(joints.slice(0, names.length).map((value, j) => [names[j], value]));
      const changed = [axes, this.poseOf(unit.body)].filter((values) =>
        Object.keys(values).some((name) => values[name] !== unit.told[name]),
      );
      if (changed.length === 0) continue;
      Object.assign(unit.told, ...changed);
      this.tell(unit.id, Object.assign({}, ...changed) as SignalValues);
    }
  }

  /** Passes on what a real device says of itself while it works for a block. */
  stream(path: string, values: SignalValues): void {
    const station = this.stations.find(({ blocks }) => blocks.some((block) => block.path === path));
    if (station) this.tell(station.id, values);
  }

  private poseOf(body: Body): SignalValues {
    const { x, y, z, rz } = this.engine.world.poseAt(body, this.engine.time);
    return { 'pose.x': x, 'pose.y': y, 'pose.z': z, 'pose.angle': rz };
  }
}
