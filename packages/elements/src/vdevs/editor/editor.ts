import type { Diagnostic } from '@shoptwin/core';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { highlighting } from './highlight.js';

/** Left to itself, Chromium keeps the colour of what is typed over in a style attribute, which a strict policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

/** CodeMirror, for VDEVS. In a shadow root it adopts its styles, which a strict policy allows. Tab leaves it. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private marked: readonly Diagnostic[] | undefined;

  constructor(root: ShadowRoot, onEdit: (text: string) => void) {
    this.extensions = [
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      bracketMatching(),
      highlighting,
      EditorView.lineWrapping,
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      keymap.of([...defaultKeymap, ...historyKeymap, { key: 'F8', run: nextDiagnostic }]),
      EditorView.contentAttributes.of({ 'aria-label': 'VDEVS source', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ];
    this.view = new EditorView({ root });
  }

  get dom(): HTMLElement {
    return this.view.dom;
  }

  /** Starts on another text, with nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.marked = undefined;
  }

  /** Underlines those of the problems that are in this `file`. The marks then move with the text. */
  mark(problems: readonly Diagnostic[], file: string): void {
    if (problems === this.marked) return;
    this.marked = problems;
    const marks = problems
      .filter((problem) => problem.file === file)
      .map((problem) => ({ ...this.rangeOf(problem), severity: 'error' as const, message: problem.message }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(problem: Diagnostic): void {
    this.reveal(this.rangeOf(problem).from);
    this.view.focus();
  }

  /** Puts the cursor there, and scrolls the editor but not the page. */
  reveal(offset: number): void {
    const { view } = this;
    view.dispatch({ selection: { anchor: offset } });
    view.scrollDOM.scrollTop = view.lineBlockAt(offset).top - view.scrollDOM.clientHeight / 4;
  }

  destroy(): void {
    this.view.destroy();
  }

  /** The text may have become shorter since the problem was found. */
  private rangeOf({ line, column, length }: Diagnostic): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
    const from = Math.min(start + column - 1, end);
    return { from, to: Math.min(from + length, end) };
  }
}
