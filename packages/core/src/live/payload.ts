import { shown } from '../model/wording.js';
import type { Message, News } from './message.js';

/** Characters. */
export const LONGEST_PAYLOAD = 16_000_000;

/** JSON; or else a plain word or number, as many devices send. What begins like JSON and is not, is malformed. */
export function newsOf(text: string, about: Omit<Message, 'value'>): News {
  const from = about.topic && `${shown(about.topic)}: `;
  if (text.length > LONGEST_PAYLOAD)
    return {
      malformed: `${from}the payload is past the limit of ${LONGEST_PAYLOAD / 1e6} million characters.`,
    };
  const trimmed = text.trim();
  // An empty payload clears a retained one, or keeps a connection alive.
  if (!trimmed) return { messages: [] };
  try {
    return { messages: [{ ...about, value: JSON.parse(trimmed) }] };
  } catch {
    if (/^[[{]/.test(trimmed)) return { malformed: `${from}the payload ${shown(trimmed)} is not JSON.` };
    return { messages: [{ ...about, value: trimmed }] };
  }
}
