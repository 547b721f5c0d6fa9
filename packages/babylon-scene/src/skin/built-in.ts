/** The files that ship beside the script, and which of them stands for what. */
import type { MachineSpec, Model, ProductSpec } from '@shoptwin/core/model/schema.js';

/** Each is written out in full, which is how a host's bundler finds and copies them. */
const FILES = {
  'machining-centre': () => new URL(/* @vite-ignore */ './models/machining-centre.glb', import.meta.url),
  lathe: () => new URL(/* @vite-ignore */ './models/lathe.glb', import.meta.url),
  'measuring-machine': () => new URL(/* @vite-ignore */ './models/measuring-machine.glb', import.meta.url),
  oven: () => new URL(/* @vite-ignore */ './models/oven.glb', import.meta.url),
  bench: () => new URL(/* @vite-ignore */ './models/bench.glb', import.meta.url),
  robot: () => new URL(/* @vite-ignore */ './models/robot.glb', import.meta.url),
  arm: () => new URL(/* @vite-ignore */ './models/arm.glb', import.meta.url),
  rail: () => new URL(/* @vite-ignore */ './models/rail.glb', import.meta.url),
  conveyor: () => new URL(/* @vite-ignore */ './models/conveyor.glb', import.meta.url),
  rack: () => new URL(/* @vite-ignore */ './models/rack.glb', import.meta.url),
  lift: () => new URL(/* @vite-ignore */ './models/lift.glb', import.meta.url),
  warehouse: () => new URL(/* @vite-ignore */ './models/warehouse.glb', import.meta.url),
  pallet: () => new URL(/* @vite-ignore */ './models/pallet.glb', import.meta.url),
  agv: () => new URL(/* @vite-ignore */ './models/agv.glb', import.meta.url),
  operator: () => new URL(/* @vite-ignore */ './models/operator.glb', import.meta.url),
  'part-housing': () => new URL(/* @vite-ignore */ './models/part-housing.glb', import.meta.url),
  'part-gear': () => new URL(/* @vite-ignore */ './models/part-gear.glb', import.meta.url),
  'part-shaft': () => new URL(/* @vite-ignore */ './models/part-shaft.glb', import.meta.url),
  draco: () => new URL(/* @vite-ignore */ './decoders/draco.js', import.meta.url),
};

export type BuiltIn = keyof typeof FILES;

/** `assetsUrl` is where `dist/` is served, if not beside this script. */
export function urlOf(name: BuiltIn, assetsUrl: string | undefined): string {
  if (!assetsUrl) return FILES[name]().href;
  const path = name === 'draco' ? 'decoders/draco.js' : `models/${name}.glb`;
  return new URL(`${assetsUrl.replace(/\/$/, '')}/${path}`, document.baseURI).href;
}

const MACHINE_WORDS: [BuiltIn, RegExp][] = [
  ['machining-centre', /machining|\bmill|fräs|加工中心|铣/i],
  ['measuring-machine', /measur|inspect|\bcmm|\bq\.?c\b|gaug|\btest|prüf|\bmess|检|测/i],
  ['oven', /oven|furnace|kiln|\bheat|harden|anneal|\bcur(e|ing)\b|\bofen|härte|炉|热处理/i],
  ['lathe', /lathe|\bturn|grind|dreh|schleif|车|磨/i],
  ['robot', /robot|weld|schweiß|机器人|焊/i],
  ['bench', /bench|assembl|manual|pack|deburr|montage|装配|包装|钳/i],
];

/** The models that are never guessed, and stand for a machine only if they are its kind. */
export const UNGUESSED = (Object.keys(FILES) as BuiltIn[]).filter(
  (name) => name !== 'draco' && !MACHINE_WORDS.some(([machine]) => machine === name),
);

/** By a machine's kind; or else by its name, by its being a batch machine, or by the names of its steps. */
export function machineModels({ machines, products }: Model): BuiltIn[] {
  const steps = new Map<string, string>();
  for (const { id, name, on } of products.flatMap(({ route }) => route))
    for (const machine of Object.keys(on)) if (!steps.has(machine)) steps.set(machine, name ?? id);
  const named = (words = ''): BuiltIn | undefined =>
    MACHINE_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
  return machines.map(
    ({ id, name, kind, batch }: MachineSpec) =>
      UNGUESSED.find((model) => model === kind) ??
      named(kind) ??
      named(name ?? id) ??
      (batch && 'oven') ??
      named(steps.get(id)) ??
      'machining-centre',
  );
}

const PART_WORDS: [BuiltIn, RegExp][] = [
  ['part-housing', /hous|case|block|gehäuse|箱|壳/i],
  ['part-gear', /gear|wheel|disc|flange|zahnrad|齿|盘/i],
  ['part-shaft', /shaft|axle|spindle|\brod|welle|轴/i],
];

/** By a product's name; or else each shape in turn. */
export function partModel({ id, name = id }: ProductSpec, index: number): BuiltIn {
  return (PART_WORDS.find(([, pattern]) => pattern.test(name)) ?? PART_WORDS[index % PART_WORDS.length])[0];
}
