/** The calls that a run makes to real devices, and their replies. It commands nothing itself: its host takes the calls. */
import { shown } from '../../model/wording.js';
import { Flaw } from '../language/diagnostics.js';
import type { Device } from '../language/program.js';
import { areEqual, blankOf, conforms, nameOf, type Value } from '../language/types.js';
import type { Block } from './block.js';
import type { Engine } from './engine.js';
import { timedOut } from '../devices/timeout.js';

export type DeviceMode = 'simulated' | 'held' | 'live';

export interface DeviceCall {
  device: string;
  /** The block's path, and how many calls it had made before. */
  block: string;
  number: number;
  args: readonly Value[];
  /** The model's time, in seconds. */
  time: number;
}

export interface DeviceReply {
  /** In seconds. */
  duration: number;
  value?: Value;
  /** Where the unit's joints end. */
  joints?: number[];
  /** Why it failed, if it did. */
  failure?: string;
}

/** One that has no reply was still under way when the run ended. */
export type LoggedCall = DeviceCall & { reply?: DeviceReply };

/** A live reply ends its work at least this many seconds after the last instant that has been run. */
const LEAST_DELAY = 0.001;

const keyOf = ({ block, number }: Pick<DeviceCall, 'block' | 'number'>): string => `${number} ${block}`;

export class Devices {
  /** Calls with no reply yet, and those of them that stop the clock. */
  waiting = 0;
  holding = 0;
  readonly log: LoggedCall[] = [];
  private taken = 0;
  private modes = new Map<string, DeviceMode | 'replayed'>();
  private replayed = new Map<string, LoggedCall>();
  private readonly open = new Map<string, { block: Block; entry: LoggedCall }>();

  constructor(private readonly engine: Engine) {}

  /** The devices that a `replay` has calls of answer from it. */
  use(modes: Record<string, DeviceMode>, replay: readonly LoggedCall[]): void {
    this.modes = new Map([
      ...Object.entries(modes),
      ...replay.map(({ device }) => [device, 'replayed'] as const),
    ]);
    this.replayed = new Map(replay.map((entry) => [keyOf(entry), entry]));
  }

  isReal({ at }: Device): boolean {
    return (this.modes.get(at.text) ?? 'simulated') !== 'simulated';
  }

  /** For a block whose work is a call to a real device. */
  call(block: Block): void {
    const { device, args } = block.work.call!;
    const entry: LoggedCall = {
      device: device.at.text,
      block: block.path,
      number: block.calls++,
      args,
      time: this.engine.time,
    };
    const mode = this.modes.get(entry.device);
    this.log.push(entry);
    this.open.set(keyOf(entry), { block, entry });
    this.waiting++;
    if (mode === 'held') this.holding++;
    if (mode !== 'replayed') return;
    const logged = this.replayed.get(keyOf(entry));
    if (logged?.device !== entry.device || logged.time !== entry.time || !areEqual(logged.args, args))
      throw new Flaw(
        block.state.at,
        `the log has no such call to ${shown(entry.device)}. Replay it with the same model and seed, and no further than it ran.`,
      );
    if (logged.reply) this.answer(entry, logged.reply);
  }

  /** Those that the host has yet to make, each with its timeout. */
  takeCalls(): (DeviceCall & { timeout: number })[] {
    const calls = this.log.slice(this.taken).filter(({ device }) => this.modes.get(device) !== 'replayed');
    this.taken = this.log.length;
    return calls.map((call) => ({
      ...call,
      timeout: this.open.get(keyOf(call))!.block.work.call!.device.timeout,
    }));
  }

  answer(call: DeviceCall, given: DeviceReply): void {
    const { engine } = this;
    const { block, entry } = this.open.get(keyOf(call))!;
    const mode = this.modes.get(entry.device);
    const { device } = block.work.call!;
    const reply = (entry.reply =
      mode === 'replayed'
        ? given
        : settled(given, device, mode === 'live' ? engine.time - entry.time : undefined));
    const { duration, value = blankOf(device.result), joints, failure } = reply;
    const changes = block.body && joints ? { joints } : undefined;
    block.work = { ...block.work, duration, result: value, failure, changes };
    this.open.delete(keyOf(call));
    this.waiting--;
    if (mode === 'held') this.holding--;
    engine.agenda.resume();
    engine.agenda.add(block.index, entry.time + duration);
  }
}

/** The reply as the run takes it. `passed` is how far the clock has gone on since a live call. */
function settled(reply: DeviceReply, { timeout, result }: Device, passed: number | undefined): DeviceReply {
  const { value = blankOf(result) } = reply;
  const misfit = conforms(value, result) ? undefined : `it gave ${shown(value)}, and not ${nameOf(result)}`;
  const failure = reply.failure ?? (reply.duration > timeout ? timedOut(timeout) : misfit);
  const duration = Math.max(
    Math.min(reply.duration, timeout),
    passed === undefined ? 0 : passed + LEAST_DELAY,
  );
  return failure === undefined ? { ...reply, duration } : { duration, failure };
}
