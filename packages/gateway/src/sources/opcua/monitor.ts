/** Subscribes to tags, and tells their changes in the order in which they happened. */
import type { Message, News } from '@shoptwin/core/live/message.js';
import { shown } from '@shoptwin/core/model/wording.js';
import type { ClientSession, DataValue } from 'node-opcua';
import { PAGE } from './browse.js';
import type { Library } from './library.js';
import type { Tag } from './tags.js';

/** Milliseconds between the server's reports, and the changes of one tag that it keeps meanwhile. */
const [PUBLISHING, QUEUE] = [250, 100];

export async function monitor(
  opcua: Library,
  session: ClientSession,
  tags: Tag[],
  tell: (news: News) => void,
  fail: (error: unknown) => void,
): Promise<void> {
  const subscription = await session.createSubscription2({
    requestedPublishingInterval: PUBLISHING,
    requestedMaxKeepAliveCount: 20,
    requestedLifetimeCount: 240,
    publishingEnabled: true,
  });
  subscription.on('terminated', () => fail(new Error('The server ended the subscription.')));
  subscription.on('status_changed', ({ name }) =>
    fail(new Error(`The server ended the subscription: ${name}.`)),
  );

  const changes: { tag: Tag; data: DataValue; at: number | undefined; isFirst: boolean }[] = [];
  const heard = new Set<Tag>();
  let telling = Promise.resolve();
  // A report groups its changes by tag, but what one level of a nested state means depends on the others then.
  const flush = async (): Promise<void> => {
    const messages: Message[] = [];
    for (const { tag, data, at, isFirst } of changes.splice(0).sort((a, b) => a.at! - b.at! || 0)) {
      const { topic } = tag;
      if (data.statusCode.hasOverflowBit)
        tell({ malformed: `${shown(topic)}: the server dropped some of its changes.` });
      const value = await tag.read(data);
      if (value === undefined) continue;
      messages.push({
        topic,
        value,
        at,
        ...(isFirst && { isStanding: true }),
        ...(value === null && { isUnknown: true }),
      });
    }
    if (messages.length > 0) tell({ messages });
  };
  const note = (tag: Tag, data: DataValue): void => {
    if (changes.length === 0) telling = telling.then(flush).catch(fail);
    const at = (data.sourceTimestamp ?? data.serverTimestamp)?.getTime();
    changes.push({ tag, data, at, isFirst: !heard.has(tag) });
    heard.add(tag);
  };

  for (const samplingInterval of new Set(tags.map(({ interval }) => interval))) {
    const alike = tags.filter(({ interval }) => interval === samplingInterval);
    while (alike.length > 0) {
      const page = alike.splice(0, PAGE);
      const group = opcua.ClientMonitoredItemGroup.create(
        subscription,
        page.map(({ nodeId }) => ({ nodeId, attributeId: opcua.AttributeIds.Value })),
        { samplingInterval, queueSize: QUEUE, discardOldest: true },
        opcua.TimestampsToReturn.Both,
      );
      group.on('changed', (_, data, index) => note(page[index], data));
      await new Promise<void>((resolve, reject) => {
        group.once('initialized', resolve);
        group.once('terminated', (cause) =>
          reject(new Error(`The server refused to watch its nodes: ${cause}`)),
        );
      });
      group.monitoredItems.forEach(({ statusCode }, index) => {
        if (!statusCode.isGood())
          tell({ malformed: `${shown(page[index].topic)}: it cannot be watched: ${statusCode.name}.` });
      });
    }
  }
}
