import { DecodeBase64UrlToBinary, IsBase64DataUrl } from '@babylonjs/core/Misc/fileTools.pure.js';
import { fetchBytes } from '@shoptwin/core/work/fetch.js';

/** A strict Content-Security-Policy lets no data URL be fetched, and both glTF files and bundlers make them. */
export async function fetchFile(
  subject: string,
  url: string,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(
    IsBase64DataUrl(url) ? DecodeBase64UrlToBinary(url) : await fetchBytes(subject, url, signal),
  );
}
