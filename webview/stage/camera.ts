import { scaled, add, addScaled, dot, subtract, type Vec3 } from "../../src/math/vec3";
import { centreOf, clamp, type Point, type Rect } from "./geometry/plane";

/** Radians. The camera swings to the right by `yaw`, and rises by `pitch`. */
export interface Angles {
  readonly yaw: number;
  readonly pitch: number;
}

/** Orthographic, so that a length reads the same at every depth and one scale bar serves. */
export interface Camera extends Angles {
  readonly centre: Vec3;
  /** Pixels to the unit. */
  readonly scale: number;
}

export const VIEWPOINTS = {
  orbit: { yaw: 0.45, pitch: 0.32 },
  front: { yaw: 0, pitch: 0 },
  side: { yaw: Math.PI / 2, pitch: 0 },
  top: { yaw: 0, pitch: Math.PI / 2 },
} as const satisfies Record<string, Angles>;
export type Viewpoint = keyof typeof VIEWPOINTS;

export function openingAngles({ dimension }: { readonly dimension: 2 | 3 }): Angles {
  return dimension === 3 ? VIEWPOINTS.orbit : VIEWPOINTS.front;
}

/** The world directions that point right on the screen, up it, and out of it. */
export type Basis = readonly [right: Vec3, up: Vec3, toward: Vec3];

/** With y down the world is turned over about x, so it stays right-handed. */
export function basisOf({ yaw, pitch }: Angles, yDown: boolean): Basis {
  // Exact zeros at the right angles: a drag in the side view must not stir x.
  const tidy = (value: number): number => (Math.abs(value) < 1e-12 ? 0 : value);
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [
    Math.sin(yaw),
    Math.cos(yaw),
    Math.sin(pitch),
    Math.cos(pitch),
  ].map(tidy);
  const flip = yDown ? -1 : 1;
  return [
    [cosYaw, 0, -sinYaw * flip],
    [-sinYaw * sinPitch, cosPitch * flip, -cosYaw * sinPitch * flip],
    [sinYaw * cosPitch, sinPitch * flip, cosYaw * cosPitch * flip],
  ];
}

/** Beyond this, renderers lose their precision. */
const FAR = 1e6;

/** A camera looking into one rectangle of the screen. */
export class Viewport {
  readonly basis: Basis;
  readonly scale: number;
  private readonly middle: Point;

  constructor(
    readonly camera: Camera,
    readonly rect: Rect,
    yDown: boolean,
  ) {
    this.basis = basisOf(camera, yDown);
    this.scale = camera.scale;
    this.middle = centreOf(rect);
  }

  point(world: Vec3): Point {
    const [x, y] = this.vector(subtract(world, this.camera.centre));
    return [clamp(this.middle[0] + x, -FAR, FAR), clamp(this.middle[1] + y, -FAR, FAR)];
  }

  vector(world: Vec3): Point {
    return [dot(world, this.basis[0]) * this.scale, -dot(world, this.basis[1]) * this.scale];
  }

  depth(world: Vec3): number {
    return dot(subtract(world, this.camera.centre), this.basis[2]);
  }

  /** The world point under a pixel, in the plane through `through` that faces the camera. */
  unproject(pixel: Point, through: Vec3 = this.camera.centre): Vec3 {
    const [x, y] = this.point(through);
    return add(through, this.worldVector([pixel[0] - x, pixel[1] - y]));
  }

  worldVector([x, y]: Point): Vec3 {
    return addScaled(scaled(this.basis[0], x / this.scale), this.basis[1], -y / this.scale);
  }

  /** x, y and depth for each of the first `count` points of a pose. */
  projectAll(pose: Float64Array, count: number): Float32Array {
    const screen = new Float32Array(3 * count);
    const [[rx, ry, rz], [ux, uy, uz], [tx, ty, tz]] = this.basis;
    const [cx, cy, cz] = this.camera.centre;
    const [middleX, middleY] = this.middle;
    const { scale } = this;
    for (let i = 0; i < screen.length; i += 3) {
      const x = pose[i] - cx;
      const y = pose[i + 1] - cy;
      const z = pose[i + 2] - cz;
      screen[i] = clamp(middleX + scale * (x * rx + y * ry + z * rz), -FAR, FAR);
      screen[i + 1] = clamp(middleY - scale * (x * ux + y * uy + z * uz), -FAR, FAR);
      screen[i + 2] = x * tx + y * ty + z * tz;
    }
    return screen;
  }

  /** The camera after the picture has been dragged by some pixels. */
  panned(by: Point): Camera {
    return { ...this.camera, centre: subtract(this.camera.centre, this.worldVector(by)) };
  }

  /** The camera after a zoom that keeps what is under `pixel` in place. */
  zoomed(factor: number, pixel: Point = this.middle): Camera {
    const fixed = this.unproject(pixel);
    const centre = addScaled(fixed, subtract(this.camera.centre, fixed), 1 / factor);
    return { ...this.camera, centre, scale: this.scale * factor };
  }
}

const RADIANS_PER_PIXEL = 0.008;

/** The angles after the scene has been dragged round by some pixels. */
export function orbited({ yaw, pitch }: Angles, [x, y]: Point): Angles {
  return {
    yaw: (yaw - x * RADIANS_PER_PIXEL) % (2 * Math.PI),
    pitch: clamp(pitch + y * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2),
  };
}

export function interpolateCameras(from: Camera, to: Camera, fraction: number): Camera {
  const turn = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  return {
    yaw: to.yaw - turn * (1 - fraction),
    pitch: from.pitch + (to.pitch - from.pitch) * fraction,
    centre: addScaled(from.centre, subtract(to.centre, from.centre), fraction),
    // The width in view blends like the centre, so a point that is in both views stays in view between them.
    scale: 1 / ((1 - fraction) / from.scale + fraction / to.scale),
  };
}
