/** node-opcua is large, so it is installed only by those who need it. Elsewhere, import nothing from it but types. */
export type Library = typeof import('node-opcua');

export async function loadLibrary(): Promise<Library> {
  const library = await import('node-opcua').catch((error) => {
    if (error?.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  });
  if (library) return library;
  throw new Error(
    'OPC UA needs the package node-opcua. Run `npm install node-opcua` (node-opcua@2.182 before Node 22.13).',
  );
}
