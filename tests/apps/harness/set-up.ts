// Installs the apps and the packages of tests/fixtures/apps when they are missing, and builds its pages.
import path from 'node:path';
import { build } from 'esbuild';
import { installActual } from '../../support/actual';
import { findGitea } from '../../support/gitea';
import { installPackages } from '../../support/install';
import { installMediaWiki } from '../../support/mediawiki';
import { installWordPress } from '../../support/wordpress';

export const FIXTURES = path.resolve(import.meta.dirname, '../../fixtures/apps');
export const BUILT_PAGES = path.join(FIXTURES, 'dist');

export async function setup(): Promise<void> {
  installPackages(FIXTURES, 'the packages of the app pages');
  await Promise.all([findGitea(), installActual(), installWordPress()]);
  await installMediaWiki();
  await build({
    absWorkingDir: FIXTURES,
    entryPoints: ['pages/*'],
    outdir: BUILT_PAGES,
    bundle: true,
    // This also chooses React's production build.
    minify: true,
    jsx: 'automatic',
    // The project's own settings would compile the JSX for Preact.
    tsconfigRaw: {},
  });
}
