// Writes dist/countersign-<version>-chrome.zip, for the Chrome Web Store.
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import * as wxt from 'wxt';
import { root } from './dependencies.js';

process.chdir(root);

// A build of its own, because dist/chrome-mv3 must keep the key that the store refuses.
const outDir = '.cache/store';
const [zip] = await wxt.zip({
  outDir,
  hooks: {
    'build:manifestGenerated': (_wxt, manifest) => {
      delete manifest.key;
    },
  },
});
const destination = path.join('dist', path.basename(zip));
await mkdir('dist', { recursive: true });
await rename(zip, destination);
await rm(outDir, { recursive: true });
console.log(destination);
