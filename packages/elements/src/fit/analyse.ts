/** From what the page or the user gave to a distribution. */
import type { Estimates, Fit, ReadSamplesOptions } from '@shoptwin/core';
import { fit } from '@shoptwin/core/fitting/fit.js';
import { fromEstimates } from '@shoptwin/core/fitting/from-estimates.js';
import { refuse } from '@shoptwin/core/model/input-error.js';
import { fetchBytes } from '@shoptwin/core/work/fetch.js';
import type { EstimatedFit } from '../shared/events.js';
import type { TwinFit } from './twin-fit.js';

/** What the user gave. */
export type Entered = { file: File; reading: ReadSamplesOptions } | { estimates: Estimates };

export interface Analysis {
  result: Fit | EstimatedFit;
  /** The file, sheet and column that were read. */
  origin?: string[];
  /** Rows that held no duration. */
  empty?: number;
}

/** Undefined while there is nothing to fit. */
export async function analyse(
  host: TwinFit,
  entered: Entered | undefined,
  signal: AbortSignal,
): Promise<Analysis | undefined> {
  const options = { resolution: host.resolution ?? undefined, seed: host.seed ?? undefined, signal };
  if (entered && 'estimates' in entered)
    return { result: { recommended: fromEstimates(entered.estimates), candidates: [], warnings: [] } };

  const given = entered?.file ?? host.samples;
  if (!given) return undefined;
  const censored = host.censored || undefined;
  const [censoredColumn, censoredTimes] = typeof censored === 'string' ? [censored] : [undefined, censored];
  if (typeof given !== 'string' && !(given instanceof File)) {
    if (censoredColumn) refuse('options', 'censored', 'it names a column, but the samples are not a file.');
    return { result: await fit(given, { ...options, censored: censoredTimes }) };
  }

  const [{ readSamples }, file] = await Promise.all([
    import('@shoptwin/core/import/samples.js'),
    typeof given === 'string' ? fetchFile(given, signal) : given,
  ]);
  const read = await readSamples(file, {
    column: host.column || undefined,
    sheet: host.sheet || undefined,
    encoding: host.encoding || undefined,
    decimal: host.decimal || undefined,
    censored: censoredColumn,
    ...entered?.reading,
  });
  return {
    result: await fit(read.samples, { ...options, censored: censoredTimes ?? read.censored }),
    origin: [file.name, read.sheet, read.column].filter((name) => name !== undefined),
    empty: read.empty,
  };
}

async function fetchFile(url: string, signal: AbortSignal): Promise<File> {
  const bytes = await fetchBytes('samples', url, signal);
  return new File([bytes], new URL(url, document.baseURI).pathname.split('/').at(-1) || 'samples');
}
