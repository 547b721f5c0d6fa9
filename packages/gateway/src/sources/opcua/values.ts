/** OPC UA's values as JSON's. */
import type { DataValue, Variant } from 'node-opcua';

/** Built-in types, by their numbers in the standard. */
const [INT64, UINT64, NODE_ID, LOCALIZED_TEXT] = [8, 9, 17, 21];

/** By the top bit of its status. An Uncertain value is used. */
export function isBad({ statusCode }: DataValue): boolean {
  return statusCode.value >>> 31 === 1;
}

export function plainValue({ dataType, arrayType, value }: Variant): unknown {
  const one = (item: unknown): unknown => {
    if (item === null || item === undefined) return null;
    if (dataType === LOCALIZED_TEXT) return (item as { text: string | null }).text;
    if (dataType === NODE_ID) return String(item);
    if (dataType === INT64 || dataType === UINT64) return integerOf(item as number[], dataType === INT64);
    // A structure, a date, or a number that is not finite.
    return JSON.parse(JSON.stringify(item));
  };
  return arrayType && value ? Array.from(value, one) : one(value);
}

/** node-opcua gives 64 bits as two words. As text, a long id keeps every digit. */
function integerOf([high, low]: number[], isSigned: boolean): number | string {
  const bits = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  const integer = isSigned ? BigInt.asIntN(64, bits) : bits;
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
}
