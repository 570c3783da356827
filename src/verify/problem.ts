import { ModuleError } from "../base/user-module";

/** Why a module or a trace cannot be checked. It is plain data, so that it can leave a worker. */
export interface Problem {
  readonly message: string;
  /** What it is about. A module's file is named by its path from the folder of the first one. */
  readonly source: "scene" | "trace" | { readonly file: string };
  /** From 1. */
  readonly line?: number;
  readonly column?: number;
}

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export type Attempt<Result> = Result | { readonly problem: Problem };

export function attempt<Result>(work: () => Result): Attempt<Result> {
  try {
    return work();
  } catch (error) {
    return failure(error);
  }
}

/** Throws on what is no fault of the user's. */
export function failure(error: unknown): { readonly problem: Problem } {
  if (error instanceof ProblemError) return { problem: error.problem };
  if (!(error instanceof ModuleError)) throw error;
  return { problem: { message: error.message, source: { file: error.file }, line: error.line } };
}
