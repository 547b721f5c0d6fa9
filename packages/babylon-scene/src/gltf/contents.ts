import type { IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import type { IKHRMaterialVariants_Mapping, IKHRMaterialVariants_Variants } from 'babylonjs-gltf2interface';

/** One primitive of one node. Materials go by their positions in the file. */
export interface PieceInfo {
  /** The same for the pieces that share their vertices. */
  shape: string;
  /** The names of its node and of the nodes above, from the top down. */
  lineage: string[];
  material: number;
  variants: Map<string, number>;
}

/**
 * What a skin may refer to in a file. A file's names need not be unique, so Babylon is given the positions of its
 * nodes and materials as their names.
 */
export class Contents {
  readonly names: Record<'node' | 'material' | 'clip' | 'variant', string[]>;
  readonly bindings: unknown;
  /** By the name of Babylon's mesh. */
  readonly pieces = new Map<string, PieceInfo>();

  constructor(gltf: IGLTF) {
    const { nodes = [], meshes = [], animations = [], materials = [] } = gltf;
    const variants = (gltf.extensions?.KHR_materials_variants as IKHRMaterialVariants_Variants | undefined)
      ?.variants;
    const namesOf = (items: readonly { name?: string }[] = []): string[] =>
      items.map(({ name }) => name ?? '');
    this.names = {
      node: namesOf(nodes),
      material: namesOf(materials),
      clip: animations.map((clip, c) => (clip.name ||= `animation${c}`)),
      variant: namesOf(variants),
    };
    const holders = [gltf.scenes?.[gltf.scene ?? 0], gltf, gltf.asset, ...nodes];
    this.bindings = holders.map((holder) => holder?.extras?.shoptwin).find(Boolean);

    const parents = new Map(nodes.flatMap(({ children = [] }, n) => children.map((child) => [child, n])));
    nodes.forEach((node, n) => {
      const line = new Set([n]);
      for (const one of line) if (parents.has(one)) line.add(parents.get(one)!);
      const lineage = [...line].reverse().map((one) => this.names.node[one]);
      meshes[node.mesh ?? -1]?.primitives.forEach(({ material, extensions }, p, { length }) => {
        const { mappings = [] } = (extensions?.KHR_materials_variants ??
          {}) as Partial<IKHRMaterialVariants_Mapping>;
        this.pieces.set(length === 1 ? `${n}` : `${n}_primitive${p}`, {
          shape: `${node.mesh}/${p}`,
          lineage,
          material: material!,
          variants: new Map(
            mappings.flatMap((to) => to.variants.map((v) => [this.names.variant[v], to.material])),
          ),
        });
      });
    });
    for (const items of [nodes, materials]) items.forEach((item, position) => (item.name = `${position}`));
  }
}
