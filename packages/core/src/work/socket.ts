/** Node 20 has no WebSocket of its own. */
export async function openSocket(url: string): Promise<WebSocket> {
  return new (globalThis.WebSocket ?? (await import('ws')).WebSocket)(url);
}
