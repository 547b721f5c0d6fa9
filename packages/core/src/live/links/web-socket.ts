import { newsOf } from '../payload.js';
import type { Link } from './link.js';

export function overWebSocket(link: Link): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(link.url);
    const decoder = new TextDecoder();
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => link.opened();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      link.tell(newsOf(typeof data === 'string' ? data : decoder.decode(data), { topic: '' }));
    // A browser keeps the cause from scripts.
    socket.onerror = () => reject(new Error('The connection failed.'));
    socket.onclose = () => resolve();
    link.signal.addEventListener('abort', () => socket.close());
  });
}
