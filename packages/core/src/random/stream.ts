/**
 * Streams of random numbers, cheap enough that every job carries its own.
 *
 * A stream is a key and a position, and each word is a hash of the two. Nothing needs seeding or warming up,
 * and a stream is found from its purpose alone, so what one job draws never depends on what others drew.
 * Only integer arithmetic is used, so every JavaScript engine gives the same words.
 */

/** Keys and positions have 30 bits, which every engine stores unboxed. The period of a stream is 2^30 words. */
const MASK = 0x3fffffff;
const WORDS = 2 ** 32;

/**
 * A 32-bit hash of two integers: the word at a position of a stream. Both pass through all three rounds, whose
 * constants are Chris Wellons's; with two, a job's successive durations are measurably dependent.
 */
export function mix(position: number, key: number): number {
  let x = (Math.imul(position, 0x9e3779b1) + key) | 0;
  x = Math.imul(x ^ (x >>> 17), 0xed5ad4bb);
  x = Math.imul(x ^ (x >>> 11) ^ position, 0xac4c1b51);
  x = Math.imul(x ^ (x >>> 15), 0x31848bab);
  return x ^ (x >>> 14);
}

/** Names a purpose, such as the arrivals of one product, by a number that depends on nothing else. */
export function purposeOf(name: string): number {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = mix(hash, name.charCodeAt(i) + 1);
  return hash;
}

export class Stream {
  key = 0;
  position = 0;

  /** Goes to the start of the stream for one purpose in one replication. The seed is any safe integer. */
  open(seed: number, replication: number, purpose: number): this {
    const run = mix(mix(seed | 0, Math.floor(seed / WORDS) | 0), 0x243f6a88);
    return this.seek(mix(mix(replication, run), purpose), mix(mix(purpose, run ^ 0x13198a2e), replication));
  }

  /** Goes to any place in any stream. A word drawn from another stream makes a good key. */
  seek(key: number, position: number): this {
    this.key = key & MASK;
    this.position = position & MASK;
    return this;
  }

  /** 32 random bits, as a signed integer. */
  word(): number {
    return mix((this.position = (this.position + 1) & MASK), this.key);
  }

  /** Uniform between 0 and 1, and never either end. */
  uniform(): number {
    return ((this.word() >>> 0) + 0.5) / WORDS;
  }
}
