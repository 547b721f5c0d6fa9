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
 */
export function advance(plant: Plant, until: number, budget: number): number {
  plant.tenant.moveIn();
  plant.until = until;
  while (budget > 0 && fireNext(plant)) budget--;
  return budget;
}

/**
 * Returns whether there was an event to fire. The loop is kept out of this function: V8 can leave a function
 * with a long loop for good in code that is entered mid-loop, where the tables are not constants.
 * @flatten
 */
function fireNext(plant: Plant): boolean {
  // Everything that is due at one instant happens before any machine chooses.
  if (plant.awake !== NONE && !moreDue()) makeChoices(plant);
  const slot = nextEvent(plant.until);
  if (slot === NONE) return false;

  const { firstServer, plannedSlot } = plant;
  const prompt = plant.coupled === false && plant.awake === NONE && !moreDue();
  plant.prompt = prompt;
  if (!prompt && slot >= plannedSlot && plant.moving.length > 0) routeMoving(plant);
  if (slot < firstServer) onFailureEvent(plant, plant.failing[slot]);
  else if (slot < plannedSlot) onFinish(plant, slot);
  else if (slot > plannedSlot) onArrival(plant, slot - plannedSlot - 1);
  else onPlannedRelease(plant);
  return true;
}
