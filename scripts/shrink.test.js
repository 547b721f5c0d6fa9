import { expect, test } from 'vitest';
import { dropDescriptions, restoreConstants, squeezeTemplates } from './shrink.js';

test('styles lose their comments and indentation, and keep the spaces that mean something', () => {
  const source = 'css`\n  /* Why. */\n  .a :is(b, i) {\n    width: calc(1em + 2px);\n  }\n`;';
  expect(squeezeTemplates(source)).toBe('css` .a :is(b,i){width:calc(1em + 2px);}`;');
});

test('markup keeps one space for each line break, and other templates are left alone', () => {
  expect(squeezeTemplates('html`<b>${a}</b>\n    made, ${b}`;')).toBe('html`<b>${a}</b> made, ${b}`;');
  expect(squeezeTemplates('text`a\n  b`;')).toBe('text`a\n  b`;');
});

test('descriptions go, however deeply they are nested', () => {
  expect(dropDescriptions("optional(described(list(described(id, 'A')), 'B'), 1);")).toBe(
    'optional(list(id), 1);',
  );
});

test('a variable becomes a constant only if it has a value and is never assigned again', () => {
  expect(restoreConstants('let a=1,{b}=a,c,d=0,e=()=>{let f=d++;return f};for(let i=0,n=2;i<n;i++);')).toBe(
    'const a=1,{b}=a;let c,d=0;const e=()=>{const f=d++;return f};for(let i=0,n=2;i<n;i++);',
  );
});
