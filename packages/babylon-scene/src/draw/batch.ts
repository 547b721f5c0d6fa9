import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Colour, Spot } from './spot.js';

/** Every copy of one shape in one material, drawn in one call. It is filled afresh for each frame that changes. */
export class Batch {
  /** Whether all its copies stand still, and so can cast shadows that are drawn once. */
  still = false;
  count = 0;
  private matrices = new Float32Array(16 * 4);
  private colours = new Float32Array(4 * 4);
  private grown = true;

  constructor(readonly mesh: Mesh) {
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = mesh.isVisible = false;
  }

  /** The shape is moved by the matrix that starts at `from` in `pose`, and then to the spot. */
  add(pose: Float32Array, from: number, spot: Spot, colour: Colour, tint: Colour): void {
    if (16 * this.count === this.matrices.length) this.grow();
    const { matrices, colours } = this;
    const to = 16 * this.count;
    const cos = spot.angle === 0 ? 1 : Math.cos(spot.angle);
    const sin = spot.angle === 0 ? 0 : Math.sin(spot.angle);
    for (let row = 0; row < 16; row += 4) {
      const x = pose[from + row];
      const z = pose[from + row + 2];
      const w = row === 12 ? 1 : 0;
      matrices[to + row] = cos * x + sin * z + w * spot.x;
      matrices[to + row + 1] = pose[from + row + 1] + w * spot.y;
      matrices[to + row + 2] = cos * z - sin * x + w * spot.z;
      matrices[to + row + 3] = w;
    }
    for (let channel = 0; channel < 4; channel++)
      colours[4 * this.count + channel] = colour[channel] * tint[channel];
    this.count++;
  }

  upload(): void {
    const { mesh, count } = this;
    // With no copies, Babylon would draw the shape itself.
    mesh.isVisible = count > 0;
    if (count === 0) return;
    if (this.grown) {
      mesh.thinInstanceSetBuffer('matrix', this.matrices, 16, false);
      mesh.thinInstanceSetBuffer('color', this.colours, 4, false);
    } else {
      mesh.thinInstancePartialBufferUpdate('matrix', this.matrices.subarray(0, 16 * count), 0);
      mesh.thinInstancePartialBufferUpdate('color', this.colours.subarray(0, 4 * count), 0);
    }
    mesh.thinInstanceCount = count;
    this.grown = false;
  }

  private grow(): void {
    const doubled = (values: Float32Array): Float32Array<ArrayBuffer> => {
      const larger = new Float32Array(2 * values.length);
      larger.set(values);
      return larger;
    };
    [this.matrices, this.colours, this.grown] = [doubled(this.matrices), doubled(this.colours), true];
  }
}
