import type { Builder } from "./builder";
import { chain } from "./chain";
import { cloth } from "./cloth";
import { floor } from "./floor";
import { lattice } from "./lattice";
import { mesh } from "./mesh";
import { softCube } from "./soft-cube";

export const BUILDERS: readonly Builder[] = [chain, cloth, softCube, floor, mesh, lattice];
