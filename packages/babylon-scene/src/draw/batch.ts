import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Colour, Spot } from './spot.js';

/** So many numbers for each copy. It notes the stretch that writing has changed. */
class Column {
  values: Float32Array<ArrayBuffer>;
  private first = Infinity;
  private last = -1;
  private grown = true;

  constructor(
    private readonly kind: string,
    private readonly stride: number,
  ) {
    this.values = new Float32Array(4 * stride);
  }

  write(at: number, a: number, b: number, c: number, d: number): void {
    const { values } = this;
    const { fround } = Math;
    if (
      values[at] === fround(a) &&
      values[at + 1] === fround(b) &&
      values[at + 2] === fround(c) &&
      values[at + 3] === fround(d)
    )
      return;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
    values[at + 3] = d;
    if (at < this.first) this.first = at;
    this.last = at + 3;
  }

  grow(): void {
    const larger = new Float32Array(2 * this.values.length);
    larger.set(this.values);
    [this.values, this.grown] = [larger, true];
  }

  upload(mesh: Mesh): void {
    const { kind, values, first, last } = this;
    if (this.grown) mesh.thinInstanceSetBuffer(kind, values, this.stride, false);
    else if (last >= 0) mesh.thinInstancePartialBufferUpdate(kind, values.subarray(first, last + 1), first);
    this.first = Infinity;
    this.last = -1;
    this.grown = false;
  }
}

/** Every copy of one shape in one material, drawn in one call. */
export class Batch {
  /** Whether all its copies stand still, and so can cast shadows that are drawn once. */
  still = false;
  count = 0;
  /** The count at the end of each of the stage's layers. */
  readonly marks: number[] = [];
  private readonly matrices = new Column('matrix', 16);
  private readonly colours = new Column('color', 4);

  constructor(readonly mesh: Mesh) {
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = mesh.isVisible = false;
  }

  /** The shape is moved by the matrix that starts at `from` in `pose`, and then to the spot. */
  add(pose: Float32Array, from: number, { x, y, z, angle }: Spot, colour: Colour, tint: Colour): void {
    const { matrices, colours } = this;
    const to = 16 * this.count++;
    if (to === matrices.values.length) for (const column of [matrices, colours]) column.grow();
    const cos = angle === 0 ? 1 : Math.cos(angle);
    const sin = angle === 0 ? 0 : Math.sin(angle);
    for (let row = 0; row < 16; row += 4) {
      const across = pose[from + row];
      const along = pose[from + row + 2];
      const w = row === 12 ? 1 : 0;
      matrices.write(
        to + row,
        cos * across + sin * along + w * x,
        pose[from + row + 1] + w * y,
        cos * along - sin * across + w * z,
        w,
      );
    }
    colours.write(
      to >> 2,
      colour[0] * tint[0],
      colour[1] * tint[1],
      colour[2] * tint[2],
      colour[3] * tint[3],
    );
  }

  upload(): void {
    const { mesh, count } = this;
    this.matrices.upload(mesh);
    this.colours.upload(mesh);
    mesh.thinInstanceCount = count;
    // With no copies, Babylon would draw the shape itself.
    mesh.isVisible = count > 0;
  }
}
