import { attribute, is, matches, tagOf } from '../dom';
import { walk } from '../stakes/tree';

const ICON_CLASS =
  /^(?:fa|bi|mdi|ti|ri|pi|ph|bx|la|octicon|glyphicon|dashicons|lucide|feather|anticon|codicon|ion|el-icon|[\w-]*(?:icon|image)s?)[-_]+(.+)$|^(.+?)[-_]?icon$/i;
/** Classes that set an icon's size or weight. */
const STYLE =
  /^(solid|regular|light|thin|brands|fw|xs|sm|md|lg|xl|small|medium|large|only|left|right|button|btn|svg|root|wrapper|container|mui.*|material.*|font.*|size.*|\d.*)$/i;
const EMOJI = /\p{Extended_Pictographic}|[✕✖×➤⋮⋯☰]/u;
const LIGATURES = '[class*=material-icons],[class*=material-symbols],mat-icon';

const fileNameOf = (url: string | null) =>
  /([\w-]+)(?:\.\w+)?(?:\?.*)?$/.exec(url?.startsWith('data:') ? '' : (url ?? ''))?.[1];

function nameInMarkup(element: Element, isOwn: boolean): string | undefined {
  if (tagOf(element) === 'title' || matches(element, LIGATURES)) return element.textContent?.trim();
  if (tagOf(element) === 'use')
    return fileNameOf(attribute(element, 'href') ?? attribute(element, 'xlink:href'));
  if (is(element, 'img'))
    return element.alt || element.title || fileNameOf(attribute(element, 'src'));
  const stated = ['data-icon', 'data-lucide', 'icon', ...(isOwn ? [] : ['title'])]
    .map((name) => attribute(element, name))
    .find(Boolean);
  const classes =
    `${attribute(element, 'class') ?? ''} ${attribute(element, 'data-testid') ?? ''}`.split(/\s+/);
  const named = classes
    .map((name) => ICON_CLASS.exec(name)?.slice(1).find(Boolean))
    .find((name) => name && !STYLE.test(name));
  // `<i class="trash icon">` and `<button class="delete">`
  const plain = classes.find((name) =>
    /(^|[-_])(trash|delete|destroy|remove|send)($|[-_])/i.test(name),
  );
  return stated ?? named ?? plain;
}

/** What a control's icon is called, by its title, class name or emoji. */
export function iconOf(control: Element): string | undefined {
  if (matches(control, 'html,body,form,select,textarea') || control.childElementCount > 4)
    return undefined;
  const names: string[] = [];
  walk(control, { left: 12 }, (element) => {
    const name = nameInMarkup(element, element === control);
    if (name) names.push(name);
    return true;
  });
  const text = control.textContent?.trim() ?? '';
  const name = names
    .at(-1)
    ?.replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .replace(/^icons? /i, '')
    .toLowerCase();
  return (text.length < 40 && EMOJI.exec(text)?.[0]) || name;
}
