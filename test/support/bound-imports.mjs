const NAMED_IMPORT = /^import \{(.*)\} from ("\.[^"]*");$/gm;

/**
 * Vitest reads an imported name through a getter at every use, which slows the solver's loops several times.
 * The source has no circular imports and no export that changes, so each name can be read once.
 */
export const boundImports = {
  name: "bound-imports",
  enforce: "post",
  transform(code, path) {
    if (!/\/src\/.*\.ts$/.test(path)) return;
    const bind = (_, names, from, at) =>
      `import * as module${at} from ${from}; const {${names.replaceAll(" as ", ": ")}} = module${at};`;
    // No line moves, so the source map holds.
    return { code: code.replace(NAMED_IMPORT, bind), map: null };
  },
};
