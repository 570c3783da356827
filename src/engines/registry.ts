import { custom } from "./custom";
import type { Engine } from "./engine";
import { matter } from "./matter";
import { planck } from "./planck";
import { rapier } from "./rapier";

/** The first that takes a world runs it. A game that steps itself does so whatever its world is. */
export const ENGINES: readonly Engine[] = [custom, matter, planck, rapier];
