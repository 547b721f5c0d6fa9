import Ajv from 'ajv';
import { Simulation } from 'shoptwin';
import eventSchema from 'shoptwin/schemas/event.schema.json';
import modelSchema from 'shoptwin/schemas/model.schema.json';
import stateSchema from 'shoptwin/schemas/state.schema.json';
import { expect, test } from 'vitest';
import { everything } from '../everything.js';
import { example, exampleState, shop } from '../shops.js';

const [isModel, isState, isEvent] = [modelSchema, stateSchema, eventSchema].map((schema) =>
  new Ajv().compile(schema),
);

const signals = (values) => ({ type: 'signals', at: exampleState.at, machine: 'M1', values });

test('the JSON Schemas accept what the product does', () => {
  expect(
    [example, everything, shop({ X: {} }, { A: ['saturated', { X: 1 }] })].map((model) => isModel(model)),
  ).toEqual([true, true, true]);
  expect(isState(exampleState)).toBe(true);
  expect(isEvent(signals({ x: 1 }))).toBe(true);
  const events = new Simulation(everything, { state: exampleState }).runUntil(200);
  expect(new Set(events.map(({ type }) => type)).size).toBe(8);
  expect(events.filter((event) => !isEvent(event))).toEqual([]);
});

test('and refuse what it refuses', () => {
  expect(isModel({ ...example, colour: 'red' })).toBe(false);
  expect(isModel(shop({ X: { servers: 0 } }, { A: [1, { X: 1 }] }))).toBe(false);
  expect(isModel(shop({ X: {} }, { A: [1, { X: { type: 'normal', mean: 1 } }] }))).toBe(false);
  expect(isEvent(signals({ x: '1' }))).toBe(false);
  expect(isModel(shop({ X: { position: { x: 1 } } }, { A: [1, { X: 1 }] }))).toBe(false);
  expect(isState({ at: '2027-01-04 10:00' })).toBe(false);
  expect(isEvent({ type: 'started', at: exampleState.at, job: 'J' })).toBe(false);
});
