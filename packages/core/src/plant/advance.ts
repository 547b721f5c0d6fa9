import { moreDue, nextEvent } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { onFailureEvent } from './breakdowns.js';
import { makeChoices } from './choose.js';
import { onFinish, routeLeavers } from './cycle.js';
import { onDelayEnd } from './delays.js';
import { onDelivery } from './materials.js';
import type { Plant } from './plant.js';
import { onArrival, onPlannedRelease } from './releases.js';
import { onTimetable } from './stops.js';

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
  const prompt = plant.awake === NONE && !moreDue();
  plant.prompt = prompt;
  if (!prompt && slot >= plannedSlot && plant.leavers.length > 0) routeLeavers(plant);
  if (slot < firstServer) onStopEvent(plant, slot);
  else if (slot < plannedSlot) onFinish(plant, slot);
  else if (slot >= plant.firstBatch) onWaitOver(plant, slot);
  else if (slot > plannedSlot) onArrival(plant, slot - plant.firstProduct);
  else onPlannedRelease(plant);
  return true;
}

function onStopEvent(plant: Plant, slot: number): void {
  const { failing, timetables } = plant;
  if (slot < failing.length) onFailureEvent(plant, failing[slot]);
  else onTimetable(plant, timetables[slot - failing.length]);
}

function onWaitOver(plant: Plant, slot: number): void {
  if (slot >= plant.firstJobSlot) onDelayEnd(plant, slot - plant.firstJobSlot);
  else if (slot > plant.orderSlot) plant.fleet!.onEvent(slot);
  else if (slot === plant.orderSlot) plant.orders!.onRelease(plant);
  else if (slot >= plant.firstStock) onDelivery(plant, plant.stocks[(slot - plant.firstStock) >> 1], slot);
  else plant.wake(plant.batching[slot - plant.firstBatch]);
}
