/** Turns a skin into a figure for everything in a shop. Whatever cannot be used is reported, and has a stand-in. */
import type { Model } from '@shoptwin/core';
import { parse } from '@shoptwin/core/model/fields.js';
import { InputError } from '@shoptwin/core/model/input-error.js';
import { parseJson } from '@shoptwin/core/model/json.js';
import { shown, suggestion } from '@shoptwin/core/model/wording.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { isOfRun } from '@shoptwin/core/vdevs/twin/names.js';
import { Figure } from '../draw/figure.js';
import { Rig } from '../draw/rig.js';
import type { Stage } from '../draw/stage.js';
import { onRails, pitchOf } from '../floor/rails.js';
import { fetchFile } from '../gltf/files.js';
import { loadGltf } from '../gltf/load.js';
import { machineModels, partModel, UNGUESSED, urlOf, type BuiltIn } from './built-in.js';
import { missingNames, wrongUnits } from './check.js';
import { laidOver } from './looks.js';
import { bindingsSchema, skinSchema, type Look, type Skin, type SkinInput } from './schema.js';

const PROPS = ['conveyor', 'rack', 'pallet', 'agv', 'operator'] as const;

/** In metres: the widest built-in machine, and the room that it leaves its neighbour on a line. */
const WIDEST = 3.4;
const ELBOW_ROOM = 0.25;

/** A model that stands on its file's own origin, from which an arm's reach is measured. */
const AS_MADE: Look = { anchors: { origin: [0, 0, 0] } };

export interface Cast extends Record<(typeof PROPS)[number], Figure> {
  /** In the model's order. */
  machines: Figure[];
  /** By product. A built-in part takes its product's colour. */
  parts: { figure: Figure; tinted: boolean }[];
  floor: string | undefined;
  /** In a shop with robots on rails. */
  arm?: Figure;
  rail?: Figure;
  /** One rack, in a shop with warehouses. */
  warehouse?: Figure;
}

export interface Casting {
  stage: Stage;
  assetsUrl: string | undefined;
  signal: AbortSignal;
  report(error: Error): void;
}

export async function castOf(
  model: Model,
  input: string | SkinInput | undefined,
  casting: Casting,
): Promise<Cast> {
  const { skin, base } = await loadSkin(input, casting);
  reportStrangers(skin, model, casting);
  const wardrobe = new Wardrobe(base, casting);
  const kind = (...names: (string | undefined)[]): Look | undefined =>
    names.map((name) => entryOf(skin.kinds, name)).find(Boolean);

  // What suits a built-in model need not suit another.
  const ifBuiltIn = (usual: Look, look: Look = {}): Look => (look.model ? look : laidOver(usual, look));
  const isRun = isOfRun(model);
  const served = onRails(model);
  const room = Math.max(1, pitchOf(served) - ELBOW_ROOM);

  const machines = machineModels(model).map((builtIn, m) => {
    const spec = model.machines[m];
    const usual = isRun || builtIn === 'arm' ? AS_MADE : {};
    const look = UNGUESSED.includes(builtIn)
      ? ifBuiltIn(usual, kind(builtIn))
      : ifBuiltIn(
          served.has(spec) && room < WIDEST ? { scale: room / WIDEST } : usual,
          kind(spec.kind, builtIn, 'machine'),
        );
    return wardrobe.figure(builtIn, look, entryOf(skin.machines, spec.id));
  });
  const parts = model.products.map(async (product, p) => {
    const looks = [kind('part'), entryOf(skin.products, product.id)];
    // Only the shaft fits between the gripper's fingers.
    const figure = await wardrobe.figure(isRun ? 'part-shaft' : partModel(product, p), ...looks);
    return { figure, tinted: wardrobe.builtIns.has(figure) };
  });
  const wanted: BuiltIn[] = [...PROPS];
  if (served.size > 0) wanted.push('arm', 'rail');
  if (model.warehouses.length > 0) wanted.push('warehouse');
  const props = wanted.map(async (name) => {
    const look = ifBuiltIn(name === 'arm' ? AS_MADE : {}, kind(name));
    return [name, await wardrobe.figure(name, look)] as const;
  });
  const loaded = await Promise.all([Promise.all(machines), Promise.all(parts), Promise.all(props)]);
  return {
    machines: loaded[0],
    parts: loaded[1],
    ...Object.fromEntries(loaded[2]),
    floor: skin.floor,
  } as Cast;
}

