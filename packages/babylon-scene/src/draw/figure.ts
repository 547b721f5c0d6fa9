import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { rulesFor } from '../skin/looks.js';
import type { Anchor, Joint, Look, RuleName } from '../skin/schema.js';
import type { Batch } from './batch.js';
import type { Moment, Piece, Rig } from './rig.js';
import { colourOf, WHITE, type Colour, type Point, type Spot } from './spot.js';

/** What a figure shows in one status. */
export interface Outfit {
  clip: string | undefined;
  loop: boolean;
  /** Of the clip. */
  seconds: number;
  worn: { piece: Piece; batch: Batch; colour: Colour }[];
}

/** A matrix for each of a rig's nodes. */
export type Pose = Float32Array;

const AT_REST: Moment = { clip: undefined, seconds: 0 };

/** A file as one look has it: in metres, standing on the floor, and facing +z. */
export class Figure {
  readonly size: Point;
  /** The middle of its base, which is not at zero if its look gives an origin. */
  readonly middle: Point;
  readonly anchors: { parts: Point[] | undefined; label: Point; operator: Point };
  readonly joints: (Joint & { at: number })[];
  readonly followsProgress: boolean;
  readonly rest: Pose;
  private readonly base: Matrix;
  private readonly outfits = new Map<RuleName, Outfit>();
  /** The poses that actors share, by their key. */
  private readonly shared = new Map<string, { pose: Pose; seconds: number }>();

  constructor(
    readonly rig: Rig,
    private readonly look: Look,
  ) {
    const { anchors = {}, size, turn = 0 } = look;
    const turned = Matrix.RotationY((turn * Math.PI) / 180);
    const [least, most] = boundsOf(rig, turned);
    const extent = most.subtract(least);
    const scale = size ? size / Math.max(extent.x, extent.y, extent.z, 1e-9) : (look.scale ?? 1);
    const pointOf = (anchor: Anchor | undefined, through: Matrix): Vector3 | undefined =>
      typeof anchor === 'string'
        ? rig.matrices[rig.find(anchor)]?.getTranslation()
        : anchor && Vector3.TransformCoordinates(Vector3.FromArray(anchor), through);
    const foot = new Vector3((least.x + most.x) / 2, least.y, (least.z + most.z) / 2);
    const origin = pointOf(anchors.origin, turned) ?? foot;
    this.base = turned
      .multiply(Matrix.Translation(-origin.x, -origin.y, -origin.z))
      .multiply(Matrix.Scaling(scale, scale, scale));
    this.size = extent.scale(scale);
    const { x, y, z } = (this.middle = foot.subtract(origin).scale(scale));

    this.rest = this.solve();
    const parts = anchors.parts?.flatMap((anchor) => pointOf(anchor, this.base) ?? []);
    this.anchors = {
      parts: parts?.length ? parts : undefined,
      label: pointOf(anchors.label, this.base) ?? { x, y: y + this.size.y + 0.4, z },
      operator: pointOf(anchors.operator, this.base) ?? { x, y: 0, z: z + this.size.z / 2 + 0.5 },
    };
    this.joints = (look.joints ?? [])
      .map((joint) => ({ ...joint, at: rig.find(joint.node) }))
      .filter(({ at }) => at >= 0);
    this.followsProgress = this.joints.some(({ signal }) => signal === 'progress');
  }

  /** Itself, unless each actor needs a rig of its own. */
  forActor(): Figure {
    return this.rig.deforms ? new Figure(this.rig.copy(), this.look) : this;
  }

  /** Where parts sit: at its anchors, or else in a line along its top. */
  places(wanted: number): Point[] {
    const { size, middle } = this;
    const along = size.x > size.z ? 'x' : 'z';
    const count = Math.max(1, Math.min(wanted, Math.floor(size[along] / 0.45)));
    const onTop = (_: unknown, i: number): Point => ({
      ...{ x: middle.x, y: middle.y + size.y, z: middle.z },
      [along]: middle[along] + size[along] * (0.5 - (i + 0.5) / count),
    });
    return this.anchors.parts ?? Array.from({ length: count }, onTop);
  }

  outfit(status: RuleName): Outfit {
    if (!this.outfits.has(status)) this.outfits.set(status, this.dress(status));
    return this.outfits.get(status)!;
  }

  /** Marks the pieces that never move, in a figure that stays where it is put. */
  standStill(): void {
    const jointed = this.joints.map(({ at }) => at);
    for (const { piece, batch } of this.outfit('idle').worn)
      batch.still ||= batch.mesh.receiveShadows && !this.rig.moves(piece, jointed);
  }

  /** Takes that back. Returns whether any piece was so marked. */
  stir(): boolean {
    const marked = this.outfit('idle').worn.filter(({ batch }) => batch.still);
    for (const { batch } of marked) batch.still = false;
    return marked.length > 0;
  }

  /** The pose at a moment, worked out once for all who ask by one key. */
  sharedPose(key: string, moment: Moment): Pose {
    let known = this.shared.get(key);
    if (known?.seconds !== moment.seconds) {
      this.rig.play(moment);
      this.shared.set(key, (known = { pose: this.solve(known?.pose), seconds: moment.seconds }));
    }
    return known.pose;
  }

  /** The pose that its rig is in. */
  solve(into: Pose = new Float32Array(16 * this.rig.matrices.length)): Pose {
    this.rig.solve(this.base);
    this.rig.matrices.forEach((matrix, n) => matrix.copyToArray(into, 16 * n));
    return into;
  }

  draw(spot: Spot, { worn } = this.outfit('default'), pose = this.rest, tint = WHITE): void {
    for (let i = 0; i < worn.length; i++)
      worn[i].batch.add(pose, 16 * worn[i].piece.node, spot, worn[i].colour, tint);
  }

  private dress(status: RuleName): Outfit {
    const { rig } = this;
    const rules = rulesFor(this.look, status);
    const player = rules.findLast(({ clip }) => rig.clips.has(clip!));
    const worn = rig.pieces.flatMap((piece) => {
      let [shown, material, colour] = [true, piece.material, WHITE];
      for (const { variant, materials, colors, show, hide } of rules) {
        material = piece.variants.get(variant!) ?? material;
        for (const node of piece.lineage) {
          if (hide?.includes(node)) shown = false;
          if (show?.includes(node)) shown = true;
          const [other, hex] = [
            rig.contents.names.material.indexOf(entryOf(materials, node)!),
            entryOf(colors, node),
          ];
          if (other >= 0) material = other;
          if (hex) colour = colourOf(hex);
        }
      }
      const mirrored = Matrix.FromArray(this.rest, 16 * piece.node).determinant() < 0;
      return shown ? [{ piece, colour, batch: rig.batchFor(piece, material, mirrored) }] : [];
    });
    const clip = player?.clip;
    return { clip, loop: player?.loop ?? true, seconds: rig.clips.get(clip!) ?? 0, worn };
  }
}

/** At rest, in which it leaves the rig. */
function boundsOf(rig: Rig, base: Matrix): [Vector3, Vector3] {
  rig.play(AT_REST);
  rig.solve(base);
  const [least, most] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
  for (const { mesh, node } of rig.pieces) {
    for (const corner of mesh.getBoundingInfo().boundingBox.vectors) {
      const point = Vector3.TransformCoordinates(corner, rig.matrices[node]);
      least.minimizeInPlace(point);
      most.maximizeInPlace(point);
    }
  }
  return [least, most];
}
