// The names of the web platform that a script can use and still change nothing.
const words = (list: string) => new Set(list.split(/\s+/));

export const READING_FUNCTIONS = words(`Array BigInt Boolean Date Error Number Object RegExp String
  Symbol atob btoa cancelAnimationFrame clearInterval clearTimeout decodeURI decodeURIComponent
  encodeURI encodeURIComponent getComputedStyle getSelection isFinite isNaN matchMedia parseFloat
  parseInt queueMicrotask requestAnimationFrame setInterval setTimeout structuredClone`);

export const READING_CLASSES =
  words(`Array DOMParser DOMRect Date Error FormData IntersectionObserver Map
  MutationObserver Object PerformanceObserver Promise Range RegExp ResizeObserver Set TextDecoder
  TextEncoder TypeError URL URLSearchParams WeakMap WeakSet XMLSerializer`);

/** Objects whose every method only computes or logs. */
export const READING_OBJECTS = words('CSS JSON Math Number Promise String console');

export const READING_METHODS = words(`abort assignedElements assignedNodes at catch charAt
  charCodeAt checkVisibility cloneNode closest codePointAt compareDocumentPosition concat contains
  createNodeIterator createRange createTreeWalker disconnect elementFromPoint elementsFromPoint
  endsWith entries every exec filter finally find findIndex findLast findLastIndex flat flatMap
  forEach from fromEntries getAnimations getAttribute getAttributeNames getBBox
  getBoundingClientRect getClientRects getElementById getElementsByClassName getElementsByName
  getElementsByTagName getEntries getEntriesByName getEntriesByType getItem getOwnPropertyNames
  getPropertyValue getRangeAt getRootNode getTime hasAttribute hasChildNodes hasFocus hasOwn
  hasOwnProperty includes indexOf isArray isEqualNode isSameNode item iterateNext join key keys
  lastIndexOf localeCompare map match matchAll matches namedItem nextNode normalize now observe
  padEnd padStart querySelector querySelectorAll reduce reduceRight repeat replace replaceAll
  serializeToString slice snapshotItem some split startsWith substr substring test then toDataURL
  toFixed toISOString toJSON toLocaleDateString toLocaleString toLowerCase toReversed toSorted
  toLocaleTimeString getDate getDay getFullYear getHours getMinutes getMonth getSeconds
  getTimezoneOffset toString toUpperCase trim trimEnd trimStart unobserve values`);

/** On a string or an array these only read. On a page's own object they are as likely commands. */
export const AMBIGUOUS_METHODS = words(
  'abort disconnect exec join normalize repeat replace replaceAll',
);
export const PLATFORM_OBJECTS = words('Array RegExp document location navigator performance');
export const TEXT_PROPERTIES = words(
  'className href id innerHTML innerText name outerHTML src textContent title value',
);

/** They change their object, or are a page's own word for anything, unless the script made it. */
export const OWN_METHODS = words(`add append delete get getAll has pop push reject resolve reverse
  set shift sort splice unshift`);

/** What they return is new, and so the script's own. */
export const COPYING_METHODS = words(`concat entries filter flat flatMap from keys map slice split
  values withResolvers`);

/** Which argument each of these calls. */
export const CALLBACKS = new Map<string, number[]>([
  ...[
    ...words(`IntersectionObserver MutationObserver PerformanceObserver Promise ResizeObserver catch
      every filter finally find findIndex findLast findLastIndex flatMap forEach map queueMicrotask
      reduce reduceRight requestAnimationFrame setInterval setTimeout some sort toSorted try`),
  ].map((name): [string, number[]] => [name, [0]]),
  ...[...words('from parse replace replaceAll stringify')].map((name): [string, number[]] => [
    name,
    [1],
  ]),
  ['createNodeIterator', [2]],
  ['createTreeWalker', [2]],
  ['then', [0, 1]],
]);

export const SCROLLING = words(`scroll scrollBy scrollIntoView scrollIntoViewIfNeeded scrollLeft
  scrollTo scrollTop`);

export const FOCUSING = words('blur focus select setSelectionRange');

/** The content script catches these, or finds their result in the next action. */
export const CONTROL_METHODS = words('click requestSubmit submit');
export const CONTROL_PROPERTIES = words(
  'checked innerText selected selectedIndex textContent value',
);
export const CONTROL_EVENTS = words('change click input');
export const EVENT_CLASSES = words('Event InputEvent MouseEvent PointerEvent');
