// The only two things that the gate ever puts in a page. Neither takes pointer events, because an
// overlay that does makes Playwright retry for ever.

const ORANGE = '#ea580c';
const OUTLINE_MS = 4000;

let notice: HTMLElement | undefined;

function overlay(parent: Element, style: string): HTMLElement {
  const box = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
  const rules = `all:initial;position:fixed;z-index:2147483647;pointer-events:none;${style};`;
  box.style.cssText = rules.replaceAll(';', '!important;');
  box.popover = 'manual';
  parent.append(box);
  box.showPopover();
  return box;
}

/** Tells an agent that cannot be paused what became of its action. Empty text removes the notice. */
export function showNotice(text: string): void {
  notice?.remove();
  notice = undefined;
  if (!text) return;
  // What is outside a modal dialog is inert, and so absent from the agent's snapshots.
  const modal = [...document.querySelectorAll(':modal')].at(-1);
  const { body, documentElement } = document;
  notice = overlay(
    modal ?? (body && !body.isContentEditable ? body : documentElement),
    `left:16px;bottom:16px;max-width:min(560px,80vw);padding:12px 16px;border:2px solid ${ORANGE};border-radius:10px;background:#fff7ed;color:#431407;font:500 14px/1.45 system-ui,sans-serif;white-space:pre-wrap;overflow-wrap:anywhere`,
  );
  notice.role = 'alert';
  notice.textContent = text;
}

export const isNotice = (element: Element): boolean => element === notice;

export function textWithoutNotice(element: Element): string {
  const text = (element as HTMLElement).innerText ?? element.textContent ?? '';
  return notice && element.contains(notice) ? text.replace(notice.innerText, '').trim() : text;
}

export function outline(element: Element): void {
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const box = overlay(
    document.documentElement,
    `left:${x}px;top:${y}px;width:${width}px;height:${height}px;outline:3px solid ${ORANGE};outline-offset:3px;border-radius:4px;box-shadow:0 0 0 100vmax #0003`,
  );
  setTimeout(() => box.remove(), OUTLINE_MS);
}
