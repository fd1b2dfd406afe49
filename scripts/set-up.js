// Takes a fresh checkout to a build: node scripts/set-up.js [browser] [desktop]
// `browser` also gets a browser, and `desktop` the tools with which tests play a person.

// An older Node lacks what the other scripts use, so this is checked before they load.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Countersign needs Node 20.19 or later. This is ${process.versions.node}.`);
  process.exit(1);
}

const { installDependencies, run } = await import('./dependencies.js');
const wanted = process.argv.slice(2);

installDependencies();
if (wanted.length > 0) {
  const { createJiti } = await import('jiti');
  const tools = await createJiti(import.meta.url).import('./tools.ts');
  await tools.getTools(wanted);
}
console.error('Set-up: building');
run(process.execPath, ['scripts/build.js']);
