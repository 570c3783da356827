// All that the view may import from the host's side.
export { ConstraintState, STATE_NAMES, orientationAt, type StateName } from "../constraints/system";
export { MISTAKES, ORDERS, type Mistake, type OrderName } from "../model/choices";
export type { PropertyKey, SceneEdit } from "../edits/scene-edit";
export {
  shapeName,
  type Body,
  type EngineInfo,
  type Ground,
  type Item,
  type Outline,
  type SolverSettings,
} from "../model/model";
export { secondsOf } from "../model/clock";
export {
  GROUND,
  covers,
  findAny,
  nameOfAny,
  partsOfContact,
  sideName,
  type AnyItem,
  type Sided,
} from "../model/contact-ids";
export { convertFrames } from "../model/retime";
export { Names } from "../model/names";
export type { Variant } from "../compile/scene";
export { CONTACT_STRIDE, TOUCHING } from "../solver/contacts/shown";
export {
  ORIGIN,
  Role,
  compareCursors,
  isInPass,
  startOfFrame,
  startOfPass,
  type Cursor,
} from "../solver/cursor";
export { namePass, passesBefore, type StageInfo } from "../solver/stage";
export { MISTAKE_NOTES } from "../solver/mistakes/notes";
export { classEnds } from "../solver/orders";
export { solvedBelow } from "../solver/outcome";
export { TARGET_RESIDUAL } from "../timeline/forecast";
export * from "./explain";
export * from "./modes";
export * from "./preview";
export type * from "./messages";
export * from "./snapshot";
export type * from "./topology";
export * from "./picture-size";