async function loadSkin(
  input: string | SkinInput | undefined,
  { signal, report }: Casting,
): Promise<{ skin: Skin; base: string }> {
  try {
    if (typeof input !== 'string')
      return { skin: parse('skin', skinSchema, input ?? {}), base: document.baseURI };
    const [subject, base] = [`skin ${input}`, new URL(input, document.baseURI).href];
    const json = await parseJson(subject, await fetchFile('skin', base, signal));
    return { skin: parse(subject, skinSchema, json), base };
  } catch (error) {
    report(error as Error);
    return { skin: parse('skin', skinSchema, {}), base: document.baseURI };
  }
}

function reportStrangers(skin: Skin, model: Model, { report }: Casting): void {
  const problems = (['machines', 'products'] as const).flatMap((key) => {
    const known = new Set(model[key].map(({ id }) => id));
    return Object.keys(skin[key])
      .filter((id) => !known.has(id))
      .slice(0, 20)
      .map((id) => ({
        place: key,
        message: `${shown(id)} is not in the model. ${suggestion(id, [...known])}`,
      }));
  });
  if (problems.length > 0) report(new InputError('whole of the skin', problems));
}

/** Loads each file once, and makes each figure once. */
class Wardrobe {
  readonly builtIns = new Set<Figure>();
  private readonly rigs = new Map<string, Promise<Rig>>();
  private readonly figures = new Map<string, Promise<Figure>>();

  constructor(
    private readonly base: string,
    private readonly casting: Casting,
  ) {}

  /** A thing's own look adds to that of its kind, unless it names another file. */
  figure(builtIn: BuiltIn, ofKind: Look = {}, own: Look = {}): Promise<Figure> {
    const look = own.model ? own : laidOver(ofKind, own);
    const key = JSON.stringify([builtIn, look]);
    if (!this.figures.has(key)) this.figures.set(key, this.make(builtIn, look));
    return this.figures.get(key)!;
  }

  private async make(builtIn: BuiltIn, look: Look): Promise<Figure> {
    const { assetsUrl, report } = this.casting;
    if (!look.model) {
      const figure = await this.dress(urlOf(builtIn, assetsUrl), look);
      this.builtIns.add(figure);
      return figure;
    }
    try {
      return await this.dress(new URL(look.model, this.base).href, look);
    } catch (error) {
      report(error as Error);
      return this.figure(builtIn);
    }
  }

  private async dress(url: string, given: Look): Promise<Figure> {
    const { stage, report } = this.casting;
    if (!this.rigs.has(url))
      this.rigs.set(
        url,
        loadGltf(url, this.casting).then((asset) => new Rig(asset, stage)),
      );
    const rig = await this.rigs.get(url)!;
    let carried: Look = {};
    try {
      const [subject, { bindings = {} }] = [`extras.shoptwin of ${url}`, rig.contents];
      // Blender's custom properties are text.
      const json =
        typeof bindings === 'string'
          ? await parseJson(subject, new TextEncoder().encode(bindings))
          : bindings;
      carried = parse(subject, bindingsSchema, json);
    } catch (error) {
      report(error as Error);
    }
    const look = laidOver(carried, given);
    const problems = missingNames(look, rig.contents);
    const figure = new Figure(rig, look);
    problems.push(...wrongUnits(look, figure.size));
    if (problems.length > 0) report(new InputError(`bindings of ${url}`, problems));
    return figure;
  }
}
