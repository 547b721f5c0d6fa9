/** An MTConnect agent on loopback, with the buffer, queries and errors of the standard's part 1. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A streams document's observations in order, each as its text with that of the elements around it. */
export function observationsIn(xml) {
  const around = {};
  const observations = xml.split('\n').flatMap((line) => {
    const [, tag] = /<([\w:]+)/.exec(line) ?? [];
    if (tag === 'DeviceStream') around.device = line;
    if (tag === 'ComponentStream') around.component = line;
    if (['Samples', 'Events', 'Condition'].includes(tag)) around.category = tag;
    const [, id, sequence] = /dataItemId="(.*?)".* sequence="(\d+)"/.exec(line) ?? [];
    return id ? { ...around, tag, id, line, sequence: BigInt(sequence) } : [];
  });
  return observations.sort((a, b) => Number(a.sequence - b.sequence));
}

function streamsOf(observations) {
  const grouped = observations.toSorted((a, b) => b.id.localeCompare(a.id));
  const wrap = ({ device, component, category, line }) =>
    `${device}${component}<${category}>${line}</${category}></ComponentStream></DeviceStream>`;
  return `<Streams>${grouped.map(wrap).join('\n')}</Streams>`;
}

/** The last of each data item, and each fault that no Normal has cleared. */
function standing(observations) {
  const codeOf = ({ line }) => /nativeCode="(.*?)"/.exec(line)?.[1];
  const latest = new Map();
  for (const observation of observations) {
    const code = codeOf(observation);
    const others = code
      ? (latest.get(observation.id) ?? []).filter((other) => codeOf(other) && codeOf(other) !== code)
      : [];
    latest.set(
      observation.id,
      observation.tag === 'Normal' && others.length > 0 ? others : [...others, observation],
    );
  }
  return [...latest.values()].flat();
}

/** A test changes `observations`, `instance` and `bufferSize`, and may `spoil` the answers. */
export async function startAgent(probe, observations) {
  const agent = { observations, instance: 1, bufferSize: 131072, requests: [], spoil: (text) => text };
  function answer({ pathname, searchParams }) {
    const last = agent.observations.at(-1).sequence;
    const first = agent.observations.slice(-agent.bufferSize)[0].sequence;
    const document = (root, next, body) =>
      `<${root}><Header instanceId="${agent.instance}" bufferSize="${agent.bufferSize}" firstSequence="${first}" ` +
      `lastSequence="${last}" nextSequence="${next}"/>${body}</${root}>`;
    const error = (code) =>
      document('MTConnectError', 0, `<Errors><Error errorCode="${code}">No</Error></Errors>`);
    if (pathname === '/probe') return probe;
    if (pathname === '/current') {
      const at = BigInt(searchParams.get('at') ?? last);
      if (at < first || at > last) return error('OUT_OF_RANGE');
      const past = agent.observations.filter(({ sequence }) => sequence <= at);
      return document('MTConnectStreams', last + 1n, streamsOf(standing(past)));
    }
    if (pathname !== '/sample') return error('NO_DEVICE');
    const [from, count] = [BigInt(searchParams.get('from')), Number(searchParams.get('count'))];
    if (from < first || from > last + 1n || count > agent.bufferSize) return error('OUT_OF_RANGE');
    const page = agent.observations.filter(({ sequence }) => sequence >= from).slice(0, count);
    return document('MTConnectStreams', (page.at(-1)?.sequence ?? last) + 1n, streamsOf(page));
  }
  const server = createServer(({ url, headers }, response) => {
    agent.requests.push(url);
    if (headers.authorization !== agent.authorization) return void response.writeHead(401).end('Who?');
    const text = agent.spoil(answer(new URL(url, agent.url)), url);
    response.writeHead(text.includes('<Errors>') ? 400 : 200, { 'content-type': 'text/xml' }).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return Object.assign(agent, {
    url: `http://127.0.0.1:${port}`,
    stop,
    start: () => server.listen(port, '127.0.0.1'),
  });
}
