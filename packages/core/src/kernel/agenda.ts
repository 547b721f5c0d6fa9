import { clock, createEvents, moreDue, nextEvent, schedule } from './event-list.js';
import { NONE, Tenant } from './tables.js';

/** The event list, for a model that keeps its state in objects of its own. It hides the tables, which must not be exported. */
export class Agenda {
  /** The events that are waiting. */
  size = 0;
  private readonly tenant = new Tenant();

  constructor(private readonly slots: number) {}

  /** Empties it, and sets the clock. */
  reset(time: number): void {
    createEvents(this.tenant, this.slots);
    nextEvent(time);
    this.size = 0;
  }

  /** Call it before the rest, whenever anything else may have run. */
  resume(): void {
    this.tenant.moveIn();
  }

  /** For an empty slot. */
  add(slot: number, time: number): void {
    schedule(slot, time);
    this.size++;
  }

  get now(): number {
    return clock.now;
  }

  /** Moves the clock to the next instant with events, or else to `until`. Writes their slots in order, and returns how many. */
  takeInstant(until: number, slots: Int32Array): number {
    let count = 0;
    for (let slot = nextEvent(until); slot !== NONE; slot = moreDue() ? nextEvent(until) : NONE)
      slots[count++] = slot;
    this.size -= count;
    return count;
  }
}
