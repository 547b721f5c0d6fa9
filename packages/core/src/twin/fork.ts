/** Wherever the twin's bookkeeping has one of these keys, its value may be replaced but is never changed. */
const UNCHANGING = new Set(['catalogue', 'job', 'first', 'products', 'values']);

type Fields = Record<string, unknown>;

/**
 * A copy of the twin's bookkeeping that can be changed without changing the original. It shares what is frozen or
 * unchanging, and leaves what is large to its own `fork` method.
 */
export function fork<Value>(root: Value): Value {
  const copies = new Map<object, unknown>();

  function copyOf(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
    // No list has two owners.
    if (Array.isArray(value)) return value.map(copyOf);
    return copies.get(value) ?? copyAnew(value);
  }

  function copyAnew(value: object & { fork?: () => object }): object {
    const copy = value.fork?.() ?? shallowCopyOf(value);
    copies.set(value, copy);
    if (value.fork) return copy;
    for (const key in copy) {
      const field = (copy as Fields)[key];
      if (typeof field === 'object' && !UNCHANGING.has(key)) (copy as Fields)[key] = copyOf(field);
    }
    if (copy instanceof Set) for (const item of value as Set<unknown>) copy.add(copyOf(item));
    if (copy instanceof Map)
      for (const [key, item] of value as Map<unknown, unknown>) copy.set(copyOf(key), copyOf(item));
    return copy;
  }

  return copyOf(root) as Value;
}

/** A map or a set comes back empty. */
function shallowCopyOf(value: object): object {
  if (value.constructor === Object) return { ...value };
  const isCollection = value instanceof Map || value instanceof Set;
  const blank = isCollection
    ? new (value.constructor as new () => object)()
    : (Object.create(Object.getPrototypeOf(value)) as object);
  return Object.assign(blank, value);
}
