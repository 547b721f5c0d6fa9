import type { MachineSpec, Model, ProductSpec } from './schema.js';

/** Finds a model's machines, products and steps by id. */
export class Catalogue {
  readonly machines: ReadonlyMap<string, MachineSpec>;
  readonly products: ReadonlyMap<string, ProductSpec>;

  constructor(readonly model: Model) {
    this.machines = new Map(model.machines.map((machine) => [machine.id, machine]));
    this.products = new Map(model.products.map((product) => [product.id, product]));
  }
}

/** The step's position in the product's route, or -1. */
export function stepIndex(product: ProductSpec, step: string | undefined): number {
  return product.route.findIndex(({ id }) => id === step);
}
