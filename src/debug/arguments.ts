import { RequestError } from "./target";

type Sort = "a string" | "a number" | "an object" | "a list";

/** What each request cannot do without. Inside a list of breakpoints, `each` names what every one needs. */
const REQUIRED = new Map<
  string,
  { readonly keys: Record<string, Sort>; readonly each?: Record<string, Sort> }
>([
  ["setBreakpoints", { keys: { source: "an object" }, each: { line: "a number" } }],
  ["setFunctionBreakpoints", { keys: { breakpoints: "a list" }, each: { name: "a string" } }],
  ["setDataBreakpoints", { keys: { breakpoints: "a list" }, each: { dataId: "a string" } }],
  ["setExceptionBreakpoints", { keys: { filters: "a list" } }],
  ["breakpointLocations", { keys: { source: "an object", line: "a number" } }],
  ["dataBreakpointInfo", { keys: { name: "a string" } }],
  ["restartFrame", { keys: { frameId: "a number" } }],
  ["variables", { keys: { variablesReference: "a number" } }],
  ["evaluate", { keys: { expression: "a string" } }],
  ["completions", { keys: { text: "a string", column: "a number" } }],
]);

function sortOf(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  return value !== null && typeof value === "object" ? "an object" : `a ${typeof value}`;
}

export function checkArguments(command: string, args: Record<string, unknown> | undefined): void {
  const { keys = {}, each = {} } = REQUIRED.get(command) ?? {};
  const check = (
    object: Record<string, unknown> | undefined,
    wanted: Record<string, Sort>,
    where: string,
  ): void => {
    for (const [key, sort] of Object.entries(wanted)) {
      if (sortOf(object?.[key]) !== sort)
        throw new RequestError(`${command} needs "${key}"${where}, as ${sort}.`);
    }
  };
  check(args, keys, "");
  if (Array.isArray(args?.breakpoints))
    for (const one of args.breakpoints) check(one, each, " in each breakpoint");
}
