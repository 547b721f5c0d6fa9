const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Hears the first request to end, until the returned function is called. A second ends the process at once. */
export function onInterrupt(listener: (signal: NodeJS.Signals) => void): () => void {
  const forget = (): void => SIGNALS.forEach((signal) => process.off(signal, hear));
  const hear = (signal: NodeJS.Signals): void => {
    forget();
    listener(signal);
  };
  for (const signal of SIGNALS) process.on(signal, hear);
  return forget;
}
