/** Draws whole numbers from a range, ends included. */
export function seeded(seed) {
  let state = 7919 * seed + 12_345;
  const between = (least, most) =>
    least + Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * (most - least + 1));
  between(0, 1);
  return between;
}

/** Robot flow lines with times like the example's, from a seed. */
export function randomLine(seed, { stations = 10, processes = 3, robots = 4, ...more } = {}) {
  const between = seeded(seed);
  const line = {
    id: 'L',
    stations: Array.from({ length: stations }, () => (between(0, 3) === 0 ? 1 : 2)),
    stationPitch: 3,
    robots,
    robotSpeed: 0.8,
    trayTransfer: between(10, 30),
    products: [
      {
        id: 'part',
        processes: Array.from({ length: processes }, (_, p) => ({
          id: `OP${p + 1}0`,
          time: between(120, 500),
          swap: between(20, 50),
          clean: between(5, 20),
        })),
      },
    ],
    ...more,
  };
  return { timeUnit: 's', lines: [line] };
}
