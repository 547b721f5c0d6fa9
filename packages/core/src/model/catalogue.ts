import type { MachineSpec, Model, ProductSpec } from './schema.js';

/** Finds a model's machines, products and steps by id. */
export class Catalogue {
  readonly machines: ReadonlyMap<string, MachineSpec>;
  readonly products: ReadonlyMap<string, ProductSpec>;

  private byStep: Map<string, Set<ProductSpec>> | undefined;

  constructor(readonly model: Model) {
    this.machines = new Map(model.machines.map((machine) => [machine.id, machine]));
    this.products = new Map(model.products.map((product) => [product.id, product]));
  }

  /** Up to two of the products that have this step, on this machine if one is given. */
  productsWith(step: string, machine?: string): ProductSpec[] {
    const found = (this.byStep ??= indexSteps(this.model)).get(JSON.stringify([step, machine]));
    const [first, second] = found ?? [];
    return [first, second].filter((product) => product !== undefined);
  }
}

/** The step's position in the product's route, or -1. */
export function stepIndex(product: ProductSpec, step: string | undefined): number {
  return product.route.findIndex(({ id }) => id === step);
}

function indexSteps({ products }: Model): Map<string, Set<ProductSpec>> {
  const index = new Map<string, Set<ProductSpec>>();
  for (const product of products) {
    for (const { id, on } of product.route) {
      for (const machine of [undefined, ...Object.keys(on)]) {
        const key = JSON.stringify([id, machine]);
        index.set(key, (index.get(key) ?? new Set<ProductSpec>()).add(product));
      }
    }
  }
  return index;
}
