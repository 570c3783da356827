/** Of an exported picture, in pixels. */
export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

export const PICTURE_SIZES = { least: { width: 360, height: 240 }, most: 5000 };

const { least, most } = PICTURE_SIZES;

export const SIZE_RULE = `from ${least.width}x${least.height} to ${most}x${most}`;

export function isPictureSize({ width, height }: PictureSize): boolean {
  const allows = (side: number, shortest: number): boolean =>
    Number.isInteger(side) && side >= shortest && side <= most;
  return allows(width, least.width) && allows(height, least.height);
}
