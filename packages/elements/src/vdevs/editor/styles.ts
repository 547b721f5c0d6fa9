import { css } from 'lit';

/** Each rule starts at `.text`, to outweigh CodeMirror's own. Its underline is a data: image, which a strict policy refuses. */
export const editorStyles = css`
  .text {
    flex: 1;
    min-height: 0;
  }
  .text .cm-editor {
    height: 100%;
    border: 1px solid var(--border);
    border-radius: calc(0.6 * var(--radius));
    font-size: 0.92em;
  }
  .text .cm-editor.cm-focused {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .text .cm-editor .cm-scroller {
    border-radius: inherit;
    font-family: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
    line-height: 1.5;
    scrollbar-width: thin;
  }
  .text .cm-editor .cm-content {
    outline: none;
    caret-color: var(--text);
  }
  .text .cm-editor .cm-gutters {
    border: 0;
    background: var(--background);
    color: var(--muted);
  }
  .text .cm-editor .cm-activeLineGutter {
    background: var(--border);
    color: var(--text);
  }
  .text .cm-editor .cm-lintRange-error {
    background: color-mix(in srgb, var(--bad) 10%, transparent);
    text-decoration: underline wavy var(--bad);
    text-decoration-skip-ink: none;
    text-underline-offset: 0.2em;
  }
  .text .cm-editor .cm-tooltip {
    max-width: 32em;
    border: 1px solid var(--border);
    background: var(--surface);
    color: var(--text);
  }
  .tok-keyword {
    color: var(--future);
  }
  .tok-typeName {
    color: var(--accent);
  }
  .tok-number {
    color: var(--warn);
  }
  .tok-string {
    color: var(--good);
  }
  .tok-comment {
    color: var(--muted);
    font-style: italic;
  }

  .problems {
    flex: none;
    max-height: 8.5em;
    overflow: auto;
    border: 1px solid color-mix(in srgb, var(--bad) 45%, transparent);
    border-radius: calc(0.6 * var(--radius));
    background: color-mix(in srgb, var(--bad) 7%, var(--surface));
    scrollbar-width: thin;
  }
  .problems :is(button, p) {
    display: block;
    width: 100%;
    padding: 0.35em 0.6em;
    border: 0;
    background: none;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .problems button:hover b {
    text-decoration: underline;
  }
  .problems :is(b, .icon) {
    margin-inline-end: 0.35em;
    color: var(--bad);
    font-weight: 600;
  }
  .problems .icon {
    vertical-align: -0.15em;
  }
`;
