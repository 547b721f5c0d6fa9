/** The plain shapes that are painted on the floor, or float above it. */
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Batch } from './batch.js';
import { WHITE, type Colour, type Spot } from './spot.js';
import type { Stage } from './stage.js';

const SIDES = 20;
const ROUND = Array.from({ length: SIDES }, (_, i) => (2 * Math.PI * i) / SIDES);

/** Each is a metre across. Paint and shades lie over each other in the order in which they are added. */
export class Shapes {
  readonly slab: Batch;
  readonly paint: Batch;
  /** A soft shadow, for what moves. */
  readonly shade: Batch;
  /** A cone that stands on its point. */
  readonly pointer: Batch;
  private readonly stretch = new Float32Array(16);

  constructor(private readonly stage: Stage) {
    const square = [-0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5, 0.5, 0, -0.5];
    const ring = (radius: number, y = 0): number[] =>
      ROUND.flatMap((a) => [radius * Math.cos(a), y, radius * Math.sin(a)]);
    const fan = (hub: number): number[] => ROUND.flatMap((_, i) => [hub, i, (i + 1) % SIDES]);
    const band = ROUND.flatMap((_, i) => [
      i,
      SIDES + i,
      (i + 1) % SIDES,
      (i + 1) % SIDES,
      SIDES + i,
      SIDES + ((i + 1) % SIDES),
    ]);
    const greys = (count: number, grey: number, alpha = 1): number[] =>
      Array(count).fill([grey, grey, grey, alpha]).flat() as number[];

    this.slab = this.shape('floor', square, [0, 1, 2, 0, 2, 3], {
      roughness: 0.75,
      metallic: 0,
      specularIntensity: 0.3,
    });
    this.paint = this.shape(
      'paint',
      square,
      [0, 1, 2, 0, 2, 3],
      { roughness: 0.75, metallic: 0, specularIntensity: 0.3 },
      1,
    );
    this.shade = this.shape(
      'shade',
      [...ring(0.25), ...ring(0.5), 0, 0, 0],
      [...fan(2 * SIDES), ...band],
      { unlit: true },
      2,
    );
    this.shade.mesh.setVerticesData('color', [
      ...greys(SIDES, 1, 0.8),
      ...greys(SIDES, 1, 0),
      ...greys(1, 1),
    ]);
    this.pointer = this.shape(
      'pointer',
      [...ring(0.5, 1), 0, 0, 0, 0, 1.15, 0],
      [...fan(SIDES), ...fan(SIDES + 1)],
      { unlit: true },
    );
    this.pointer.mesh.setVerticesData('color', [...greys(SIDES, 0.75), ...greys(1, 0.35), ...greys(1, 1)]);
  }

  add(batch: Batch, spot: Spot, width: number, depth: number, colour: Colour, height = 1): void {
    const { stretch } = this;
    stretch[0] = width;
    stretch[5] = height;
    stretch[10] = depth;
    batch.add(stretch, 0, spot, colour, WHITE);
  }

  /** A `layer` makes it see-through, and has it drawn before the glass of any model. */
  private shape(
    name: string,
    positions: number[],
    indices: number[],
    surface: Partial<PBRMaterial>,
    layer = 0,
  ): Batch {
    const { stage } = this;
    const mesh = new Mesh(`shoptwin ${name}`, stage.scene);
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData(
      'normal',
      positions.map((_, i) => +(i % 3 === 1)),
    );
    mesh.setIndices(indices);
    const takeBack = stage.lendLookUp();
    const material = stage.own(
      Object.assign(new PBRMaterial(mesh.name, stage.scene), surface, { backFaceCulling: false }),
    );
    takeBack();
    if (layer > 0) {
      Object.assign(mesh, { hasVertexAlpha: true, alphaIndex: layer });
      Object.assign(material, {
        transparencyMode: PBRMaterial.PBRMATERIAL_ALPHABLEND,
        zOffset: -2,
        zOffsetUnits: -4,
      });
      material.useRadianceOverAlpha = material.useSpecularOverAlpha = false;
    }
    return stage.batchOf(mesh, material);
  }
}
