import { setWorkerUrl } from '@shoptwin/core';
import { pathToFileURL } from 'node:url';

/** Runs a module that registers dispatch rules, here and in the workers. */
export async function loadRules(path: string): Promise<void> {
  const url = pathToFileURL(path);
  await import(url.href).catch((error: Error) => {
    throw new Error(`Cannot load the rules ${path}: ${error.message}`);
  });
  setWorkerUrl(url);
}
