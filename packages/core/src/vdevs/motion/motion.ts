/** What a unit is like, and how it moves. Lengths are in metres, angles in degrees, and times in seconds. */

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** z is up. The turns are about the fixed x, y and z axes, in that order. */
export interface Pose extends Point {
  rx: number;
  ry: number;
  rz: number;
}

export interface Geometry {
  /** The kind of 3D model. */
  model: string;
  /** In its parent's frame. */
  pose: Pose;
  /** An arm's six angles; or a machine tool's X, Y and Z, in millimetres. */
  joints: number[];
  /** The path of the unit that it is fixed to. */
  parent: string;
}

/** A unit gives those that its motions need. With no acceleration, full speed is reached at once. */
export interface Physics {
  speed?: number;
  acceleration?: number;
  /** Of a turn, and of each of an arm's joints. */
  turnSpeed?: number;
  turnAcceleration?: number;
  /** In place of `turnSpeed`, one for each joint. */
  jointSpeeds?: number[];
  /** The least and the most of each joint. */
  limits?: number[][];
  /** An arm's dimensions. */
  links?: number[];
}

export interface Motion {
  readonly duration: number;
  /** What it has changed after this long. At `duration` that is exactly where it ends. */
  at(time: number): Partial<Pick<Geometry, 'pose' | 'joints'>>;
}

/** A motion of the joints alone. */
export interface JointMotion extends Motion {
  at(time: number): { joints: number[] };
}
