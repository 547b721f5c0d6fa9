import type { Progress } from '../work/options.js';
import type { Choice } from './load.js';
import type { Checkpoint } from './runtime/checkpoint-schema.js';
import type { DeviceMode, LoggedCall } from './runtime/devices.js';

/** Seconds: one shift. */
export const USUAL_LENGTH = 8 * 3600;

export interface SourceOptions {
  /** The source's file name, for messages and as the start of its imports. */
  name?: string;
  /** Gives the text of an imported file. Its path begins where `name` does. */
  load?: (path: string) => string | Promise<string>;
  /** 0 keeps the work on the calling thread. */
  workers?: number;
  signal?: AbortSignal;
}

export interface ModelOptions extends SourceOptions, Choice {
  /** Default: 1. */
  seed?: number;
  /** To start from. */
  checkpoint?: Checkpoint;
}

export interface OpenOptions extends ModelOptions {
  /** The devices that are real. One with no `url` must be registered. All others are simulated. */
  devices?: Record<string, DeviceMode | { mode: DeviceMode; url?: string }>;
  /** An earlier result's `log`. Its devices answer from it, and are sent nothing. */
  replay?: LoggedCall[];
  /** Whether to tell the twin's events; and the instant of the start, which is now by default. */
  events?: boolean;
  at?: string;
}

export interface PlayOptions {
  /** The model's time at which to stop, in seconds. Default: 8 h after the start. */
  until?: number;
  /** Times real time. Default: flat out, or 1 with a live device. */
  speed?: number;
  /** It counts the model's seconds. */
  onProgress?: (progress: Progress) => void;
}

export interface VdevsForecastOptions extends ModelOptions {
  /** Seconds. */
  horizon: number;
  /** Default: 1,000. */
  replications?: number;
  onProgress?: (progress: Progress) => void;
}
