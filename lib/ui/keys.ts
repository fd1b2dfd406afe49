/** Ctrl+Enter, or ⌘+Enter. Not while a key repeats, or an input method still holds the text. */
export const confirms = ({ key, ctrlKey, metaKey, repeat, isComposing }: KeyboardEvent): boolean =>
  key === 'Enter' && (ctrlKey || metaKey) && !repeat && !isComposing;
