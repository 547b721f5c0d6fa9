import type { Forecast } from '@shoptwin/core';
import { expected, flag, object, oneOf, optional, parse, text } from '@shoptwin/core/model/fields.js';
import { withoutGaps } from '@shoptwin/core/twin/state.js';
import * as v from 'valibot';
import type { Selection } from './shop.js';
import type { SkinInput } from './skin/schema.js';

/** What may be changed while a twin is attached. */
export interface Appearance {
  /** A URL, or the skin itself. Default: the built-in models. */
  skin?: string | SkinInput | null;
  /** Is shown as an overlay. */
  forecast?: Forecast | null;
  /** Of the floor and the labels. Default: light. */
  theme?: 'light' | 'dark';
  /** Whether to draw a floor. Default: true. */
  floor?: boolean;
  /** Default: true. */
  labels?: boolean;
}

export interface AttachOptions extends Appearance {
  /** Whether to add a sun, with shadows. Default: if the scene has no lights of the host's when the models have loaded. */
  sun?: boolean;
  /** Where `dist/` is served, if not beside the script. */
  assetsUrl?: string;
  onSelect?: (selected: Selection) => void;
  /** Default: `console.error`. */
  onError?: (error: Error) => void;
  /** For a host that draws on demand: there is something new to draw. */
  onChange?: () => void;
}

const callback = optional(v.function(expected('a function')));
const isForecast = (input: unknown): boolean =>
  ['machines', 'jobs'].every((key) => Array.isArray(Object(input)[key]));

const appearance = {
  skin: v.optional(v.unknown()),
  forecast: optional(v.custom(isForecast, expected('the result of forecast()'))),
  theme: optional(oneOf(['light', 'dark'])),
  floor: optional(flag),
  labels: optional(flag),
};

const appearanceSchema = object(appearance);
const optionsSchema = object({
  ...appearance,
  sun: optional(flag),
  assetsUrl: optional(text),
  onSelect: callback,
  onError: callback,
  onChange: callback,
});

export function parseOptions(options: AttachOptions): AttachOptions {
  return withoutGaps(parse('options', optionsSchema, options)) as AttachOptions;
}

/** A key that is there but empty goes back to its default. */
export function parseAppearance(changes: Appearance): Appearance {
  return parse('options', appearanceSchema, changes) as Appearance;
}
