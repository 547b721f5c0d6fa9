import { parseModel } from '@shoptwin/core/model/parse-model.js';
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

/** `subject` is what the URL should hold, such as "model". */
export async function fetchJson(subject: string, url: string, signal: AbortSignal): Promise<unknown> {
  return parseJson(`${subject} ${url}`, await fetchBytes(subject, url, signal));
}

export async function fetchBytes(subject: string, url: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const failure = (cause: string): Error => new Error(`Cannot load the ${subject} ${url}: ${cause}.`);
  const response = await fetch(url, { signal, cache: 'no-cache' }).catch(() => {
    throw failure(
      "the request failed. Check the address, and that the page's and the server's policies allow it",
    );
  });
  if (!response.ok) throw failure(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
