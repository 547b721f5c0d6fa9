import { LABEL } from './styles.js';

/** Measures labels' text letter by letter, since measuring their elements would lay the page out in each frame. */
export class Ruler {
  private readonly widths = new Map<string, number>();
  private readonly context = document.createElement('canvas').getContext('2d')!;

  /** It takes the font of `layer`, which must be on the page. */
  constructor(layer: Element) {
    const family = getComputedStyle(layer).getPropertyValue('--twin-font') || LABEL.family;
    this.context.font = `${LABEL.bold} ${LABEL.size}px ${family}`;
  }

  /** In CSS pixels, if it were all bold. */
  widthOf(text: string): number {
    const { widths, context } = this;
    let width = 0;
    for (const letter of text) {
      if (!widths.has(letter)) widths.set(letter, context.measureText(letter).width);
      width += widths.get(letter)!;
    }
    return width;
  }
}
