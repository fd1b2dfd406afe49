import { type Arguments, said, textOf } from '../result';
import {
  type Act,
  acts,
  fieldByField,
  type KnownServer,
  opens,
  reads,
  type Send,
  type Tool,
} from './server';

const PAGE = 'pageId';
const INPUT = 'pageId includeSnapshot';
const LIST = 'pageId pageSize pageIdx';

const listPages = async (send: Send) => textOf(await send({ name: 'list_pages', arguments: {} }));
const idsIn = (pages: string) => [...pages.matchAll(/^(\d+): /gm)].map(([, id]) => Number(id));

const typeText: Tool = {
  takes: `${PAGE} text submitKey`,
  // The key is pressed only once the text is in, so a blocked text never sends an empty form.
  plan: ({ submitKey: key, ...typing }) => ({
    type: 'act',
    parts: key
      ? [
          { call: { name: 'type_text', arguments: typing } },
          {
            call: { name: 'press_key', arguments: { pageId: typing.pageId, key } },
            label: `${key}`,
          },
        ]
      : undefined,
  }),
};

/**
 * The server disposes of a page before it closes it. One that stays comes back with a new id, unless
 * it was the selected one, which would be unusable for good. So another is selected first.
 */
const closePage = ({ pageId }: Arguments): Act => ({
  type: 'act',
  async remember(send) {
    const select = (id: number) => send({ name: 'select_page', arguments: { pageId: id } });
    const before = await listPages(send);
    const wasSelected = new RegExp(`^${Number(pageId)}: .*\\[selected\\]`, 'm').test(before);
    const other = idsIn(before).find((id) => id !== pageId);
    if (wasSelected && other !== undefined) await select(other);
    return async () => {
      const after = await listPages(send);
      const kept = idsIn(after).findLast((id) => !idsIn(before).includes(id));
      if (kept === undefined) return said(after);
      const pages = wasSelected ? textOf(await select(kept)) : after;
      return said(`The page now has the id ${kept}, and needs a new snapshot.\n${pages}`);
    };
  },
});

export const devtools: KnownServer = {
  name: 'chrome_devtools',
  tools: {
    take_snapshot: reads(`${PAGE} verbose`),
    take_screenshot: reads(`${PAGE} format quality uid fullPage`, 'filePath'),
    wait_for: reads(`${PAGE} text timeout visible`),
    hover: reads(`${INPUT} uid`),
    list_pages: reads(),
    select_page: reads(`${PAGE} bringToFront`),
    resize_page: reads(`${PAGE} width height`),
    emulate: reads(
      `${PAGE} networkConditions cpuThrottlingRate geolocation userAgent colorScheme forcedColors prefersContrast prefersReducedMotion viewport`,
    ),
    get_css_styles: reads(`${LIST} uid`),
    list_console_messages: reads(`${LIST} types includePreservedMessages includeStackTraces`),
    get_console_message: reads(`${PAGE} msgid`),
    list_network_requests: reads(`${LIST} resourceTypes includePreservedRequests`),
    get_network_request: reads(`${PAGE} reqid`),
    performance_start_trace: reads(`${PAGE} reload autoStop ignoreCache`),
    performance_stop_trace: reads(PAGE),
    performance_analyze_insight: reads(`${PAGE} insightSetId insightName`),
    new_page: opens('url background isolatedContext timeout'),
    navigate_page: opens(`${PAGE} type url ignoreCache handleBeforeUnload timeout`),

    click: acts(`${INPUT} uid dblClick`),
    click_at: acts(`${INPUT} x y dblClick`),
    fill: acts(`${INPUT} uid value`),
    fill_form: {
      takes: `${INPUT} elements`,
      plan: (args) => fieldByField('fill_form', args, 'elements', ({ uid }) => `uid ${uid}`),
    },
    type_text: typeText,
    press_key: acts(`${INPUT} key`),
    drag: acts(`${INPUT} from_uid to_uid`),
    upload_file: acts(`${INPUT} uid filePath filePaths`),
    handle_dialog: acts(`${PAGE} action promptText`),
    evaluate_script: acts(`${PAGE} function format args dialogAction waitForStableDom`),
    close_page: { takes: PAGE, plan: closePage },
  },

  // It clicks the button and listens for the file chooser for 3 s. A retry joins the held click.
  missed: /did not trigger a file chooser/,

  hangsOnDialog: true,

  async look(send, { pageId, includeSnapshot }, early) {
    // After any script the server waits for the page to be still. Unless told "", it accepts dialogs.
    const settle = { pageId, function: '() => {}', dialogAction: '' };
    const settled = await send({ name: 'evaluate_script', arguments: settle });
    const snapshot = { name: 'take_snapshot', arguments: { pageId } };
    const parts = [
      // A snapshot ends a result.
      ...early.map((result) => textOf(result).split(/^## Latest page snapshot$/m)[0]),
      ...(textOf(settled).match(/^# Open dialog$[\s\S]*/m) ?? []),
      // This names where the action led, a tab that it opened, and a dialog in the selected page.
      await listPages(send),
      includeSnapshot ? textOf(await send(snapshot)) : '',
    ];
    return said(parts.flatMap((part) => part?.trim() || []).join('\n'));
  },
};
