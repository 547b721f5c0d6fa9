/** Hardware that several machines carry. Each faces +Z. */
import { bothSides, box, cylinder, prism, tube } from './kit/solids.js';
import { surface } from './kit/surface.js';

/** Levelling feet at ±x, for each z. */
export function feet(x, zs, height = 0.08) {
  return bothSides(zs.map((z) => cylinder('y', [x, z], 0.08, [0, height], 'iron', 6)));
}

/** An upright bow handle on the plane at z. */
export function handle(x, [bottom, top], z) {
  const path = [
    [x, bottom, z - 0.02],
    [x, bottom + 0.04, z + 0.06],
    [x, top - 0.04, z + 0.06],
    [x, top, z - 0.02],
  ];
  return tube(path, 0.018, 'steel');
}

export function warningSign(face, [u, v], size = 0.07) {
  const triangle = (half) => [
    [u - half, v - half * 0.58],
    [u + half, v - half * 0.58],
    [u, v + half * 1.15],
  ];
  return [face.polygon(triangle(size), 'black'), face.over.polygon(triangle(size * 0.76), 'yellow')];
}

/** A screen with a plot and lines of text. */
export function display(face, [left, right], [bottom, top]) {
  const u = (share) => left + share * (right - left);
  const v = (share) => bottom + share * (top - bottom);
  return [
    face.patch([left, right], [bottom, top], 'screen'),
    face.over.slats([u(0.08), u(0.45)], [v(0.2), v(0.82)], 3, 'pixels'),
    face.over.patch([u(0.55), u(0.92)], [v(0.2), v(0.82)], 'blue'),
  ];
}

/** A CNC control, 0.46 m × 0.7 m, with the middle of its back at the origin. */
export function controlPanel() {
  const face = surface('+z', 0.09);
  return [
    box([-0.23, 0.23], [-0.35, 0.35], [0, 0.09], 'graphite', 0.02),
    display(face, [-0.19, 0.19], [0.02, 0.3]),
    face.slats([-0.19, 0.05], [-0.18, -0.03], 3, 'grey'),
    face.disc([0.135, -0.1], 0.05, 'steel'),
    face.disc([-0.16, -0.26], 0.026, 'green', 6),
    face.disc([-0.08, -0.26], 0.026, 'white', 6),
    face.disc([0.135, -0.25], 0.052, 'yellow'),
    cylinder('z', [0.135, -0.25], 0.032, [0.08, 0.125], 'red', 6),
  ];
}

/** The doors of a switch cabinet, drawn on a surface. */
export function cabinetDoors(face, [left, right], [bottom, top]) {
  const middle = (left + right) / 2;
  const waist = (bottom + top) / 2;
  return [
    face.seam(middle, [bottom, top]),
    face.patch([middle + 0.05, middle + 0.08], [waist - 0.1, waist + 0.1], 'black'),
    [left + 0.12, right - 0.47].map((u) => face.slats([u, u + 0.35], [bottom + 0.1, bottom + 0.32], 4)),
    warningSign(face, [middle - 0.25, waist + 0.25], 0.09),
  ];
}

/** A chip conveyor that rises along +X from the origin, over its bin. It is 0.46 m long. */
export function chipConveyor(paint) {
  const side = [
    [-0.05, 0.15],
    [0.06, 0.15],
    [0.24, 0.98],
    [0.44, 0.98],
    [0.44, 1.14],
    [0.36, 1.24],
    [0.1, 1.24],
    [-0.05, 0.6],
  ];
  return [
    prism('z', side, [-0.24, 0.24], 'slate'),
    cylinder('z', [0.28, 1.11], 0.08, [0.23, 0.4], 'graphite', 8),
    prism(
      'z',
      [
        [0.2, 0],
        [0.42, 0],
        [0.46, 0.55],
        [0.17, 0.55],
      ],
      [-0.3, 0.3],
      paint,
    ),
    surface('+y', 0.55).patch([0.2, 0.43], [-0.27, 0.27], 'iron'),
  ];
}
