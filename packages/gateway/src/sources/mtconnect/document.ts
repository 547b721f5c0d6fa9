/** Reads an MTConnect agent's three kinds of document: devices, streams and errors. */
import { walkXml, type Attributes } from '@shoptwin/core/import/files/xml.js';
import { LONGEST_PAYLOAD } from '@shoptwin/core/live/payload.js';
import { refuse } from '@shoptwin/core/model/input-error.js';

export interface Observation {
  device: string;
  component: string;
  /** Whether its component is the device itself. */
  isOfDevice: boolean;
  /** `Samples`, `Events` or `Condition`. */
  category: string;
  /** Its element's name: its type, or a condition's level. */
  tag: string;
  attributes: Attributes;
  text: string;
  /** Of a data set or a table. */
  hasEntries?: boolean;
}

export interface AgentDocument {
  /** The root's name. */
  kind: string;
  header: Attributes;
  /** Of a probe, in its order. */
  items: Attributes[];
  /** The name of the device by which the agent describes itself. */
  agent?: string;
  observations: Observation[];
  errorCode?: string;
}

const CATEGORIES = new Set(['Samples', 'Events', 'Condition']);

/** Throws an `InputError` if it is not XML, or is too long. */
export async function readDocument(text: AsyncIterable<string>): Promise<AgentDocument> {
  const document: AgentDocument = { kind: '', header: {}, items: [], observations: [] };
  const path: string[] = [];
  let device = '';
  let stream: Attributes = {};
  let observation: Observation | undefined;
  const open = (tag: string, attributes: Attributes): void => {
    const parent = path.at(-1);
    path.push(tag);
    if (parent === undefined) document.kind = tag;
    else if (observation) observation.hasEntries = true;
    else if (tag === 'Header') document.header = attributes;
    else if (tag === 'DataItem') document.items.push({ ...attributes, device });
    else if (parent === 'Devices' || tag === 'DeviceStream')
      device = attributes.name ?? attributes.uuid ?? '';
    else if (tag === 'ComponentStream') stream = attributes;
    else if (CATEGORIES.has(parent))
      observation = {
        device,
        component: stream.name ?? stream.componentId ?? '',
        isOfDevice: stream.component === 'Device',
        category: parent,
        tag,
        attributes,
        text: '',
      };
    // Newer agents name an error by its element.
    else if (parent === 'Errors' || tag === 'Error') document.errorCode ??= attributes.errorCode ?? tag;
    if (parent === 'Devices' && tag === 'Agent') document.agent = device;
  };
  const close = (): void => {
    path.pop();
    if (!observation || path.at(-1) !== observation.category) return;
    document.observations.push(observation);
    observation = undefined;
  };
  const handlers = {
    open,
    close,
    text: (piece: string) => void (observation && (observation.text += piece)),
  };
  const walk = walkXml(limited(text), handlers, (cause, line) =>
    refuse('document', '', `it is not XML, at line ${line}: ${cause}`),
  );
  while (!(await walk.next()).done);
  return document;
}

async function* limited(text: AsyncIterable<string>): AsyncGenerator<string> {
  let length = 0;
  for await (const piece of text) {
    if ((length += piece.length) > LONGEST_PAYLOAD)
      refuse('document', '', `it is past the limit of ${LONGEST_PAYLOAD / 1e6} million characters.`);
    yield piece;
  }
}
