import { lineage, matches } from '../dom';
import { namedAs, roles } from '../stakes/tree';

const LEVELS = 10;
const NUMBER_OR_NOTHING = /^([^\p{L}]*\d[^\p{L}]*)?$/u;

const isNamedRow = namedAs('row');
const isRow = (element: Element) => matches(element, `tr,${roles('row')}`) || isNamedRow(element);

function showsPicture(element: Element): boolean {
  const isDrawn = (part: string | null) => {
    const { backgroundImage, maskImage, content } = getComputedStyle(element, part);
    return `${backgroundImage}${maskImage}`.includes('url(') || /^"[^"]|^url/.test(content);
  };
  return (
    matches(element, 'svg,svg *,img,i,canvas') ||
    !!element.querySelector('svg,img,i,canvas') ||
    [null, '::before', '::after'].some(isDrawn)
  );
}

/** Whether an element that is no control is a row, or a value in one. A click there selects or edits. */
export function isCell(element: Element): boolean {
  if (isRow(element)) return true;
  if (!lineage(element).slice(0, LEVELS).some(isRow) || showsPicture(element)) return false;
  // A word under a pointing hand may be a command.
  return (
    NUMBER_OR_NOTHING.test(element.textContent?.trim() ?? '') ||
    getComputedStyle(element).cursor !== 'pointer'
  );
}
