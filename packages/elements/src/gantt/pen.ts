import type { Box } from './viewport.js';

/** The canvas's few strokes. Setting a colour or a font parses it, so each is set only when it changes. */
export class Pen {
  private colour = '';
  private size = 0;
  private weight = 0;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly family: string,
    private readonly em: number,
  ) {
    context.textBaseline = 'middle';
  }

  fill(colour: string, opacity: number, x: number, y: number, width: number, height: number): void {
    this.dip(colour, opacity).fillRect(x, y, width, height);
  }

  shape(colour: string, path: string): void {
    this.dip(colour, 1).fill(new Path2D(path));
  }

  outline(strokeStyle: string, globalAlpha: number, lineWidth: number, [x, y, width, height]: Box): void {
    Object.assign(this.context, { strokeStyle, globalAlpha, lineWidth });
    this.context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }

  /** `size` is in em. */
  setFont(size: number, weight: number): void {
    if (size === this.size && weight === this.weight) return;
    [this.size, this.weight] = [size, weight];
    this.context.font = `${weight} ${size * this.em}px ${this.family}`;
  }

  widthOf(text: string): number {
    return this.context.measureText(text).width;
  }

  write(text: string, x: number, y: number, colour: string): void {
    this.dip(colour, 1).fillText(text, x, y);
  }

  /** Cut short to fit, or empty if too little of it would. */
  fitted(text: string, width: number): string {
    const whole = this.widthOf(text);
    if (whole <= width) return text;
    const letters = Math.floor((text.length * width) / whole) - 2;
    return letters < 3 ? '' : `${text.slice(0, letters)}…`;
  }

  private dip(colour: string, opacity: number): CanvasRenderingContext2D {
    if (colour !== this.colour) this.context.fillStyle = this.colour = colour;
    this.context.globalAlpha = opacity;
    return this.context;
  }
}
