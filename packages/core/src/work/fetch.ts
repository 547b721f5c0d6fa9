/** `subject` is what the URL should hold, such as "model". */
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
