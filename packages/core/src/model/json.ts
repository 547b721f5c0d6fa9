import { refuse } from './input-error.js';

/** Reads UTF-8 JSON, in which comments and trailing commas are allowed. An error gives the line and column. */
export async function parseJson(subject: string, bytes: Uint8Array | ArrayBuffer): Promise<unknown> {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    refuse(subject, '', 'it is not UTF-8 text. Save it as JSON, in UTF-8.');
  }
  try {
    return JSON.parse(text);
  } catch {
    return (await import('./lenient-json.js')).parseLeniently(subject, text);
  }
}
