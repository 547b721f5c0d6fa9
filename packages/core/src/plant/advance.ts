import { moreDue, nextEvent } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { onFailureEvent } from './breakdowns.js';
import { makeChoices } from './choose.js';
import { onFinish, routeMoving } from './cycle.js';
import type { Plant } from './plant.js';
import { onArrival, onPlannedRelease } from './releases.js';

/**
 * Runs the plant up to and including the time `until`, or for `budget` events if that is sooner. Returns the
 * budget that is left: 0 means that there may be more to do.
 * @flatten
 */
export function advance(plant: Plant, until: number, budget: number): number {
  const { firstServer, plannedSlot, coupled } = plant;
  plant.tenant.moveIn();
  for (; budget > 0; budget--) {
    // Everything that is due at one instant happens before any machine chooses.
    if (plant.awake !== NONE && !moreDue()) makeChoices(plant);
    const slot = nextEvent(until);
    if (slot === NONE) break;
    plant.prompt = !coupled && plant.awake === NONE && !moreDue();
    if (plant.prompt === false && slot >= plannedSlot && plant.moving.length > 0) routeMoving(plant);
    if (slot < firstServer) onFailureEvent(plant, plant.failing[slot]);
    else if (slot < plannedSlot) onFinish(plant, slot);
    else if (slot > plannedSlot) onArrival(plant, slot - plannedSlot - 1);
    else onPlannedRelease(plant);
  }
  return budget;
}
