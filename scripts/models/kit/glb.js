/**
 * Writes a model as a binary glTF file. A model has:
 * - `body`, the shape that stands still;
 * - `nodes`, each { name, at, turn: [axis, degrees], shape, children };
 * - `clips` by name, each { seconds, tracks }. A track's keys are evenly spaced, and it returns to its first.
 *   It is { node, moves: [[x, y, z]] }, added to the rest position, or else { node, axis, degrees: [] } or
 *   { node, axis, revolutions }, in place of the rest rotation;
 * - `materials` by name, for paints outside the palette, and `variants`, as { material: { variant: material } };
 * - `bindings`, for the scene's extras, and `unitsPerMetre`.
 */
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit, KHRMaterialsVariants, KHRMeshQuantization } from '@gltf-transform/extensions';
import { meshMaker, POSITION_RANGE } from './meshes.js';
import { add, quaternion, spread, times } from './vectors.js';

const io = new NodeIO().registerExtensions([KHRMaterialsUnlit, KHRMaterialsVariants, KHRMeshQuantization]);

const looped = (keys) => [...keys, keys[0]];

function keysOf({ moves, axis, degrees, revolutions }, node, unitsPerMetre) {
  if (moves) return looped(moves).map((move) => add(node.getTranslation(), times(move, unitsPerMetre)));
  // Keys less than half a turn apart, as rotations are blended the short way round.
  const angles = degrees ? looped(degrees) : spread(0, 360 * revolutions, 3 * revolutions + 1);
  return angles.map((angle) => quaternion(axis, angle));
}

function addClip(document, name, { seconds, tracks }, unitsPerMetre) {
  const floats = (type, values) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(values));
  const animation = document.createAnimation(name);
  const timesByCount = {};
  for (const track of tracks) {
    const node = document
      .getRoot()
      .listNodes()
      .find((node) => node.getName() === track.node);
    const keys = keysOf(track, node, unitsPerMetre);
    const sampler = document
      .createAnimationSampler()
      .setInput((timesByCount[keys.length] ??= floats('SCALAR', spread(0, seconds, keys.length))))
      .setOutput(floats(track.moves ? 'VEC3' : 'VEC4', keys.flat()));
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(node);
    animation.addSampler(sampler).addChannel(channel.setTargetPath(track.moves ? 'translation' : 'rotation'));
  }
}

export function glbOf(model) {
  const { body, nodes = [], clips = {}, bindings, unitsPerMetre = 1 } = model;
  const document = new Document();
  document.createBuffer();
  const meshOf = meshMaker(document, model);

  function nodeOf({ name, at = [0, 0, 0], turn, shape, children = [] }) {
    const node = document.createNode(name).setTranslation(times(at, unitsPerMetre));
    if (turn) node.setRotation(quaternion(...turn));
    if (shape) {
      // The mesh has a node of its own, so that joints and children never meet its scale.
      const mesh = meshOf(shape, { name, onFloor: shape === body });
      node.addChild(
        document
          .createNode(`${name}-mesh`)
          .setMesh(mesh)
          .setScale(times([1, 1, 1], POSITION_RANGE * unitsPerMetre)),
      );
    }
    for (const child of children) node.addChild(nodeOf(child));
    return node;
  }

  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  for (const node of body ? [{ name: 'body', shape: body }, ...nodes] : nodes) scene.addChild(nodeOf(node));
  for (const [name, clip] of Object.entries(clips)) addClip(document, name, clip, unitsPerMetre);
  if (bindings) scene.setExtras({ shoptwin: bindings });
  return io.writeBinary(document);
}
