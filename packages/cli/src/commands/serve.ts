import type { MappingInput } from '@shoptwin/core';
import { parse, text } from '@shoptwin/core/model/fields.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { GatewayOptions } from '@shoptwin/gateway/gateway.js';
import { Command, InvalidArgumentError } from 'commander';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as v from 'valibot';
import exampleModel from '../../../../examples/shop.json';
import { loadRules } from '../load-rules.js';
import { openFile } from '../open-file.js';
import { toNumber } from '../read-flags.js';
import { readJson } from '../read-json.js';
import { loadShop, splitLoadFlags, withLoadFlags, type LoadFlags, type Shop } from '../shop-files/load.js';
import { toDevices } from './vdevs.js';

interface Flags
  extends LoadFlags, Pick<GatewayOptions, 'data' | 'reset' | 'http' | 'host' | 'port' | 'rate' | 'speed'> {
  mqtt?: string;
  topic?: string[];
  clientId?: string;
  ca?: string;
  cert?: string;
  key?: string;
  rebirth?: boolean;
  publish?: string;
  mtconnect?: string[];
  opcua?: string[];
  security?: GatewayOptions['opcua']['security'];
  nodes?: string;
  pki?: string;
  mapping?: string;
  rules?: string;
  retention: number;
  horizon?: number;
  replications?: number;
  every: number;
  tokenFile?: string;
  allowHost?: string[];
  allowOrigin?: string[];
  device?: string[];
}

const toList = (item: string, earlier: string[] = []): string[] => [...earlier, item];

