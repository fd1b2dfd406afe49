const KEY_NAMES = new Map([
  ['ctrl', 'Control'],
  ['cmd', 'Meta'],
  ['esc', 'Escape'],
  ['return', 'Enter'],
  ['del', 'Delete'],
]);

/** "Ctrl+Return", as people write it, is "Control+Enter" to a browser. */
export const keyAsNamed = (key: string): string =>
  key.replace(/\w{2,}/g, (word) => KEY_NAMES.get(word.toLowerCase()) ?? word);

/** Equal for two ways to write one chord. */
export const chordKey = (key: string): string =>
  keyAsNamed(key)
    .toLowerCase()
    .split(/ ?\+ ?(?=.)/)
    .sort()
    .join('+');
