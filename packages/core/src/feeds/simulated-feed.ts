import { Observable } from 'rxjs';
import { between, parse } from '../model/fields.js';
import type { ModelInput } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import type { TwinEvent } from '../twin/events.js';
import { Simulation, type SimulationOptions } from './simulation.js';

/** Real milliseconds between batches. */
const BEAT = 100;
/** The plant's events in one batch. A shop that needs more sends batches back to back, and leaves the page responsive. */
const BATCH = 250;

export interface SimulatedFeedOptions extends SimulationOptions {
  /** Times real time; 0 stands still. Default: 1. */
  speed?: number;
  /** When the shop was in its starting state, by `performance.now()`. Default: on subscription. */
  began?: number;
}

/** A simulated shop paced by the real clock, as batches of events. Each subscriber gets its own run. */
export function simulatedFeed(
  model: ModelInput,
  options: SimulatedFeedOptions = {},
): Observable<TwinEvent[]> {
  return new Observable((subscriber) => {
    const speed = parse('speed', between(0, 1e15), options.speed ?? 1);
    const simulation = new Simulation(model, options);
    const began = options.began ?? performance.now();
    let timer = speed > 0 ? setTimeout(beat) : undefined;

    function beat(): void {
      try {
        const events = simulation.runUntil(
          ((performance.now() - began) * speed) / MILLISECONDS[model.timeUnit],
          BATCH,
        );
        timer = setTimeout(beat, events.length >= BATCH ? 0 : BEAT);
        subscriber.next(events);
      } catch (error) {
        subscriber.error(error);
      }
    }
    return () => clearTimeout(timer);
  });
}
