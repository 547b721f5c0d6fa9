export function timedOut(timeout: number): string {
  return `it did not finish within its timeout of ${timeout} s`;
}
