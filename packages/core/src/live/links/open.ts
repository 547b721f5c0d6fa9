/** Chooses a source by its address. Each is loaded only when it is used. */
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import type { Source } from '../message.js';
import { linkSource } from './link.js';

export interface LinkOptions {
  /** What a relative address is relative to. */
  base: string;
  /** With any, the address is that of an MQTT broker. */
  topics: string[];
  /** Seconds. */
  poll: number;
  /** Of a replay. */
  speed: () => number;
}

const REPLAY = 'replay:';
/** Seconds for which a broker keeps a page's messages. A page that is closed never comes back for them. */
const KEPT_FOR = 3600;

export async function openSource(address: string, options: LinkOptions): Promise<Source> {
  const { base, topics, poll, speed } = options;
  if (address.startsWith(REPLAY))
    return (await import('./replay.js')).replaySource(address.slice(REPLAY.length), speed);
  if (!/[/.]/.test(address))
    throw new Error(`The feed ${shown(address)} is not known. Use "simulated" or a URL, or push() events.`);
  const url = URL.canParse(address, base) ? new URL(address, base) : refuse('feed', '', 'this is not a URL.');
  const isSocket = /^wss?:$/.test(url.protocol);
  if (!isSocket && (topics.length > 0 || !/^https?:$/.test(url.protocol)))
    refuse(
      'feed',
      '',
      `a page cannot follow ${shown(url.protocol)}${topics.length > 0 ? ' as MQTT' : ''}. Use the server's ws: or wss: address, or go through "shoptwin serve".`,
    );
  if (topics.length > 0) {
    const clientId = `shoptwin${crypto.getRandomValues(new Uint32Array(2)).reduce((id, n) => id + n.toString(36), '')}`;
    return (await import('../mqtt/source.js')).mqttSource({
      url: url.href,
      topics,
      clientId,
      keptFor: KEPT_FOR,
    });
  }
  if (isSocket) return linkSource(url, (await import('./web-socket.js')).overWebSocket);
  if (!(poll >= 0.1)) refuse('feed', 'poll', `expected 0.1 seconds or more, but found ${shown(poll)}.`);
  return linkSource(url, (await import('./http.js')).overHttp(1000 * poll));
}
