// What the benchmarks call, as one bundle.
export { readScene } from "../../../src/compile/read-scene";
export { Solver } from "../../../src/solver/solver";
export { startOfFrame } from "../../../src/solver/cursor";
export { Run } from "../../../src/timeline/run";
export { Search } from "../../../src/timeline/search";
export { drain } from "../../../src/base/slices";
export { Session } from "../../../src/session/session";
export { explain } from "../../../src/explain/explain";
export { nodePlatform } from "../../../src/platform/node";
export { projectionsOf } from "../../../src/solver/cost";
export { worstStrain } from "../../../src/solver/strain";
