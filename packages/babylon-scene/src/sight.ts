import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import type { Point } from './draw/spot.js';
import type { Stage } from './draw/stage.js';

/** In CSS pixels from the canvas's top left corner. */
export interface Seen {
  x: number;
  y: number;
  /** Pixels that a metre takes there. */
  scale: number;
}

/** How the active camera sees the floor. */
export class Sight {
  readonly matrix = new Matrix();
  private box = { left: 0, top: 0, width: 0, height: 0 };

  /** Returns whether anything has changed since the last look. */
  look({ scene, node }: Stage, width: number, height: number): boolean {
    const camera = scene.activeCamera;
    if (!camera) return false;
    const { viewport } = camera;
    const matrix = node
      .computeWorldMatrix()
      .multiply(camera.getViewMatrix())
      .multiply(camera.getProjectionMatrix());
    const box = {
      left: viewport.x * width,
      top: (1 - viewport.y - viewport.height) * height,
      width: viewport.width * width,
      height: viewport.height * height,
    };
    const isSame =
      matrix.equals(this.matrix) && box.width === this.box.width && box.height === this.box.height;
    this.matrix.copyFrom(matrix);
    this.box = box;
    return !isSame;
  }

  /** Undefined if it is out of view. */
  see({ x, y, z }: Point): Seen | undefined {
    const { m } = this.matrix;
    const { left, top, width, height } = this.box;
    const w = x * m[3] + y * m[7] + z * m[11] + m[15];
    const across = (x * m[0] + y * m[4] + z * m[8] + m[12]) / w;
    const up = (x * m[1] + y * m[5] + z * m[9] + m[13]) / w;
    if (!(w > 0 && Math.abs(across) <= 1 && Math.abs(up) <= 1)) return undefined;
    const scale = (Math.sqrt(m[0] * m[0] + m[4] * m[4] + m[8] * m[8]) * width) / (2 * w);
    return { x: left + ((1 + across) * width) / 2, y: top + ((1 - up) * height) / 2, scale };
  }

  /** The nearest place to `x` for the middle of something that must be wholly in view. */
  keepIn(x: number, width: number): number {
    return clamp(x, this.box.left + width / 2, this.box.left + this.box.width - width / 2);
  }

  /** Two points of the line that is seen end-on at a pixel, the nearer first. */
  lineAt(x: number, y: number): [Vector3, Vector3] {
    const { left, top, width, height } = this.box;
    const inverse = Matrix.Invert(this.matrix);
    const at = (depth: number): Vector3 =>
      Vector3.TransformCoordinates(
        new Vector3((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height, depth),
        inverse,
      );
    return [at(-1), at(0.9)];
  }
}
