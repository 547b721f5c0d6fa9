/** Who may ask: by rate, Host, Origin and token. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { Refusal } from './refusal.js';

export interface GuardOptions {
  /** The address to listen on. */
  host: string;
  token?: string;
  /** Names by which the gateway is reached, besides its addresses and localhost. */
  hosts: readonly string[];
  /** Of pages elsewhere that may use it. */
  origins: readonly string[];
  /** Requests a second from one address. */
  rate: number;
}

/** Characters. */
const SHORTEST_TOKEN = 16;

function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return host === 'localhost' || (isIP(host) > 0 && loopback.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4'));
}

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
/** Digests are of one length, so comparing them tells nothing of the token's. */
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

export class Guard {
  private readonly names: Set<string>;
  private readonly origins: Set<string>;
  /** Requests by address, in the current second. */
  private readonly counts = new Map<string | undefined, number>();
  private second = 0;

  /** Throws if the options are not safe. */
  constructor(private readonly options: GuardOptions) {
    const { host, token, hosts, origins } = options;
    if (token === undefined && !isLoopback(host))
      throw new Error(
        `Other machines could reach ${host}, so it needs a token. Set SHOPTWIN_TOKEN, or give --token-file.`,
      );
    if (token !== undefined && token.length < SHORTEST_TOKEN)
      throw new Error(`The token is too easy to guess. Give it at least ${SHORTEST_TOKEN} characters.`);
    this.names = new Set(['localhost', host, ...hosts].map((name) => name.toLowerCase()));
    this.origins = new Set(
      origins.map((given) => {
        const origin = urlOf(given)?.origin;
        if (origin && origin !== 'null') return origin;
        throw new Error(`${given} is not an origin. Give one such as https://hmi.example:8443.`);
      }),
    );
  }

  /** For every request. Returns its URL, or throws a `Refusal`. */
  admit({ headers: { host, origin }, socket, url: path }: IncomingMessage): URL {
    this.count(socket.remoteAddress);
    const url = path?.startsWith('/') ? urlOf(`http://${host ?? ''}${path}`) : undefined;
    if (!url || !host) throw new Refusal(400, 'The request has no valid Host and path.');
    // A stranger's page can point its own name at this machine, but not an address.
    if (!isIP(url.hostname.replace(/^\[|\]$/g, '')) && !this.names.has(url.hostname))
      throw new Refusal(403, 'The gateway is not known by this name. Add it with --allow-host.');
    if (origin !== undefined && !this.origins.has(origin) && urlOf(origin)?.host !== url.host)
      throw new Refusal(403, 'Pages of this origin may not use the gateway. Add it with --allow-origin.');
    return url;
  }

  /** For whatever tells of the shop. A browser cannot give a stream a header, so the URL may have the token. */
  requireToken({ headers }: IncomingMessage, { searchParams }: URL): void {
    const { token } = this.options;
    const given = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1] ?? searchParams.get('token') ?? '';
    if (token !== undefined && !timingSafeEqual(digestOf(given), digestOf(token)))
      throw new Refusal(401, 'Give the token, as "Authorization: Bearer …" or as ?token=….');
  }

  private count(address: string | undefined): void {
    const { counts, options } = this;
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.second) counts.clear();
    this.second = second;
    if (counts.set(address, (counts.get(address) ?? 0) + 1).get(address)! > options.rate)
      throw new Refusal(
        429,
        `The limit is ${options.rate} requests a second. Send events in lists, or raise --rate.`,
      );
  }
}
