export { TautlineError, type ErrorCode } from "../library/error";
export { loadScene } from "../library/load-scene";
export type * from "../library/types";
