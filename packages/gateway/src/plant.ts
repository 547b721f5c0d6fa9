/** The gateway's connections to a real plant, from its options. */
import type { MappingInput } from '@shoptwin/core';
import { mqttPublisher, mqttSource, type MqttOptions } from '@shoptwin/core/live/mqtt/source.js';
import { addressOf } from '@shoptwin/core/live/reconnect.js';
import { join } from 'node:path';
import { map } from 'rxjs';
import type { Connector } from './intake.js';
import { MTCONNECT_RULES, mtconnectSource } from './sources/mtconnect.js';
import { OPCUA_RULES, opcuaSource, type OpcuaOptions } from './sources/opcua.js';

export interface PlantOptions {
  mqtt?: MqttOptions & { /** The topic for forecasts. */ publish?: string };
  /** The agents' URLs. */
  mtconnect: readonly string[];
  /** The servers share a login, and a `pki` that is by default in the data folder. */
  opcua: Partial<Omit<OpcuaOptions, 'url'>> & { urls: readonly string[] };
  /** That events are posted, so the shop is real even with no other source. */
  http?: boolean;
}

export function hasSources({ mqtt, mtconnect, opcua, http = false }: PlantOptions): boolean {
  return http || (mqtt?.topics.length ?? 0) + mtconnect.length + opcua.urls.length > 0;
}

/** A mapping with no rules of its own gets those of the standards in use. */
export function mappingFor(
  given: MappingInput | undefined,
  { mtconnect, opcua }: PlantOptions,
): MappingInput | undefined {
  const rules = [
    ...new Set([
      ...(mtconnect.length > 0 ? MTCONNECT_RULES : []),
      ...(opcua.urls.length > 0 ? OPCUA_RULES : []),
    ]),
  ];
  return given?.rules?.length || rules.length === 0 ? given : { ...given, rules };
}

/** It has no credential in it. */
function nameOf(kind: string, url: string, schemes: string[]): string {
  const { host, pathname } = addressOf({ url }, schemes).url;
  return `${kind} ${host}${pathname}`;
}

/** By name. `clientId` is for a broker, unless the options give one. */
export function connectorsOf(
  { mqtt, mtconnect, opcua }: PlantOptions,
  folder: string,
  clientId: string | undefined,
): Record<string, Connector> {
  const connectors: Record<string, Connector> = {};
  // A wide filter would bring back our own forecasts.
  if (mqtt?.topics.length)
    connectors.mqtt = () =>
      mqttSource({ ...mqtt, clientId: mqtt.clientId ?? clientId }).pipe(
        map((news) =>
          'messages' in news
            ? { ...news, messages: news.messages.filter(({ topic }) => topic !== mqtt.publish) }
            : news,
        ),
      );
  for (const url of mtconnect)
    connectors[nameOf('mtconnect', url, ['http', 'https'])] = (cursor) => mtconnectSource({ url, cursor });
  for (const url of opcua.urls)
    connectors[nameOf('opcua', url, ['opc.tcp'])] = () =>
      opcuaSource({ ...opcua, url, pki: opcua.pki ?? join(folder, 'pki') });
  return connectors;
}

/** Nothing is published unless a topic is given. */
export function publisherOf({
  mqtt,
}: PlantOptions): { publish: (text: string) => void; close: () => void } | undefined {
  if (mqtt?.publish === undefined) return undefined;
  const [publisher, topic] = [mqttPublisher(mqtt), mqtt.publish];
  return { publish: (text) => publisher.publish(topic, text), close: () => void publisher.close() };
}
