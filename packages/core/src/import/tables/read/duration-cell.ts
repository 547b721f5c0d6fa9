import type { Duration } from '../../../model/duration-schema.js';
import { parseDuration } from '../../../model/duration-text.js';
import { refuse } from '../../../model/input-error.js';
import { MILLISECONDS, type TimeUnit } from '../../../model/time.js';
import { shown } from '../../../model/wording.js';
import type { Samples } from '../write/cells.js';
import { unitNamed } from './names.js';

export interface DurationContext {
  timeUnit: TimeUnit;
  samples: Samples;
  usedSamples: Set<string>;
}

/** Parts a cell such as `90 min` from its own unit, if it has one. */
export function splitUnit(text: string): [time: string, unit?: TimeUnit] {
  const ending = /(?<=[\d)）])\s*(\p{L}+)$/u.exec(text);
  const unit = ending && unitNamed(ending[1]);
  return unit ? [text.slice(0, ending.index), unit] : [text];
}

/** Text that is more than a number: a distribution, a sample's name in `empirical()`, or a spreadsheet's 1:30:00. */
export function durationIn(
  text: string,
  unit: TimeUnit,
  { timeUnit, samples, usedSamples }: DurationContext,
): Duration {
  const [, hours, minutes, seconds = 0] = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(text) ?? [];
  if (hours) return (((+hours * 60 + +minutes) * 60 + +seconds) * MILLISECONDS.s) / MILLISECONDS[timeUnit];
  const name = /^empirical\s*\((.*)\)$/i.exec(text)?.[1].trim();
  if (name && samples[name]) {
    usedSamples.add(name);
    return converted({ type: 'empirical', ...samples[name] }, unit, timeUnit);
  }
  if (name && /^\p{L}/u.test(name))
    refuse('duration', '', `the Samples table has no sample called ${shown(name)}.`);
  return converted(parseDuration(text), unit, timeUnit);
}

export function converted(duration: Duration, from: TimeUnit, to: TimeUnit): Duration {
  if (from === to) return duration;
  const scale = (time: number): number => (time * MILLISECONDS[from]) / MILLISECONDS[to];
  if (typeof duration === 'number') return scale(duration);
  if (duration.type === 'empirical') return { ...duration, values: duration.values.map(scale) };
  if (duration.type === 'poisson')
    refuse(
      'duration',
      '',
      `poisson counts whole time units, so it cannot change its unit. Give this column in ${to}.`,
    );
  const scaled = Object.entries(duration).map(([key, value]) => [
    key,
    key === 'type' || key === 'shape' ? value : scale(value as number),
  ]);
  return Object.fromEntries(scaled) as Duration;
}
