import "./standalone.css";

/** Outside an editor nothing sets the theme, so the page follows the system's light or dark. */
export function themeStandalonePage(): void {
  const { classList, dataset } = document.body;
  if (dataset.vscodeThemeKind !== undefined) return;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = (): void => {
    classList.toggle("vscode-dark", dark.matches);
    classList.toggle("vscode-light", !dark.matches);
  };
  classList.add("standalone");
  follow();
  dark.addEventListener("change", follow);
}
