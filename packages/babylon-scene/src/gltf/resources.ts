/**
 * Fetches and decodes what a file refers to, and leaves it in the loader's caches. The loader's own ways would fail
 * the whole model for one texture, take meshopt from a CDN, and decode images through URLs that a strict
 * Content-Security-Policy forbids.
 */
import type { IDataBuffer } from '@babylonjs/core/Misc/dataReader.js';
import type { IBufferView, IGLTF, IImage } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import type { Casting } from '../skin/cast.js';
import { fetchFile } from './files.js';

type Bytes = Uint8Array<ArrayBuffer>;

interface Packed extends Pick<IBufferView, 'buffer' | 'byteOffset' | 'byteLength'> {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

const KTX2_MARK = 0xab;

/** Returns the decoded images, which hold their memory until they are closed. */
export async function supplyResources(
  gltf: IGLTF,
  bin: IDataBuffer | null,
  url: string,
  { signal, report }: Casting,
): Promise<ImageBitmap[]> {
  const near = (uri: string): string => new URL(uri, url.startsWith('data:') ? undefined : url).href;
  const buffers = await Promise.all(
    (gltf.buffers ?? []).map(({ uri }, b) =>
      uri ? fetchFile('buffer', near(uri), signal) : b === 0 ? bin?.readAsync(0, bin.byteLength) : undefined,
    ),
  );
  const slice = ({ buffer, byteOffset = 0, byteLength }: Packed | IBufferView): Bytes => {
    const whole = buffers[buffer];
    if (!whole || byteOffset + byteLength > whole.byteLength) throw new Error('its data is cut short.');
    return new Uint8Array(whole.buffer as ArrayBuffer, whole.byteOffset + byteOffset, byteLength);
  };
  const views = await Promise.all(
    (gltf.bufferViews ?? []).map(async (view) => {
      const packed: Packed | undefined =
        view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
      const bytes = packed ? await unpack(slice(packed), packed) : slice(view);
      view._data = Promise.resolve(bytes);
      return bytes;
    }),
  );

  const used = new Set(gltf.textures?.map(({ source }) => source));
  const decode = async (image: IImage, i: number): Promise<ImageBitmap | undefined> => {
    const { uri, name = `number ${i}` } = image;
    const subject = !uri || uri.startsWith('data:') ? `${name} in ${url}` : near(uri);
    try {
      const bytes = uri ? await fetchFile('texture', near(uri), signal) : views[image.bufferView!];
      const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
      const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => {
        const cause =
          bytes[0] === KTX2_MARK ? 'KTX2 is not supported' : 'it is not an image that can be read';
        throw new Error(`Cannot use the texture ${subject}: ${cause}. Use PNG, JPEG or WebP.`);
      });
      image._data = Promise.resolve(bitmap as unknown as ArrayBufferView);
      return bitmap;
    } catch (error) {
      report(error as Error);
      return undefined;
    }
  };
  const images = await Promise.all(
    (gltf.images ?? []).map((image, i) => (used.has(i) ? decode(image, i) : undefined)),
  );
  dropTextures(gltf, (texture) => !images[gltf.textures?.[texture]?.source ?? -1]);
  return images.filter((image) => image !== undefined);
}

async function unpack(bytes: Bytes, { count, byteStride, mode, filter }: Packed): Promise<Bytes> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready.catch(() => {
    throw new Error(
      "it is compressed by meshopt, for which the page's policy must allow 'wasm-unsafe-eval'.",
    );
  });
  const unpacked = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(unpacked, count, byteStride, bytes, mode, filter);
  return unpacked;
}

/** A material that loses its colours is plain grey. */
function dropTextures({ materials = [] }: IGLTF, isLost: (texture: number) => boolean): void {
  for (const material of materials) {
    for (const holder of [material, material.pbrMetallicRoughness ?? {}] as Record<string, unknown>[]) {
      for (const [key, info] of Object.entries(holder)) {
        if (!key.endsWith('Texture') || !isLost((info as { index: number }).index)) continue;
        delete holder[key];
        if (key === 'baseColorTexture') holder.baseColorFactor ??= [0.5, 0.5, 0.52, 1];
        if (key === 'metallicRoughnessTexture') holder.metallicFactor = 0;
        if (key === 'emissiveTexture') delete holder.emissiveFactor;
      }
    }
  }
}
