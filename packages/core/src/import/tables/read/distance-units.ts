/** The units of lengths and speeds, as headers and cells spell them. */
import { MILLISECONDS, type TimeUnit } from '../../../model/time.js';
import type { Kind } from '../layout/table.js';
import { Names, unitNamed } from './names.js';

/** So many metres; for a speed, in each `per`. */
export interface DistanceUnit {
  metres: number;
  per?: TimeUnit;
}

const lengths = new Names([
  [0.001, 'mm, 毫米'],
  [0.01, 'cm, 厘米'],
  [1, 'm, metre, metres, meter, meters, 米'],
  [1000, 'km, 千米, 公里'],
  [0.3048, 'ft, foot, feet'],
]);

export function isDistance(kind: Kind): boolean {
  return kind === 'length' || kind === 'speed';
}

/** Such as `mm` for a length, and `m/min` for a speed. */
export function distanceUnitNamed(name: string, kind: Kind): DistanceUnit | undefined {
  const [length, ...times] = name.split(/[/／_每]| per /);
  const [metres, per] = [lengths.find(length), unitNamed(times[0] ?? '')];
  const fits = kind === 'speed' ? times.length === 1 && per : kind === 'length' && times.length === 0;
  return metres && fits ? { metres, per } : undefined;
}

/** Parts a cell such as `0.8 m/s` from its own unit, if it has one. */
export function splitDistanceUnit(text: string, kind: Kind): [figure: string, unit?: DistanceUnit] {
  const ending = /(?<=\d)\s*(\p{L}\D*)$/u.exec(text);
  const unit = ending && distanceUnitNamed(ending[1], kind);
  return unit ? [text.slice(0, ending.index), unit] : [text];
}

/** In metres, or metres in a `timeUnit`. Rounding takes out the noise of the conversion. */
export function inMetres(value: number, { metres, per }: DistanceUnit, timeUnit: TimeUnit): number {
  const factor = (metres * MILLISECONDS[timeUnit]) / MILLISECONDS[per ?? timeUnit];
  return factor === 1 ? value : Number((value * factor).toPrecision(15));
}
