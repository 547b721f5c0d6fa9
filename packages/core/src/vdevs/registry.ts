/** What a program adds to the language, by name. */
import { refuse } from '../model/input-error.js';
import type { Value } from './language/types.js';

export type VdevsFunction = (...args: never[]) => Value;

export const registeredFunctions = new Map<string, VdevsFunction>();

/** Gives a body to a function that a source declares without one. It must be pure. */
export function registerFunction(name: string, body: VdevsFunction): void {
  register(registeredFunctions, 'function', name, body);
}

export function register<Body>(bodies: Map<string, Body>, subject: string, name: string, body: Body): void {
  if (typeof name !== 'string' || typeof body !== 'function')
    refuse(subject, '', 'expected a name, and a function.');
  bodies.set(name, body);
}
