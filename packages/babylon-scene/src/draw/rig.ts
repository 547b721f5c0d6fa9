import type { Animation } from '@babylonjs/core/Animations/animation.js';
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Contents, PieceInfo } from '../gltf/contents.js';
import type { Asset } from '../gltf/load.js';
import type { Joint } from '../skin/schema.js';
import type { Batch } from './batch.js';
import type { Stage } from './stage.js';

type Value = number | Vector3 | Quaternion;

/** One property that some clip or joint moves. */
interface Channel {
  target: Record<string, Value>;
  property: string;
  rest: Value;
  byClip: Map<string, Animation>;
}

/** A moment of a clip, in seconds. With no clip, the rest pose. */
export interface Moment {
  clip: string | undefined;
  seconds: number;
}

export interface Piece extends PieceInfo {
  mesh: Mesh;
  /** Its position in the rig's nodes. */
  node: number;
}

const AXES = { x: new Vector3(1, 0, 0), y: new Vector3(0, 1, 0), z: new Vector3(0, 0, 1) };
/** The loader's frames in a second. */
const RATE = 60;

/** A file's nodes, which are posed for one actor after another, and are never drawn themselves. */
export class Rig {
  readonly contents: Contents;
  readonly pieces: Piece[];
  /** Each clip's length, in seconds. */
  readonly clips = new Map<string, number>();
  /** Each node's place as it was last solved. Parents come before their children. */
  readonly matrices: Matrix[];
  /** Whether it has a skin or morph targets, which copies in one batch cannot pose apart. */
  readonly deforms: boolean;
  private readonly nodes: TransformNode[];
  private readonly parents: number[];
  private readonly rests: { position: Vector3; rotation: Quaternion }[];
  private readonly channels: Channel[] = [];
  private readonly jointed = new Set<number>();
  private readonly batches = new Map<string, Batch>();
  private readonly local = new Matrix();

  constructor(
    private readonly asset: Asset,
    private readonly stage: Stage,
    root = asset.container.meshes[0] as TransformNode,
    groups: AnimationGroup[] = asset.container.animationGroups,
  ) {
    this.contents = asset.contents;
    root.setEnabled(false);
    const nodes = (this.nodes = root.getDescendants(false) as TransformNode[]);
    const positions = new Map(nodes.map((node, n) => [node, n]));
    this.parents = nodes.map(({ parent }) => positions.get(parent as TransformNode) ?? -1);
    this.matrices = nodes.map(() => new Matrix());
    this.rests = nodes.map((node) => ({
      position: node.position.clone(),
      rotation: (node.rotationQuaternion ??= Quaternion.Identity()).clone(),
    }));
    this.pieces = (nodes as Mesh[]).flatMap((mesh, node) =>
      mesh.geometry ? [{ ...this.contents.pieces.get(mesh.name)!, mesh, node }] : [],
    );
    this.deforms = this.pieces.some(({ mesh }) => mesh.skeleton ?? mesh.morphTargetManager);
    for (const group of groups) this.addClip(group);
  }

  copy(): Rig {
    this.play({ clip: undefined, seconds: 0 });
    const copy = this.stage.own(
      this.asset.container.instantiateModelsToScene((name) => name, false, { doNotInstantiate: true }),
    );
    return new Rig(this.asset, this.stage, copy.rootNodes[0] as TransformNode, copy.animationGroups);
  }

  /** The position of the first node with a name in the file, or -1. */
  find(name: string): number {
    const alias = String(this.contents.names.node.indexOf(name));
    return this.nodes.findIndex((node) => node.name === alias);
  }

  /** Whether a clip or one of the nodes moves a piece. */
  moves(piece: Piece, jointed: readonly number[]): boolean {
    for (let n = piece.node; n >= 0; n = this.parents[n])
      if (jointed.includes(n) || this.channels.some(({ target }) => target === (this.nodes[n] as unknown)))
        return true;
    return this.deforms;
  }

  /** Poses it at a moment, or `share` of the way there from another. */
  play(to: Moment, from = to, share = 1): void {
    for (const n of this.jointed) this.settle(n);
    this.jointed.clear();
    for (const channel of this.channels) {
      const value = valueAt(channel, to);
      channel.target[channel.property] = share < 1 ? between(valueAt(channel, from), value, share) : value;
    }
  }

  /** Moves a node from its rest, by degrees or by the file's units. Several joints of one node add up, in order. */
  bend(n: number, { axis, motion }: Joint, amount: number): void {
    const node = this.nodes[n];
    if (!this.jointed.has(n)) this.settle(n);
    this.jointed.add(n);
    const rotation = node.rotationQuaternion!;
    if (motion === 'slide')
      node.position = AXES[axis]
        .scale(amount)
        .applyRotationQuaternionInPlace(rotation)
        .addInPlace(node.position);
    else
      node.rotationQuaternion = rotation.multiply(
        Quaternion.RotationAxis(AXES[axis], (amount * Math.PI) / 180),
      );
  }

  solve(base: Matrix): void {
    const { nodes, parents, matrices, local } = this;
    for (let n = 0; n < nodes.length; n++) {
      Matrix.ComposeToRef(nodes[n].scaling, nodes[n].rotationQuaternion!, nodes[n].position, local);
      local.multiplyToRef(parents[n] < 0 ? base : matrices[parents[n]], matrices[n]);
    }
  }

  /** `mirrored` is for a piece whose matrix turns it inside out. */
  batchFor({ shape, mesh: source, node }: Piece, material: number, mirrored: boolean): Batch {
    const key = `${this.deforms ? node : shape} ${material} ${mirrored}`;
    if (!this.batches.has(key)) {
      // Babylon keeps the copies' matrices with the vertices, so two batches cannot share those.
      const mesh = source.clone('shoptwin piece', null, true).makeGeometryUnique();
      Object.assign(mesh, { position: Vector3.Zero(), rotationQuaternion: null, scaling: Vector3.One() });
      if (mirrored) mesh.sideOrientation = 1 - mesh.sideOrientation;
      const { materials } = this.asset.container;
      this.batches.set(
        key,
        this.stage.batchOf(mesh, materials.find(({ name }) => name === `${material}`) as PBRMaterial),
      );
      mesh.setEnabled(true);
    }
    return this.batches.get(key)!;
  }

  /** Values are replaced and never changed, since a clip's keys are among them. */
  private settle(n: number): void {
    this.nodes[n].position = this.rests[n].position;
    this.nodes[n].rotationQuaternion = this.rests[n].rotation;
  }

  private addClip({ name, to, targetedAnimations }: AnimationGroup): void {
    this.clips.set(name, to / RATE);
    for (const { animation, target } of targetedAnimations) {
      const property = animation.targetProperty;
      let channel = this.channels.find((one) => one.target === target && one.property === property);
      if (!channel)
        this.channels.push((channel = { target, property, rest: target[property], byClip: new Map() }));
      channel.byClip.set(name, animation);
    }
  }
}

function valueAt({ byClip, rest }: Channel, { clip, seconds }: Moment): Value {
  return (byClip.get(clip!)?.evaluate(seconds * RATE) as Value | undefined) ?? rest;
}

function between(from: Value, to: Value, share: number): Value {
  if (typeof from === 'number') return from + share * ((to as number) - from);
  return from instanceof Vector3
    ? Vector3.Lerp(from, to as Vector3, share)
    : Quaternion.Slerp(from, to as Quaternion, share);
}
