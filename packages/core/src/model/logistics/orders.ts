import type { Order } from './schema.js';

/** Sorts by priority, and then by due date. */
export function byUrgency(order: Order, other: Order): number {
  const due = ({ due }: Order): number => (due === undefined ? Number.MAX_VALUE : Date.parse(due));
  return other.priority - order.priority || due(order) - due(other);
}
