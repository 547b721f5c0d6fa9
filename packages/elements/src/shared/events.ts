import type {
  BottleneckResult,
  Comparison,
  Design,
  Fit,
  Forecast,
  Model,
  Plan,
  Scenario,
  State,
  VdevsResult,
} from '@shoptwin/core';

export interface Selection {
  job?: string;
  machine?: string;
}

/** Where a shop's playback is. */
export interface Position {
  when: 'live' | 'past' | 'future';
  /** The instant on show. */
  time: string;
  paused: boolean;
  speed: number;
}

/** What an expert's estimates give. With no data, it has no candidates or warnings. */
export type EstimatedFit = Pick<Fit, 'recommended' | 'candidates' | 'warnings'>;

export interface TwinEventMap {
  'twin-change': CustomEvent<State>;
  'twin-result': CustomEvent<
    Forecast | Comparison | BottleneckResult | Fit | EstimatedFit | Plan | VdevsResult
  >;
  /** A scene's first full frame. */
  'twin-ready': CustomEvent<undefined>;
  'twin-select': CustomEvent<Selection>;
  /** A feed has connected, or has lost its connection and is trying again. */
  'twin-connection': CustomEvent<{ connected: boolean }>;
  'twin-playback': CustomEvent<Position>;
  /** The model, refitted to the times seen, when the user takes it. */
  'twin-refit': CustomEvent<Model>;
  /** The model with its lines as written, when the user applies a plan. */
  'twin-apply': CustomEvent<Design>;
  /** The scenarios, when the user has changed them. */
  'twin-scenarios': CustomEvent<readonly Scenario[]>;
  /** A VDEVS source, when the user has changed it. */
  'twin-edit': CustomEvent<string>;
  /** An `InputError` for a bad model, state or option; a `Fault` for a bad event. */
  'twin-error': CustomEvent<Error>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- the events bubble, so any target can hear them
  interface GlobalEventHandlersEventMap extends TwinEventMap {}
}

export function emit<Type extends keyof TwinEventMap>(
  from: Element,
  type: Type,
  detail: TwinEventMap[Type]['detail'],
): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

export function toError(cause: unknown): Error {
  return cause instanceof Error ? cause : new Error(String(cause));
}

export function codeError(tag: Element, cause: unknown): Error {
  return new Error(`Cannot load the code of <${tag.localName}>: ${toError(cause).message}`);
}
