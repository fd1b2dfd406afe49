import { type Arguments, said, type ToolResult, textOf } from '../result';
import { type Act, acts, fieldByField, type KnownServer, opens, reads, type Tool } from './server';

const ELEMENT = 'element target';
const TAB_RETURNS_MS = 10_000;

const LOADED = `() => new Promise((done) => {
  if (document.readyState === 'complete') return done();
  addEventListener('load', () => done());
  setTimeout(done, 5000);
})`;

const sectionsOf = (results: ToolResult[]): string[] =>
  results.flatMap((result) => textOf(result).split(/^(?=### )/m)).map((text) => text.trim());

const isAboutTheCall = (section: string) => /^### (Result|Ran Playwright code)\n/.test(section);
const isEvents = (section: string) => section.startsWith('### Events');

const type: Tool = {
  takes: `${ELEMENT} text submit slowly`,
  // Enter is pressed only once the text is in, so a blocked text never sends an empty form.
  plan: ({ submit, ...typing }) => ({
    type: 'act',
    parts:
      submit === true
        ? [
            { call: { name: 'browser_type', arguments: typing } },
            { call: { name: 'browser_press_key', arguments: { key: 'Enter' } }, label: 'Enter' },
          ]
        : undefined,
  }),
};

const openTab = opens('action index url isolatedContext');

const tabsIn = (result: ToolResult) => [...textOf(result).matchAll(/^- (\d+):( \(current\))?/gm)];

/**
 * The server only returns once the tab has gone, so a tab that stays comes back to it as a new one.
 * It lists that tab only after setting it up, and has no way to wait for it but to be asked again.
 */
const closeTab = ({ index }: Arguments): Act => ({
  type: 'act',
  async remember(send) {
    const tabs = (args: Arguments) => send({ name: 'browser_tabs', arguments: args });
    const before = tabsIn(await tabs({ action: 'list' }));
    const current = Number(before.find(([, , isCurrent]) => isCurrent)?.[1]);
    const last = Math.max(...before.map(([, number]) => Number(number)));
    return async () => {
      const wasCurrent = (index ?? current) === current;
      const deadline = AbortSignal.timeout(TAB_RETURNS_MS);
      while (!deadline.aborted) {
        const now = await tabs(wasCurrent ? { action: 'select', index: last } : { action: 'list' });
        if (tabsIn(now).length >= before.length)
          return said(`The tab is now the last, and needs a new snapshot.\n${textOf(now)}`);
      }
      return said('The tab is open, but not listed yet. List the tabs before you go on.');
    };
  },
});

export const playwright: KnownServer = {
  name: 'Playwright',
  tools: {
    browser_snapshot: reads('target depth boxes'),
    browser_take_screenshot: reads(`${ELEMENT} type fullPage scale`, 'filename'),
    browser_find: reads('text regex maxResults'),
    browser_console_messages: reads('level all'),
    browser_network_requests: reads('static filter all'),
    browser_network_request: reads('index part'),
    browser_wait_for: reads('time text textGone'),
    browser_hover: reads(ELEMENT),
    browser_resize: reads('width height'),
    browser_emulate_media: reads('colorScheme reducedMotion forcedColors contrast media'),
    browser_mouse_move_xy: reads('x y'),
    browser_mouse_wheel: reads('deltaX deltaY'),
    browser_pdf_save: reads(),
    browser_generate_locator: reads(ELEMENT),
    browser_verify_element_visible: reads('role accessibleName'),
    browser_verify_text_visible: reads('text'),
    browser_verify_list_visible: reads(`${ELEMENT} items`),
    browser_verify_value: reads(`${ELEMENT} type value`),
    browser_navigate: opens('url'),
    browser_navigate_back: reads(),
    browser_tabs: {
      ...openTab,
      plan: (args) => (args.action === 'close' ? closeTab(args) : openTab.plan(args)),
    },

    browser_click: acts(`${ELEMENT} doubleClick button modifiers`),
    browser_type: type,
    browser_press_key: acts('key'),
    browser_select_option: acts(`${ELEMENT} values`),
    browser_fill_form: {
      takes: 'fields',
      plan: (args) => fieldByField('browser_fill_form', args, 'fields', ({ name }) => `${name}`),
    },
    browser_drag: acts('startElement startTarget endElement endTarget'),
    browser_drop: acts(`${ELEMENT} paths data`),
    browser_file_upload: acts('paths'),
    browser_handle_dialog: acts('accept promptText'),
    browser_evaluate: acts(`${ELEMENT} function`),
    browser_mouse_click_xy: acts('x y button clickCount delay'),
    browser_mouse_drag_xy: acts('startX startY endX endY'),
    browser_mouse_down: acts('button'),
    browser_mouse_up: acts('button'),
    browser_close: acts(),
    // The relay asks about these as `credentials`, and keeps the values out of the record.
    browser_cookie_list: acts('domain path'),
    browser_cookie_get: acts('name'),
    browser_cookie_set: acts('name value domain path expires httpOnly secure sameSite'),
    browser_cookie_delete: acts('name domain path'),
    browser_cookie_clear: acts(),
  },

  notYet: /Clicking the checkbox did not change its state/,

  async look(send, _args, early) {
    // After any script the server waits for the page's requests, as it does after its own click.
    const settle = () => send({ name: 'browser_evaluate', arguments: { function: LOADED } });
    const first = await settle();
    // A navigation ends the script with an error.
    const settling = first.isError ? [first, await settle()] : [first];
    // Unlike `browser_snapshot`, this gives the page as a click does: by default, as a file.
    const page = await send({ name: 'browser_wait_for', arguments: { time: 0.001 } });
    const sections = [
      ...sectionsOf(early).filter(isAboutTheCall),
      ...sectionsOf([page]).filter((section) => !isAboutTheCall(section) && !isEvents(section)),
      ...sectionsOf([...early, ...settling, page]).filter(isEvents),
    ];
    return said(sections.join('\n'));
  },
};
