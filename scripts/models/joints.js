/** Bindings from a controller's signals to nodes. */

/** For a signal in millimetres. */
export const slide = (signal, node, axis, sign = 1) => ({
  signal,
  node,
  axis,
  motion: 'slide',
  sign,
  offset: 0,
  scale: 0.001,
});

/** For a signal in degrees. */
export const turn = (signal, node, axis, offset = 0) => ({
  signal,
  node,
  axis,
  motion: 'turn',
  sign: 1,
  offset,
  scale: 1,
});
