/** The built 3D models: valid, within the scene's budgets, of real sizes, and bound to things that they hold. */
import { getBounds, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { writeModels } from '../../scripts/models/index.js';

const FOLDER = 'dist/models';
const MACHINES = ['machining-centre', 'lathe', 'measuring-machine', 'oven', 'bench', 'robot'];

/** The most primitives and triangles, the count of part anchors, and any real [width, height, depth] in metres. */
const EXPECTED = {
  'machining-centre': [5, 2500, 2],
  lathe: [5, 2500, 1],
  'measuring-machine': [5, 2500, 2],
  oven: [3, 2500, 6],
  bench: [2, 2500, 2],
  robot: [9, 4500, 2],
  arm: [7, 2500, 0, [0.72, 1.8, 1.8]],
  rail: [1, 350, 0, [3, 0.2, 0.84]],
  conveyor: [1, 350, 4, [0.6, 0.75, 2.4]],
  rack: [1, 350, 12, [1.9, 1.8, 0.6]],
  lift: [2, 500, 5],
  warehouse: [1, 900, 0, [2.4, 3.6, 1.1]],
  pallet: [1, 350, 6, [1.2, 0.144, 0.8]],
  agv: [1, 500, 4, [0.8, 0.7, 1.2]],
  'part-housing': [1, 130, 0, [0.4, 0.24, 0.26]],
  'part-gear': [1, 130, 0, [0.4, 0.14, 0.4]],
  'part-shaft': [1, 130, 0, [0.4, 0.18, 0.18]],
  operator: [4, 900, 0, [0.65, 1.75, 0.32]],
  'example/portal-mill': [6, 2500, 1],
  'example/turning-cell': [6, 2500, 1],
  'example/measuring-cell': [6, 2500, 1],
};

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
const skin = JSON.parse(readFileSync(join(FOLDER, 'example/skin.json'), 'utf8'));
const files = readdirSync(FOLDER, { recursive: true }).filter((file) => file.includes('.'));
const namesOf = (properties) => properties.map((property) => property.getName());
const primitivesOf = (node) => node.getMesh()?.listPrimitives() ?? [];

async function load(name) {
  const bytes = new Uint8Array(readFileSync(join(FOLDER, `${name}.glb`)));
  const root = (await io.readBinary(bytes)).getRoot();
  const scene = root.getDefaultScene();
  const look = Object.values(skin.kinds).find(({ model }) => `example/${model}` === `${name}.glb`);
  const { anchors = {}, status = {}, joints = [], scale = 1 } = look ?? scene.getExtras().shoptwin ?? {};
  const inMetres = (point) => point.map((value) => value * scale);
  const nodeNamed = (wanted) => root.listNodes().find((node) => node.getName() === wanted);
  const { min, max } = getBounds(scene);
  return {
    bytes,
    root,
    anchors,
    status,
    joints,
    nodeNamed,
    min: inMetres(min),
    max: inMetres(max),
    triangles: root
      .listNodes()
      .flatMap(trianglesOf)
      .map((corners) => corners.map(inMetres)),
    pointOf: (anchor) => inMetres(Array.isArray(anchor) ? anchor : nodeNamed(anchor).getWorldTranslation()),
  };
}

function trianglesOf(node) {
  const matrix = node.getWorldMatrix();
  return primitivesOf(node).flatMap((primitive) => {
    const corners = Array.from(primitive.getIndices().getArray(), (index) => {
      const [x, y, z] = primitive.getAttribute('POSITION').getElement(index, []);
      return [0, 1, 2].map((k) => matrix[k] * x + matrix[4 + k] * y + matrix[8 + k] * z + matrix[12 + k]);
    });
    return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3));
  });
}

/** The heights at which a plumb line meets faces that look up. */
function surfacesAt(triangles, [x, , z]) {
  return triangles.flatMap(([a, b, c]) => {
    const areaWith = (p, q) => (p[2] - z) * (q[0] - x) - (p[0] - x) * (q[2] - z);
    const areas = [areaWith(b, c), areaWith(c, a), areaWith(a, b)];
    const whole = areas[0] + areas[1] + areas[2];
    if (whole < 1e-9 || Math.min(...areas) < -1e-9) return [];
    return (areas[0] * a[1] + areas[1] * b[1] + areas[2] * c[1]) / whole;
  });
}

test('the files are the expected ones, and come to less than 480 kB', () => {
  const expected = [...Object.keys(EXPECTED).map((name) => `${name}.glb`), 'example/skin.json'];
  expect(files.toSorted()).toEqual(expected.map((file) => join(file)).toSorted());
  expect(files.reduce((sum, file) => sum + readFileSync(join(FOLDER, file)).length, 0)).toBeLessThan(480_000);
});

