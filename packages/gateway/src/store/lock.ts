/** One gateway to a folder. The lock is a local socket, which stops answering however its process ends. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Bytes in a socket's path, on the system that allows fewest. */
const LONGEST_PATH = 103;

function addressOf(folder: string): string {
  const name = `shoptwin-${createHash('sha256').update(folder).digest('hex').slice(0, 24)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // In the folder, it is also seen from another container.
  const inside = join(folder, 'lock');
  return Buffer.byteLength(inside) <= LONGEST_PATH ? inside : join(tmpdir(), name);
}

async function answers(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code!);
  } finally {
    socket.destroy();
  }
}

/** Returns what releases it. */
export async function lock(folder: string): Promise<() => void> {
  const address = addressOf(realpathSync(folder));
  const server = createServer((socket) => socket.destroy()).unref();
  const listen = (): Promise<unknown> => once(server.listen(address), 'listening');
  await listen().catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (await answers(address))
      throw new Error('another gateway is using it. Stop that, or give another --data.');
    rmSync(address, { force: true });
    await listen();
  });
  return () => void server.close();
}
