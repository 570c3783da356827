/**
 * For the click of a control that changes or goes away: the rest of a double click would land on whatever has
 * taken its place, and is swallowed.
 */
export function ignoreRestOfClick(): void {
  const listening = new AbortController();
  const swallow = (event: MouseEvent): void => {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["mousedown", "click", "dblclick"] as const)
    addEventListener(type, swallow, { capture: true, signal: listening.signal });
}
