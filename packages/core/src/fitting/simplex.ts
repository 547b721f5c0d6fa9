interface Corner {
  at: number[];
  height: number;
}

const MOST_PASSES = 400;

/**
 * Climbs from the origin by Nelder and Mead's simplex, until its corners' heights agree within `tolerance`.
 * It needs no slopes, which a likelihood with bounds lacks.
 */
export function* climb(
  heightAt: (at: number[]) => number,
  dimensions: number,
  tolerance: number,
): Generator<void, number[], void> {
  const corner = (at: number[]): Corner => {
    const height = heightAt(at);
    return { at, height: Number.isNaN(height) ? -Infinity : height };
  };
  const along = (from: number[], to: number[], share: number): Corner =>
    corner(from.map((x, d) => x + share * (to[d] - x)));

  const origin = new Array<number>(dimensions).fill(0);
  let corners = [origin, ...origin.map((_, axis) => origin.map((_, d) => (d === axis ? 0.2 : 0)))].map(
    corner,
  );
  for (let pass = 0; ; pass++) {
    corners.sort((a, b) => b.height - a.height);
    const [best, worst] = [corners[0], corners[dimensions]];
    // Two corners can be level on either side of the peak, so the simplex must be small too.
    const small = best.at.every((x, d) => (x - worst.at[d]) * (x - worst.at[d]) < tolerance);
    if (pass === MOST_PASSES || (small && !(best.height - worst.height > tolerance))) return best.at;

    const centre = worst.at.map((x, d) => corners.reduce((sum, { at }) => sum + at[d], -x) / dimensions);
    const mirrored = along(centre, worst.at, -1);
    if (mirrored.height > best.height) {
      const further = along(centre, worst.at, -2);
      corners[dimensions] = further.height > mirrored.height ? further : mirrored;
    } else if (mirrored.height > corners[dimensions - 1].height) {
      corners[dimensions] = mirrored;
    } else {
      const nearer = along(centre, worst.at, mirrored.height > worst.height ? -0.5 : 0.5);
      if (nearer.height > Math.max(worst.height, mirrored.height)) corners[dimensions] = nearer;
      else corners = corners.map((other) => (other === best ? best : along(best.at, other.at, 0.5)));
    }
    yield;
  }
}
