/** Walks a server's objects. */
import type { ClientSession, NodeId, NodeIdLike } from 'node-opcua';
import type { Library } from './library.js';

export interface Entry {
  nodeId: NodeId;
  name: string;
  /** The URI of its name's namespace. Indexes change when a server restarts. */
  namespace: string;
  /** The first by which it was reached. */
  parent?: Entry;
  children: Entry[];
}

/** Objects in all, and in one request. */
export const [MOST_OBJECTS, PAGE] = [20_000, 100];
const [OBJECTS, SERVER] = ['ns=0;i=85', 'ns=0;i=2253'];

/** The objects, nearest first, with their variables as children. */
export async function browseObjects(
  opcua: Library,
  session: ClientSession,
  namespaces: string[],
): Promise<Entry[]> {
  const { NodeClass, BrowseDirection } = opcua;
  const objects: Entry[] = [{ nodeId: opcua.resolveNodeId(OBJECTS), name: '', namespace: '', children: [] }];
  const known = new Map<string, Entry>();
  for (let done = 0; done < objects.length;) {
    const page = objects.slice(done, done + PAGE);
    done += page.length;
    const results = await opcua.browseAll(
      session,
      page.map(({ nodeId }) => ({
        nodeId,
        referenceTypeId: 'HierarchicalReferences',
        includeSubtypes: true,
        browseDirection: BrowseDirection.Forward,
        nodeClassMask: NodeClass.Object | NodeClass.Variable,
        resultMask: opcua.makeResultMask('BrowseName | NodeClass'),
      })),
    );
    for (const [p, parent] of page.entries())
      for (const { nodeId, browseName, nodeClass } of results[p].references ?? []) {
        const key = nodeId.toString();
        if (key === SERVER || nodeId.serverIndex) continue;
        const namespace = namespaces[browseName.namespaceIndex];
        const entry = known.get(key) ?? {
          nodeId,
          name: browseName.name ?? '',
          namespace,
          parent,
          children: [],
        };
        parent.children.push(entry);
        if (nodeClass !== NodeClass.Object || known.has(key) || objects.length === MOST_OBJECTS) continue;
        known.set(key, entry);
        objects.push(entry);
      }
  }
  return objects;
}

export function childOf(entry: Entry | undefined, ...path: string[]): Entry | undefined {
  return path.reduce((parent, name) => parent?.children.find((child) => child.name === name), entry);
}

/** A variable's standard property, with its value now. */
export async function propertyOf(
  opcua: Library,
  session: ClientSession,
  variable: NodeIdLike,
  name: string,
): Promise<{ nodeId: NodeIdLike; value: unknown } | undefined> {
  const { targets } = await session.translateBrowsePath(opcua.makeBrowsePath(variable, `.${name}`));
  const nodeId = targets?.[0]?.targetId;
  if (!nodeId) return undefined;
  const { value } = await session.read({ nodeId, attributeId: opcua.AttributeIds.Value });
  return { nodeId, value: value.value };
}