test('a second build gives the same bytes', async () => {
  const again = mkdtempSync(join(tmpdir(), 'shoptwin-models-'));
  onTestFinished(() => rmSync(again, { recursive: true }));
  await writeModels(again);
  expect(
    files.filter((file) => !readFileSync(join(again, file)).equals(readFileSync(join(FOLDER, file)))),
  ).toEqual([]);
});

describe.each(Object.entries(EXPECTED))('%s', async (name, [mostPrimitives, mostTriangles, places, size]) => {
  const { bytes, root, anchors, status, joints, min, max, triangles, pointOf } = await load(name);

  test('has no errors or warnings in gltf-validator', async () => {
    const { issues } = await validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  });

  test('is within its budgets', () => {
    expect(new Set(root.listNodes().flatMap(primitivesOf)).size).toBeLessThanOrEqual(mostPrimitives);
    expect(triangles.length).toBeLessThanOrEqual(mostTriangles);
  });

  test('stands on the floor, within a bay of 3.4 m × 2.6 m, at its real size', () => {
    expect(min[1]).toBeCloseTo(0, 2);
    expect(Math.max(-min[0], max[0])).toBeLessThanOrEqual(1.7);
    expect(Math.max(-min[2], max[2])).toBeLessThanOrEqual(name === 'arm' ? 1.5 : 1.3);
    if (size) size.forEach((metres, k) => expect((max[k] - min[k]) / metres).toBeCloseTo(1, 1));
    else expect(max[1]).toSatisfy((height) => height > 1.75 && height < 3);
  });

  test('holds everything that its bindings name', () => {
    const rules = Object.values(status);
    const nodes = [
      ...joints.map(({ node }) => node),
      ...rules.flatMap(({ show = [], hide = [], colors = {} }) => [...show, ...hide, ...Object.keys(colors)]),
    ];
    const variants = root.listExtensionsUsed().flatMap((extension) => extension.listVariants?.() ?? []);
    const missing = (names, held) => names.filter((wanted) => wanted && !namesOf(held).includes(wanted));
    expect(missing(nodes, root.listNodes())).toEqual([]);
    expect(
      missing(
        rules.map(({ clip }) => clip),
        root.listAnimations(),
      ),
    ).toEqual([]);
    expect(
      missing(
        rules.map(({ variant }) => variant),
        variants,
      ),
    ).toEqual([]);
  });

  test('has parts on a surface with room above, a label over the top and an operator in front', () => {
    const parts = (anchors.parts ?? []).map(pointOf);
    expect(parts).toHaveLength(places);
    for (const part of parts) {
      const under = surfacesAt(triangles, part).filter((y) => y < part[1] + 0.25);
      expect(Math.max(...under)).toBeCloseTo(part[1], 2);
    }
    if (anchors.label) expect(pointOf(anchors.label)[1]).toBeGreaterThan(max[1]);
    if (anchors.operator) expect(pointOf(anchors.operator)[2]).toBeGreaterThan(max[2] - 0.2);
  });

  if (!root.listAnimations().length) return;

  test('has clips that end as they start', () => {
    for (const sampler of root.listAnimations().flatMap((clip) => clip.listSamplers())) {
      const keys = sampler.getOutput();
      const [first, last] = [0, keys.getCount() - 1].map((i) => keys.getElement(i, []));
      // A quaternion and its negative are the same rotation.
      const signs = keys.getType() === 'VEC4' ? [1, -1] : [1];
      const gaps = signs.map((sign) => Math.hypot(...first.map((value, k) => value - sign * last[k])));
      expect(Math.min(...gaps)).toBeLessThan(1e-5);
    }
  });
});

test.each(MACHINES)('%s shows its status on three lamps that share an unlit mesh', async (name) => {
  const { status, nodeNamed } = await load(name);
  const lamps = ['lamp-red', 'lamp-amber', 'lamp-green'];
  const primitives = [
    ...new Set(lamps.flatMap((lamp) => nodeNamed(lamp).listChildren().flatMap(primitivesOf))),
  ];
  expect(primitives).toHaveLength(1);
  expect(primitives[0].getMaterial().getExtension('KHR_materials_unlit')).not.toBeNull();
  expect(status.default.hide).toEqual(expect.arrayContaining(lamps));
  expect([status.down, status.blocked, status.working].map(({ show }) => show[0])).toEqual(lamps);
});

test("the example vendor's files carry no bindings", async () => {
  for (const { model } of Object.values(skin.kinds)) {
    expect(readFileSync(join(FOLDER, 'example', model)).includes('"extras"')).toBe(false);
  }
});
