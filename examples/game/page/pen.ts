/** The two shapes that everything is drawn with. */

export type Pen = CanvasRenderingContext2D;

export function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function oval(pen: Pen, colour: string, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
}