function within(least: number, most: number): (given: string) => number {
  return (given) => {
    if (toNumber(given) >= least && toNumber(given) <= most) return toNumber(given);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function serveCommand(): Command {
  const command = new Command('serve')
    .description('follow a plant, keep its history, and serve its twin to pages')
    .argument(
      '[model]',
      'JSON, a workbook, a folder of CSV files or a SQLite file (default: the built-in example shop)',
    )
    .option('--mqtt <url>', 'a broker; also reads SHOPTWIN_MQTT_USERNAME and SHOPTWIN_MQTT_PASSWORD')
    .option('--topic <filter>', 'to subscribe to, such as plant/#; repeatable', toList)
    .option('--client-id <id>', 'for the broker (default: one that is kept with the data)')
    .option('--ca <file>', "the authority of the broker's certificate, as PEM")
    .option('--cert <file>', 'our own certificate for the broker, as PEM')
    .option('--key <file>', 'its private key')
    .option('--rebirth', 'let Sparkplug nodes be asked for their births')
    .option('--publish <topic>', 'send each forecast to the broker')
    .option('--mtconnect <url>', 'an MTConnect agent; repeatable', toList)
    .option(
      '--opcua <url>',
      'an OPC UA server; repeatable; also reads SHOPTWIN_OPCUA_USERNAME and SHOPTWIN_OPCUA_PASSWORD',
      toList,
    )
    .option('--security <mode>', 'toward OPC UA servers: none, sign or encrypt (default: encrypt)')
    .option('--nodes <file>', 'more OPC UA variables, as JSON: { "topic": "node id" }')
    .option('--pki <folder>', 'of OPC UA certificates (default: pki in the data folder)')
    .option('--http', 'events are posted, so do not simulate for want of another source')
    .option('--mapping <file>', 'how topics and tags become events (default: payloads are events)')
    .option('--speed <n>', 'of the simulated shop, in times real time', within(0, 1e6), 60)
    .option('--data <folder>', 'where the history is kept (default: nothing outlasts the gateway)')
    .option('--retention <days>', 'how long it is kept', within(0, 1e5), 30)
    .option('--reset', 'start from --state or an empty shop, not from the stored state')
    .option(
      '--horizon <n>',
      "of the forecasts, in the model's time unit (default: a week)",
      within(1e-6, 1e9),
    )
    .option('--replications <n>', 'in each forecast (default: 1000)', within(1, 1e6))
    .option('--every <seconds>', 'between forecasts; 0 makes none', within(0, 1e6), 60)
    .option('--rules <file>', 'a module that registers dispatch rules')
    .option('--host <address>', 'to listen on; any but loopback needs a token', '127.0.0.1')
    .option('--port <n>', 'to listen on; 0 takes a free one', within(0, 65535), 8080)
    .option('--token-file <file>', 'the token that clients must give (default: SHOPTWIN_TOKEN, or none)')
    .option('--allow-host <name>', 'a name by which the gateway is reached; repeatable', toList)
    .option('--allow-origin <origin>', 'of pages elsewhere that may use it; repeatable', toList)
    .option('--rate <n>', 'the most requests a second from one address', within(1, 1e9), 1000)
    .option(
      '--device <name=mode@url>',
      'let pages call a VDEVS device, in that mode only; repeatable',
      toList,
    );
  return withLoadFlags(command).action(serve);
}

async function textOf(subject: string, path: string | undefined): Promise<string | undefined> {
  return path === undefined ? undefined : (await (await openFile(subject, path)).text()).trim();
}

async function brokerOf(flags: Flags): Promise<GatewayOptions['mqtt']> {
  const { mqtt: url, topic: topics, clientId, rebirth, publish } = flags;
  if (url === undefined && (topics ?? clientId ?? rebirth ?? publish ?? flags.ca ?? flags.cert) !== undefined)
    throw new Error('Give --mqtt: the URL of the broker, such as mqtt://localhost:1883.');
  if (url === undefined) return undefined;
  if (!topics && publish === undefined)
    throw new Error('Give --topic: what to subscribe to, such as "plant/#".');
  if (publish !== undefined && !/^[^+#]+$/.test(publish))
    throw new Error('Give --publish one topic, with no + or #.');
  return {
    ...{ url, topics: topics ?? [], clientId, rebirth, publish },
    username: process.env.SHOPTWIN_MQTT_USERNAME,
    password: process.env.SHOPTWIN_MQTT_PASSWORD,
    ca: await textOf('certificate', flags.ca),
    cert: await textOf('certificate', flags.cert),
    key: await textOf('key', flags.key),
  };
}

async function serversOf({
  opcua: urls = [],
  security,
  pki,
  nodes: path,
}: Flags): Promise<GatewayOptions['opcua']> {
  const nodes = path === undefined ? {} : parse('nodes', v.record(text, text), await readJson('nodes', path));
  const { SHOPTWIN_OPCUA_USERNAME: username, SHOPTWIN_OPCUA_PASSWORD: password } = process.env;
  return { urls, security, pki, nodes, username, password };
}

async function serve(path: string | undefined, flags: Flags): Promise<void> {
  const { data, reset, http, host, port, rate, speed, horizon, replications, every, mapping, state } = flags;
  const { startGateway } = await import('@shoptwin/gateway/gateway.js');
  if (flags.rules !== undefined) await loadRules(flags.rules);
  const shop =
    path === undefined
      ? ({ model: exampleModel as unknown, state: state && (await readJson('state', state)) } as Shop)
      : await loadShop(path, splitLoadFlags(flags)[0]);
  const gateway = await startGateway({
    ...{ ...shop, data, reset, http, host, port, rate, speed },
    mqtt: await brokerOf(flags),
    mtconnect: flags.mtconnect ?? [],
    opcua: await serversOf(flags),
    mapping: mapping === undefined ? undefined : ((await readJson('mapping', mapping)) as MappingInput),
    retention: flags.retention * MILLISECONDS.d,
    forecasts: { horizon, replications, every },
    token: (await textOf('token', flags.tokenFile)) ?? (process.env.SHOPTWIN_TOKEN || undefined),
    hosts: flags.allowHost ?? [],
    origins: flags.allowOrigin ?? [],
    // They are read here, as the parser of flags would quote a bad one, with any password in it.
    devices: new Map(
      (flags.device ?? []).flatMap((given) => Object.entries(toDevices(given, {})!)),
    ) as GatewayOptions['devices'],
    files: dirname(fileURLToPath(import.meta.url)),
    log: (line) => console.error(line),
  });
  console.log(`Ready, and listening at ${gateway.url}`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => gateway.close());
}
