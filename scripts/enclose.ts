import path from 'node:path';
import { build } from 'esbuild';

/**
 * A Vite plugin that bundles a module, with all that it imports, into the body of the one function
 * that it exports. That code then costs nothing until the call, and unlike `import()` needs no wait.
 */
export const enclose = (file: string, name: string) => ({
  name: 'enclose',
  enforce: 'pre' as const,
  async load(id: string) {
    if (path.resolve(id) !== path.resolve(file)) return undefined;
    const { outputFiles } = await build({
      entryPoints: [file],
      bundle: true,
      format: 'iife',
      globalName: 'enclosed',
      write: false,
    });
    return `export function ${name}() {\n${outputFiles[0]?.text}\nreturn enclosed.${name}();\n}`;
  },
});
