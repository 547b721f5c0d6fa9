/** The skin format: which model stands for what, and how it shows status and signals. */
import {
  between,
  byId,
  described,
  expected,
  flag,
  id,
  list,
  object,
  oneOf,
  optional,
  text,
  version,
} from '@shoptwin/core/model/fields.js';
import { MACHINE_STATUSES } from '@shoptwin/core/twin/board.js';
import * as v from 'valibot';

/** Of nodes in one list, of anchors and of joints. */
const MOST = 1000;
/** In metres. */
export const LONGEST_SIDE = 200;
const RULES = ['default', ...MACHINE_STATUSES, 'walking', 'driving'] as const;

const amount = between(-1e6, 1e6);
const colour = v.pipe(text, v.regex(/^#[\da-fA-F]{6}$/, expected('a colour such as "#1f5fd6"')));
const anchor = v.union(
  [id, v.strictTuple([amount, amount, amount])],
  expected("a node's name, or [x, y, z]"),
);

const rule = object({
  clip: optional(id),
  loop: optional(described(flag, 'Default: true. A clip that does not loop holds its last frame.')),
  variant: optional(described(id, 'A variant of KHR_materials_variants.')),
  materials: optional(described(byId(id), "By node, the name of one of the file's materials.")),
  colors: optional(described(byId(colour), "By node, a colour that multiplies its material's.")),
  show: optional(list(id, 0, MOST)),
  hide: optional(list(id, 0, MOST)),
});

const maybeRule = optional(rule);

const joint = object({
  signal: id,
  node: id,
  axis: described(oneOf(['x', 'y', 'z']), "One of the node's own axes."),
  motion: optional(described(oneOf(['turn', 'slide']), "In degrees, or in the file's units."), 'turn'),
  sign: optional(v.picklist([1, -1], expected('1 or -1')), 1),
  scale: optional(amount, 1),
  offset: optional(amount, 0),
});

const bindings = {
  scale: optional(described(between(1e-6, 1e6), "Metres in one of the file's units.")),
  size: optional(described(between(0.01, LONGEST_SIDE), 'In place of "scale": its longest side, in metres.')),
  turn: optional(described(amount, 'Degrees anticlockwise that bring its front to +Z.')),
  anchors: optional(
    object({
      origin: optional(
        described(anchor, 'The point that stands at its position. Default: the middle of its base.'),
      ),
      parts: optional(described(list(anchor, 1, MOST), 'Where parts sit.')),
      label: optional(anchor),
      operator: optional(anchor),
    }),
  ),
  status: optional(
    object(Object.fromEntries(RULES.map((name) => [name, maybeRule])) as Record<RuleName, typeof maybeRule>),
  ),
  joints: optional(list(joint, 0, MOST)),
};

/** What a glTF file may carry as `extras.shoptwin`. */
export const bindingsSchema = object(bindings);

const look = object({
  model: optional(described(text, 'The URL of a .glb or .gltf file, relative to the skin.')),
  ...bindings,
});

export const skinSchema = object({
  $schema: optional(text),
  version,
  name: optional(text),
  floor: optional(colour),
  kinds: optional(byId(look), () => ({})),
  machines: optional(byId(look), () => ({})),
  products: optional(byId(look), () => ({})),
});

export type RuleName = (typeof RULES)[number];
export type Rule = v.InferOutput<typeof rule>;
export type Joint = v.InferOutput<typeof joint>;
export type Anchor = v.InferOutput<typeof anchor>;
export type Look = v.InferOutput<typeof look>;
export type Skin = v.InferOutput<typeof skinSchema>;
/** A skin as it is written. */
export type SkinInput = v.InferInput<typeof skinSchema>;
