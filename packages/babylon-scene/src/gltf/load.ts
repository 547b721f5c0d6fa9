import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { DracoDecoder } from '@babylonjs/core/Meshes/Compression/dracoDecoder.js';
import type { KHR_draco_mesh_compression } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_draco_mesh_compression.pure.js';
import { RegisterGLTF2Loader } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import type { IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import {
  GLTFFileLoader,
  GLTFLoaderAnimationStartMode,
  GLTFLoaderCoordinateSystemMode,
  GLTFLoaderState,
  type IGLTFLoaderData,
} from '@babylonjs/loaders/glTF/glTFFileLoader.pure.js';
import { urlOf } from '../skin/built-in.js';
import type { Casting } from '../skin/cast.js';
import { Contents } from './contents.js';
import { registerExtensions } from './extensions.js';
import { fetchFile } from './files.js';
import { supplyResources } from './resources.js';
import { simplify } from './simplify.js';

/** A loaded file. None of it is in the scene. */
export interface Asset {
  container: AssetContainer;
  contents: Contents;
}

const DRACO = 'KHR_draco_mesh_compression';
let draco: Promise<DracoDecoder> | undefined;

/** The stage owns the result. */
export async function loadGltf(url: string, casting: Casting): Promise<Asset> {
  const bytes = await fetchFile('3D model', url, casting.signal);
  try {
    return await read(bytes, url, casting);
  } catch (cause) {
    throw new Error(`Cannot use the 3D model ${url}: ${(cause as Error).message}`, { cause });
  }
}

async function read(bytes: Uint8Array, url: string, casting: Casting): Promise<Asset> {
  const { stage, signal, assetsUrl } = casting;
  RegisterGLTF2Loader();
  registerExtensions();
  const loader = new GLTFFileLoader({
    animationStartMode: GLTFLoaderAnimationStartMode.NONE,
    coordinateSystemMode: GLTFLoaderCoordinateSystemMode.AUTO,
    createInstances: false,
    loadAllMaterials: true,
  });
  const data = await unwrap(bytes, loader, casting);
  const gltf = data.json as IGLTF;
  simplify(gltf);
  const contents = new Contents(gltf);
  const images = await supplyResources(gltf, data.bin, url, casting);
  stage.own({ dispose: () => images.forEach((image) => image.close()) });
  const decoder = gltf.extensionsUsed?.includes(DRACO)
    ? await dracoDecoder(urlOf('draco', assetsUrl))
    : undefined;
  signal.throwIfAborted();

  loader.onExtensionLoadedObservable.add((extension) => {
    if (extension.name === DRACO) (extension as KHR_draco_mesh_compression).dracoDecoder = decoder;
  });
  // It makes all its materials in the task in which it begins.
  loader.onLoaderStateChangedObservable.add((state) => {
    if (state === GLTFLoaderState.LOADING) queueMicrotask(stage.lendLookUp());
  });
  const container = stage.own(await loader.loadAssetContainerAsync(stage.scene, data, ''));
  signal.throwIfAborted();
  if (!container.meshes.some(({ geometry }) => geometry)) throw new Error('it has no meshes.');
  return { container, contents };
}

async function unwrap(
  bytes: Uint8Array,
  loader: GLTFFileLoader,
  { stage }: Casting,
): Promise<IGLTFLoaderData> {
  const text = (some: Uint8Array): string => new TextDecoder().decode(some);
  try {
    const data: IGLTFLoaderData =
      text(bytes.subarray(0, 4)) === 'glTF'
        ? await new Promise((resolve, reject) =>
            loader.loadFile(stage.scene, bytes, '', resolve as () => void, undefined, true, reject),
          )
        : { json: JSON.parse(text(bytes)) as object, bin: null };
    if ((data.json as IGLTF).asset.version.startsWith('2.')) return data;
  } catch {
    // Every cause has the same mend.
  }
  throw new Error('it is not a whole glTF 2.0 file. Export it as .glb.');
}

/** The build in plain JavaScript, on this thread, which needs neither a blob worker nor 'wasm-unsafe-eval'. */
function dracoDecoder(fallbackUrl: string): Promise<DracoDecoder> {
  if (draco) return draco;
  const decoder = new DracoDecoder({ fallbackUrl, numWorkers: 0 });
  return (draco = decoder.whenReadyAsync().then(
    () => decoder,
    () => {
      draco = undefined;
      throw new Error(`it is compressed by Draco, and the decoder ${fallbackUrl} cannot be loaded.`);
    },
  ));
}
