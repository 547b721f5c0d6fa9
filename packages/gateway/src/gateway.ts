/** Puts the gateway together: sources → intake → journal → hub and API. */
import { Mapper, simulatedFeed, Twin, type MappingInput, type News } from '@shoptwin/core';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { map, startWith } from 'rxjs';
import type { Devices } from './devices.js';
import { Forecaster, type ForecasterOptions } from './forecaster.js';
import { Health, type Log } from './health.js';
import { apiOf } from './http/api.js';
import { Guard, type GuardOptions } from './http/guard.js';
import { listen, type ServerOptions } from './http/server.js';
import { Intake, type Connector } from './intake.js';
import { connectorsOf, hasSources, mappingFor, publisherOf, type PlantOptions } from './plant.js';
import { Journal, type JournalOptions } from './store/journal.js';
import { Store } from './store/store.js';
import { Hub } from './stream/hub.js';

export interface GatewayOptions extends JournalOptions, GuardOptions, ServerOptions, PlantOptions {
  /** Default: a temporary folder, which is removed at the end. */
  data?: string;
  /** Milliseconds for which the history is kept. */
  retention: number;
  mapping?: MappingInput;
  /** Of a simulated shop, in times real time. */
  speed: number;
  forecasts: Omit<ForecasterOptions, 'publish'>;
  devices: Devices;
  log: Log;
}

export interface Gateway {
  url: string;
  close(): void;
}

/** Milliseconds: between rounds of upkeep, and the longest wait for a source at the start. */
const [ROUND, FIRST_WAIT] = [1000, 10_000];

/** Simulated events must never get into a real shop's history, nor the other way round. */
function decideSimulated(store: Store, options: GatewayOptions): boolean {
  const was = store.note<boolean>('isSimulated');
  if (was && hasSources(options))
    throw new Error(`${options.data} holds a simulated shop. Give another --data.`);
  return was ?? !hasSources(options);
}

function simulation({ twin }: Journal, speed: number): Connector {
  const isTaken = (id: string): boolean => twin.history.departures.get(id) !== undefined;
  return () =>
    simulatedFeed(twin.model, { state: twin.state, speed, isTaken }).pipe(
      map((value): News => ({ messages: [{ topic: '', value }] })),
      startWith({ isConnected: true }),
    );
}

function upkeep(journal: Journal, health: Health, retention: number, isLast = false): void {
  try {
    journal.store.prune(Date.now() - retention);
    journal.consolidate(isLast);
    health.noteOutcome('upkeep');
  } catch (error) {
    health.noteOutcome(
      'upkeep',
      `Cannot write a snapshot or apply the retention (${(error as Error).message}).`,
    );
  }
}

/** It listens only once its sources have been tried, so whatever is published after its first answer is received. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { data, log, retention } = options;
  // Bad input is refused before anything is written.
  const guard = new Guard(options);
  const mapping = mappingFor(options.mapping, options);
  new Mapper(new Twin(options.model, options.state).model, mapping);

  const undo: (() => void)[] = [];
  const close = (): void => undo.splice(0).forEach((step) => step());
  try {
    const folder = data ?? mkdtempSync(join(tmpdir(), 'shoptwin-'));
    if (data === undefined) undo.unshift(() => rmSync(folder, { recursive: true, force: true }));
    const store = await Store.open(folder);
    undo.unshift(store.close);
    const isSimulated = decideSimulated(store, options);
    if (options.state && !options.reset && store.lastStart())
      log('Going on from the stored state. Give --reset to start from the given one.');
    const journal = new Journal(store, options);
    if (store.note('isSimulated') === undefined) store.setNotes({ isSimulated });
    if (isSimulated) log(`No source is given, so the shop is simulated at ${options.speed} × real time.`);
    else if (data === undefined) log('No --data is given, so nothing is kept when the gateway stops.');

    const health = new Health(log);
    if (data !== undefined) undo.unshift(() => upkeep(journal, health, retention, true));
    const hub = new Hub(journal);
    undo.unshift(() => hub.close());
    // A session that nobody will come back for would have the broker queue messages for ever.
    const clientId = data === undefined ? undefined : `shoptwin${journal.id}`;
    const connectors = isSimulated
      ? { simulation: simulation(journal, options.speed) }
      : connectorsOf(options, folder, clientId);
    const intake = new Intake(journal, hub, health, connectors, isSimulated ? undefined : mapping);
    undo.unshift(() => intake.close());
    await Promise.race([intake.connect(), setTimeout(FIRST_WAIT, undefined, { ref: false })]);
    const timer = setInterval(() => {
      upkeep(journal, health, retention);
      intake.poll();
    }, ROUND);
    undo.unshift(() => clearInterval(timer));

    const publisher = publisherOf(options);
    if (publisher) undo.unshift(publisher.close);
    const forecaster = new Forecaster(journal, health, { ...options.forecasts, publish: publisher?.publish });
    undo.unshift(() => forecaster.close());
    const api = apiOf({ journal, hub, intake, health, forecaster, devices: options.devices, isSimulated });
    const server = await listen(api, guard, options);
    undo.unshift(() => server.close());
    forecaster.start();
    return { url: server.url, close };
  } catch (error) {
    close();
    throw error;
  }
}
