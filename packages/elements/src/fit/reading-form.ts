/** The options for reading a user's file. The readers' messages name them as the command's flags. */
import type { ReadSamplesOptions } from '@shoptwin/core';
import { html, type TemplateResult } from 'lit';
import type { Entered } from './analyse.js';

const FIELDS = {
  column: { label: 'Column', hint: 'Header or letter' },
  censored: { label: 'Unfinished', hint: 'A second column' },
  sheet: { label: 'Sheet', hint: 'The first' },
  encoding: { label: 'Encoding', hint: 'utf-8' },
  decimal: { label: 'Decimal mark', hint: '. or ,' },
};
type Field = keyof typeof FIELDS;

const FLAG = new RegExp(`--(${Object.keys(FIELDS).join('|')})`, 'g');

/** It opens by itself when an error asks for one of its fields. */
export function readingForm(
  { file, reading }: { file: File; reading: ReadSamplesOptions },
  error: Error | undefined,
  enter: (entered: Entered) => void,
): TemplateResult {
  const asked = [...(error?.message.matchAll(FLAG) ?? [])].map(([, key]) => key);
  const change = ({ target }: Event): void => {
    const { name, value } = target as HTMLInputElement;
    enter({ file, reading: { ...reading, [name]: value.trim() || undefined } });
  };
  return html`<details ?open=${asked.length > 0 || Object.keys(reading).length > 0}>
    <summary class="note muted">How it is read</summary>
    <div class="fields" @change=${change}>
      ${Object.entries(FIELDS).map(
        ([key, { label, hint }]) =>
          html`<label>
            <span class="note muted">${label}</span>
            <input
              name=${key}
              placeholder=${hint}
              aria-invalid=${asked.includes(key)}
              .value=${reading[key as Field] ?? ''}
            />
          </label>`,
      )}
    </div>
  </details>`;
}

/** Names each option as the form does, or else as the tag's attribute. */
export function inPlainWords({ message }: Error, hasForm: boolean): Error {
  return new Error(
    message.replace(FLAG, (_, key: Field) => (hasForm ? `“${FIELDS[key].label}”` : `the attribute “${key}”`)),
  );
}
