/** One connection to a broker. Each has a client of its own, so nothing that was meant for it can reach the next. */
import mqtt, { type IClientOptions, type MqttClient } from 'mqtt';
import { addressOf, type Address } from '../reconnect.js';

export interface BrokerOptions {
  url: string;
  /** With one, the broker keeps a source's messages while it is away, and until they are acknowledged. */
  clientId?: string;
  /** Seconds for which it does. Default: for ever. A broker of MQTT 3.1.1 can set no term, so it then keeps nothing. */
  keptFor?: number;
  username?: string;
  password?: string;
  /** PEM text. A browser uses its own certificates. */
  ca?: string;
  cert?: string;
  key?: string;
}

export type Broker = Omit<BrokerOptions, 'url'> & Address;

/** Messages that an MQTT 5 broker may send ahead of our acknowledgements: half a second's, at 20,000 a second. */
const IN_FLIGHT = 10_000;
/** As in MQTT 3.1.1, a session never expires. */
const FOR_EVER = 0xffffffff;
/**
 * A background tab's timers run once a minute, and mqtt.js's way round that is a worker, which a page's policy may
 * forbid. So the broker is told to be patient (seconds), and we ping far more often than that (milliseconds).
 */
const [KEEPALIVE, PING] = [180, 15_000];

export function brokerOf(options: BrokerOptions): Broker {
  return { ...options, ...addressOf(options, ['mqtt', 'mqtts', 'ws', 'wss']) };
}

/** Rejects when the connection is lost. `use` is given each client before it connects. */
export async function holdConnection(
  broker: Broker,
  signal: AbortSignal,
  use: (client: MqttClient) => void,
): Promise<void> {
  let hasConnected = false;
  try {
    await hold(broker, 5, signal, (client) => use(client.once('connect', () => (hasConnected = true))));
  } catch (error) {
    if (hasConnected || signal.aborted || !mayBeOfVersion(error)) throw error;
    await hold(broker, 4, signal, use);
  }
}

/** An older broker refuses MQTT 5 with a code up to 132, with a packet that cannot be read, or by hanging up. */
function mayBeOfVersion(error: unknown): boolean {
  const { code = 0 } = error as { code?: number | string };
  return typeof code === 'number' ? code <= 132 : code === 'ECONNRESET';
}

function hold(
  { url, clientId, keptFor, username, password, ca, cert, key }: Broker,
  protocolVersion: IClientOptions['protocolVersion'],
  signal: AbortSignal,
  use: (client: MqttClient) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const client = mqtt.connect(url.href, {
      ...{ clientId, username, password, ca, cert, key, protocolVersion },
      clean: !clientId || (keptFor !== undefined && protocolVersion !== 5),
      properties: { receiveMaximum: IN_FLIGHT, sessionExpiryInterval: clientId ? (keptFor ?? FOR_EVER) : 0 },
      keepalive: KEEPALIVE,
      timerVariant: 'native',
      connectTimeout: PING,
      reconnectPeriod: 0,
      resubscribe: false,
    });
    let isHeard = true;
    const pinging = setInterval(() => {
      if (!isHeard) return end(new Error('The broker stopped answering.'));
      isHeard = false;
      if (client.connected) client.sendPing();
    }, PING);
    const leave = (): void => end();
    function end(error?: Error): void {
      clearInterval(pinging);
      signal.removeEventListener('abort', leave);
      if (error) reject(error);
      else resolve();
      // Acknowledgements given just before leaving are still sent.
      queueMicrotask(() => client.end(error !== undefined || !client.connected));
      // A broker that has hung would never close its side.
      if (!error) (setTimeout(() => client.stream.destroy(), PING) as { unref?(): void }).unref?.();
    }
    signal.addEventListener('abort', leave);
    client.on('packetreceive', () => (isHeard = true));
    client.on('error', end);
    client.on('disconnect', ({ reasonCode }) =>
      end(new Error(`The broker ended the connection, with reason code ${reasonCode}.`)),
    );
    client.on('close', () => end(new Error('The connection to the broker was closed.')));
    use(client);
  });
}
