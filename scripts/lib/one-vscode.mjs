const SHIM = "one-vscode";

/**
 * esbuild copies an external module's namespace for each file that imports it, and VS Code's has hundreds of
 * members. With this, all files share one copy.
 */
export const oneVscode = {
  name: SHIM,
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === SHIM ? { path, external: true } : { path, namespace: SHIM },
    );
    build.onLoad({ filter: /^vscode$/, namespace: SHIM }, () => ({ contents: 'export * from "vscode";' }));
  },
};
