import { PICTURE_SIZES, type PictureSize } from "../../src/protocol";

export interface Size extends PictureSize {
  /** How many of its pixels one logical pixel takes, where that does not follow from its size. */
  readonly scale?: number;
}

export const PRESETS = {
  Slide: { width: 1920, height: 1080 },
  "Half slide": { width: 960, height: 1080 },
  // 3.5 inches wide at 300 dots to the inch, where the smallest text is 7 points.
  "Paper column": { width: 1050, height: 900, scale: 2.65 },
} satisfies Record<string, Size>;

/** A picture is laid out for no more than this, and grows from there. So on a slide, 11 px is 22. */
const LARGEST = { width: 960, height: 540 };

export function scaleFor({ width, height, scale }: Size): number {
  const { least } = PICTURE_SIZES;
  const wanted = scale ?? Math.max(1, width / LARGEST.width, height / LARGEST.height);
  return Math.min(wanted, width / least.width, height / least.height);
}
