import { Twin, type ModelInput, type State, type StateInput, type TwinEvent } from '@shoptwin/core';
import type { ScoredForecast } from '@shoptwin/core/twin/track-record.js';
import { buildOf, unpack } from './checkpoint.js';
import type { Snapshot, Store } from './store.js';

/** What is stored of a forecast: all that its scoring reads. */
export interface KeptForecast extends ScoredForecast {
  from: State;
}

/** Snapshots to go back by with no checkpoint, so that the events since then refill the twin's memory. */
const WARM_UP = 30;

export function twinAt({ model, state }: Snapshot): Twin {
  return new Twin(
    JSON.parse(model) as ModelInput,
    state === null ? undefined : (JSON.parse(state) as StateInput),
  );
}

/** The twin as it was after the last stored batch, that batch's number, and how many events had to be applied again. */
export function restore(store: Store, start: Snapshot): { twin: Twin; n: number; replayed: number } {
  const blank = twinAt({ ...start, state: null });
  const checkpoint = store.checkpoint();
  const base = checkpoint?.build === buildOf(blank) ? checkpoint : store.earlierSnapshot(WARM_UP);
  const twin = 'twin' in base ? unpack(base.twin, blank) : twinAt(base);
  let { n } = base;
  let replayed = 0;
  // To keep a forecast twice changes nothing.
  const forecasts = store.forecastsFrom(n).reverse();
  const keepThoseDue = (): void => {
    while (forecasts.at(-1)?.n === n) {
      const forecast = JSON.parse(forecasts.pop()!.forecast) as KeptForecast;
      twin.keep(forecast, forecast.from);
    }
  };
  keepThoseDue();
  for (const batch of store.batchesAfter(n)) {
    const events = JSON.parse(batch.events) as TwinEvent[];
    twin.push(events);
    [n, replayed] = [batch.n, replayed + events.length];
    keepThoseDue();
  }
  return { twin, n, replayed };
}
