import { parseModel } from '@shoptwin/core/model/parse-model.js';
import { fetchBytes } from '@shoptwin/core/work/fetch.js';
import { pause } from '@shoptwin/core/work/slices.js';
import { parseJson } from '@shoptwin/core/model/json.js';

/** Fetches whichever of the two is a URL. A large shop is slow to check, so each stage gets a task of its own. */
export async function resolveInputs(model: unknown, state: unknown, signal: AbortSignal): Promise<unknown[]> {
  const get = (subject: string, input: unknown): unknown =>
    typeof input === 'string' ? fetchJson(subject, input, signal) : input;
  const inputs = await Promise.all([get('model', model), get('state', state)]);
  await pause();
  inputs[0] = parseModel(inputs[0]);
  await pause();
  return inputs;
}

export async function fetchJson(subject: string, url: string, signal: AbortSignal): Promise<unknown> {
  return parseJson(`${subject} ${url}`, await fetchBytes(subject, url, signal));
}
