/** Follows a `feed` that is a URL. */
import type { MappingInput } from '@shoptwin/core';
import { Follower, type Keeper } from '@shoptwin/core/live/follower.js';
import { openSource } from '@shoptwin/core/live/links/open.js';
import { Observable } from 'rxjs';
import { emit } from '../shared/events.js';
import { fetchJson } from '../shared/resolve-inputs.js';
import type { Source } from '../shared/source.js';
import type { TwinShop } from './twin-shop.js';

/** Seconds between polls, by default; and milliseconds that news waits for a fresh state. */
const [USUAL_POLL, PATIENCE] = [5, 10_000];

/** It emits nothing. It errs for an address or a mapping that cannot be used. */
export function liveFeed(shop: TwinShop, source: Source, address: string): Observable<never> {
  return new Observable((subscriber) => {
    const loading = new AbortController();
    const start = async (): Promise<void> => {
      const { mapping, topic, poll } = shop;
      const [news, rules] = await Promise.all([
        openSource(address, {
          base: document.baseURI,
          topics: topic?.split(',').flatMap((one) => one.trim() || []) ?? [],
          poll: poll ?? USUAL_POLL,
          speed: () => (source.status.held ? 0 : (shop.speed ?? 1)),
        }),
        typeof mapping === 'string' ? mapping && fetchJson('mapping', mapping, loading.signal) : mapping,
      ]);
      // A state that is still loading would overwrite what the feed says.
      const waiting = source.status$.subscribe(({ live, loading: isLoading }) => {
        if (shop.model && (isLoading || !live)) return;
        queueMicrotask(() => {
          if (waiting.closed) return;
          waiting.unsubscribe();
          try {
            subscriber.add(new Follower(news, keeperOf(shop, source), (rules || undefined) as MappingInput));
          } catch (error) {
            subscriber.error(error);
          }
        });
      });
      subscriber.add(waiting);
    };
    if (!shop.model && !source.status.live) source.update({ loading: true });
    start().catch((error) => subscriber.error(error));
    return () => {
      loading.abort();
      source.update({ connected: undefined, ...(shop.model ? {} : { loading: false }) });
    };
  });
}

function keeperOf(shop: TwinShop, source: Source): Keeper {
  return {
    get twin() {
      return source.status.live;
    },
    get hasModel() {
      return Boolean(shop.model);
    },
    replace: (twin) => source.goLive(twin),
    push: (events) => source.push(events),
    report: (error) => source.report(error),
    fail: (error) => source.fail('feedError', error),
    fetchState: () =>
      typeof shop.state === 'string' && shop.state
        ? fetchJson('state', shop.state, AbortSignal.timeout(PATIENCE))
        : undefined,
    connection(cause) {
      const connected = cause === undefined;
      if (connected === source.status.connected) return;
      source.update({ connected, feedError: undefined });
      if (!connected) source.fail('feedError', `No connection to the feed; trying again. ${cause}`);
      emit(shop, 'twin-connection', { connected });
    },
  };
}
