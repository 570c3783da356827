import { fontMeasure, pngBytes } from "../stage/draw/canvas";
import { svgText } from "../stage/draw/svg";
import { estimateWidth } from "../stage/labels/text";
import type { Palette } from "../stage/palette";
import { captionOf, pictureOf, type Figure } from "./figure";
import type { Size } from "./sizes";

/** An SVG file may meet any font, so its text gets room for a wide one. */
export function svgOf(figure: Figure, size: Size, palette: Palette): string {
  const { picture, scale } = pictureOf(figure, size, palette, estimateWidth);
  return svgText(picture, `${figure.name}: ${captionOf(figure)}`, scale);
}

export function pngOf(figure: Figure, size: Size, palette: Palette): Promise<Uint8Array> {
  const { picture, scale } = pictureOf(figure, size, palette, fontMeasure(palette.font));
  return pngBytes(picture, scale);
}
