/** Real devices, on the host's side. */
import * as v from 'valibot';
import { nonNegative, object, parse } from '../../model/fields.js';
import { signalValues, type SignalValues } from '../../twin/signal-schema.js';
import { replyFields } from '../option-fields.js';
import { register } from '../registry.js';
import type { DeviceCall, DeviceReply } from '../runtime/devices.js';
import { timedOut } from './timeout.js';

export interface Command extends DeviceCall {
  mode: 'held' | 'live';
  /** Aborts when the answer is no longer wanted: at the timeout, or when the run is closed. */
  signal: AbortSignal;
  /** Shows where its axes are, by name. */
  onAxes(values: SignalValues): void;
}

/** In held mode, `duration` is the model's seconds that the work takes. Default: as long as it really took. */
export type DeviceAnswer = Partial<Omit<DeviceReply, 'failure'>>;

/** It fails by throwing or rejecting. */
export type DeviceHandler = (command: Command) => DeviceAnswer | void | Promise<DeviceAnswer | void>;

export const registeredDevices = new Map<string, DeviceHandler>();

/** A run uses it only if its `devices` option names it, in held or live mode. */
export function registerDevice(name: string, handler: DeviceHandler): void {
  register(registeredDevices, 'device', name, handler);
}

const answerSchema = object({ duration: v.optional(nonNegative), ...replyFields });
/** Milliseconds. A longer timer would fire at once. */
const LONGEST_TIMER = 0x7fffffff;

/** It never rejects. `timeout` is in real seconds. */
export async function command(handler: DeviceHandler, given: Command, timeout: number): Promise<DeviceReply> {
  const began = performance.now();
  const elapsed = (): number => Math.round(performance.now() - began) / 1000;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), Math.min(1000 * timeout, LONGEST_TIMER));
  const signal = AbortSignal.any([late.signal, given.signal]);
  const onAxes = (values: SignalValues): void => {
    if (!signal.aborted) given.onAxes(parse('axes', signalValues, values));
  };
  try {
    const stopped = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(new Error('the run was closed'))),
    );
    const answer = await Promise.race([
      stopped,
      (async () => handler({ ...given, args: structuredClone(given.args), signal, onAxes }))(),
    ]);
    // By way of JSON, as a log and a checkpoint must keep it.
    const { duration, ...rest } = parse(
      "device's answer",
      answerSchema,
      JSON.parse(JSON.stringify(answer ?? {})),
    );
    return { ...rest, duration: (given.mode === 'held' ? duration : undefined) ?? elapsed() };
  } catch (error) {
    if (late.signal.aborted) return { duration: timeout, failure: timedOut(timeout) };
    return { duration: elapsed(), failure: String((error as Error)?.message ?? error).replace(/\.$/, '') };
  } finally {
    clearTimeout(timer);
  }
}
