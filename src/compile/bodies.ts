import { toVec3 } from "../constraints/keys";
import { isKeys, type Path } from "../formats/document";
import { formatVector } from "../math/format";
import { crossesItself, plateOf } from "../math/polygon";
import { magnitude } from "../math/vec3";
import type { CompileContext } from "./context";
import { body, bodyShape } from "./definitions/entries";
import type { BodyKeys } from "./node-columns";
import { peekKey } from "./overrides";
import { removeFix, writeFix, type Reporter } from "./reporter";

/** A centroid under this share of a polygon's size from its origin is rounding in the written corners. */
const CENTRED = 1e-2;

/** The sound keys of a written body. */
export function checkBody({ checker, report }: CompileContext, written: unknown, path: Path): BodyKeys {
  const errors = report.errorCount;
  const shapePath = [...path, "shape"];
  const writtenShape = peekKey(written, "shape");
  const isOld = ["box", "sphere"].some((key) => peekKey(writtenShape, key) !== undefined);
  // Version 1 refused a shape with neither, so its mistakes can be errors.
  if (isKeys(writtenShape) && !isOld) checker.keys(bodyShape, writtenShape, [...shapePath]);
  const turn = peekKey(written, "orientation");
  if (typeof turn === "number") {
    const at = [...path, "orientation"];
    const message = `an orientation is a quaternion, [x, y, z, w]; in a flat scene write an "angle" in degrees`;
    report.error(at, message, { title: 'Write "angle"', changes: [{ path: at, renameTo: "angle" }] });
    return { id: peekKey(written, "id") as string | undefined };
  }

  const keys = checker.keys(body, written, [...path]) ?? {};
  const { orientation, shape = {} } = keys;
  if (orientation?.every((part) => part * part === 0)) {
    const at = [...path, "orientation"];
    const message = "a quaternion of zeros is no rotation; write [0, 0, 0, 1] for none";
    report.error(at, message, writeFix(at, [0, 0, 0, 1]));
  }
  for (const key of (["circle", "polygon", "capsule"] as const).filter((name) => isOld && name in shape)) {
    const at = [...shapePath, key];
    report.warning(at, `"${key}" is ignored, as a body has one shape`, removeFix(at));
    delete shape[key];
  }
  if (report.errorCount > errors) return keys;
  if (Object.keys(shape).length !== 1) {
    const flat = '{ "box": [2, 2] }, { "circle": 1 } or { "polygon": [[x, y], ...] }';
    report.error(
      shapePath,
      `a shape is either { "box": [2, 2, 2] }, { "sphere": 1 } or { "capsule": [0.5, 2] }, or in a flat scene ${flat}`,
    );
  } else if (shape.polygon) checkPolygon(report, keys, shape.polygon, [...shapePath, "polygon"]);
  return keys;
}

/** In a flat scene, where `angle` counts. */
export function checkAngle(report: Reporter, { angle, orientation }: BodyKeys, path: Path): void {
  if (angle === undefined || !orientation?.[2]) return;
  const at = [...path, "angle"];
  const message = '"angle" is ignored, as "orientation" sets the same thing; write only one of them';
  report.warning(at, message, removeFix([...path, "orientation"]), removeFix(at));
}

function checkPolygon(report: Reporter, keys: BodyKeys, written: number[][], path: Path): void {
  const corners = written.map(toVec3);
  const { area, centroid, inertia } = plateOf(corners);
  if (crossesItself(corners)) {
    report.error(path, "this polygon's edges cross; list its corners in order round it");
  } else if (!(area > 0 && inertia > 0)) {
    report.error(path, "this polygon has no area, as its corners lie on one line");
  } else if (keys.motion === "dynamic" && keys.mass !== 0 && keys.inertia === undefined) {
    if (magnitude(centroid) < CENTRED * Math.sqrt(inertia)) return;
    const centred = written.map((corner) =>
      [0, 1].map((i) => Number((corner[i] - centroid[i]).toPrecision(6))),
    );
    report.warning(
      path,
      `the corners are measured from the centre of mass, but this polygon's middle is at ${formatVector(centroid, 2)}, so it is weighted to one side; if that is meant, write its "inertia"`,
      { title: "Measure the corners from the middle", changes: [{ path, set: centred }] },
    );
  }
}
