/** Takes items from a stream until they are `enough`, and gives them with the rest of the stream. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  enough: (taken: Item[]) => boolean,
): Promise<[Item[], AsyncIterable<Item>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const taken: Item[] = [];
  while (!enough(taken)) {
    const next = await iterator.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return [taken, { [Symbol.asyncIterator]: () => iterator }];
}

export async function* prepend<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first;
  yield* rest;
}
