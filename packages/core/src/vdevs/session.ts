/** One loaded model, on the thread that runs it. All that goes in and comes out is plain data. */
import { refuse } from '../model/input-error.js';
import type { ModelInput } from '../model/schema.js';
import { shown, suggestion } from '../model/wording.js';
import type { TwinEvent } from '../twin/events.js';
import type { SignalValues } from '../twin/signal-schema.js';
import { inSlices } from '../work/slices.js';
import type { Checked } from './language/check.js';
import { unregistered } from './language/routines.js';
import { assemble, type Choice } from './load.js';
import { registeredFunctions } from './registry.js';
import { activityOf, type MemberActivity } from './runtime/activity.js';
import type { Checkpoint } from './runtime/checkpoint-schema.js';
import type { DeviceCall, DeviceMode, DeviceReply, LoggedCall } from './runtime/devices.js';
import { Engine } from './runtime/engine.js';
import { figuresOf, replicate, STRETCH } from './runtime/forecast.js';
import { groupAt, outlineOf, type Outline } from './runtime/outline.js';
import { restore, startAfresh } from './runtime/restore.js';
import { resultOf, type VdevsResult } from './runtime/result.js';
import { save } from './runtime/save.js';
import type { Figures } from './summary.js';
import { Narrator } from './twin/narrator.js';
import { stationsOf, twinModelOf } from './twin/stations.js';
import { usualTimes } from './twin/usual-times.js';

export interface Setup extends Choice {
  seed: number;
  checkpoint?: Checkpoint;
  modes: Record<string, DeviceMode>;
  replay: LoggedCall[];
  /** The instant of the model's time 0, in milliseconds since 1970. With none, no events are told. */
  origin?: number;
}

/** What the host has heard from devices since it last had the run go on. */
export interface News {
  replies: { call: DeviceCall; reply: DeviceReply }[];
  axes: { block: string; values: SignalValues }[];
}

export interface Report {
  time: number;
  transitions: number;
  /** Whether it got to the time that was asked for; and if not, whether a device is holding it. */
  isThere: boolean;
  isHeld: boolean;
  /** With real devices, when its next work ends; otherwise, or if none is due to, Infinity. */
  next: number;
  calls: (DeviceCall & { timeout: number })[];
  events: TwinEvent[];
  /** The parts that have left, if events are told. */
  output: number;
}

/** Milliseconds for which it runs before it reports. */
const SLICE = 25;
/** Transitions, when a page must take in their events, or they may have motions to plan. */
const SHORT_STRETCH = 500;

export class Session {
  /** For a twin that follows its events. */
  readonly twinModel: ModelInput | undefined;
  private readonly engine: Engine;
  private readonly narrator: Narrator | undefined;
  private opening: Checkpoint | undefined;
  private readonly closed = new AbortController();

  constructor(
    private readonly checked: Checked,
    private readonly setup: Setup,
  ) {
    const { registered, devices, diagnostics } = checked;
    const { modes, replay, origin } = setup;
    for (const name of registered)
      if (!registeredFunctions.has(name.text)) diagnostics.add(name, unregistered(name).message);
    this.engine = new Engine(assemble(checked, setup));
    for (const name of Object.keys(modes))
      if (!devices.has(name))
        refuse(
          'options',
          `devices.${name}`,
          `${shown(name)} is not a device. ${suggestion(name, [...devices.keys()])}`,
        );
    this.engine.devices.use(modes, replay);
    this.begin(this.engine);
    if (origin === undefined) return;
    const stations = stationsOf(this.engine);
    this.twinModel = twinModelOf(
      this.engine,
      stations,
      usualTimes(this.begin(new Engine(assemble(checked, setup)))),
    );
    this.narrator = new Narrator(this.engine, stations, origin);
  }

  /** Runs toward `until` for a slice of real time, or with `isOneStep` for one step. */
  advance(until: number, { replies, axes }: News, isOneStep: boolean): Report {
    const { engine, narrator } = this;
    const { devices } = engine;
    for (const { call, reply } of replies) devices.answer(call, reply);
    for (const { block, values } of axes) narrator?.signals.stream(block, values);
    const deadline = narrator || isOneStep ? 0 : performance.now() + SLICE;
    const budget = isOneStep ? 1 : narrator || engine.world.bodies.size > 0 ? SHORT_STRETCH : STRETCH;
    // A step leaves the clock alone when there is none to take.
    if (isOneStep && engine.isAtRest) until = engine.time;
    let isThere: boolean;
    do isThere = engine.advance(Math.max(until, engine.time), budget);
    while (!isThere && devices.holding === 0 && performance.now() < deadline);
    return {
      ...{ time: engine.time, transitions: engine.transitions, isThere, isHeld: devices.holding > 0 },
      next: Object.keys(this.setup.modes).length > 0 ? engine.nextEnd : Infinity,
      calls: devices.takeCalls(),
      events: narrator?.takeEvents() ?? [],
      output: narrator?.output ?? 0,
    };
  }

  result(): VdevsResult {
    return resultOf(this.engine);
  }

  checkpoint(): Checkpoint {
    return save(this.engine);
  }

  outline(path: string): Outline {
    return outlineOf(this.engine.assembly, path);
  }

  activity(path: string): MemberActivity[] {
    return activityOf(groupAt(this.engine.assembly, path), this.engine.time);
  }

  figures(): Figures {
    return figuresOf(this.engine.assembly.blocks);
  }

  /** The rows of `count` replications from where it was opened. It leaves the engine anywhere. */
  replicate(horizon: number, first: number, count: number): Promise<Float64Array> {
    const { engine, checked, setup } = this;
    const checkpoint = (this.opening ??= setup.checkpoint ?? save(engine));
    const restart = (replication: number): void =>
      restore(engine, checkpoint, checked.devices, { seed: setup.seed, replication });
    return inSlices(replicate(engine, restart, horizon, first, count), this.closed.signal);
  }

  close(): void {
    this.closed.abort();
  }

  private begin(engine: Engine): Engine {
    const { checkpoint, seed } = this.setup;
    if (checkpoint) restore(engine, checkpoint, this.checked.devices);
    // No forecast has this replication, so a run is a fair test of them.
    else startAfresh(engine, { seed, replication: -1 });
    return engine;
  }
}
