import type { CannotHold } from '../../model/ui-messages';

const FOR_AGENT: Record<CannotHold, string> = {
  'bar-cancelled': "the user cancelled Chrome's debugging bar, which the approval gate needs",
  'other-extension':
    'the page holds a frame of another extension, such as a password manager, and Chrome keeps the approval gate out of it. Ask the user to close that frame',
  'closed-page': 'Chrome keeps the approval gate out of this page',
};

const FOR_PERSON: Record<CannotHold, string> = {
  'bar-cancelled': 'blockedByCancelledBar',
  'other-extension': 'blockedByOtherExtension',
  'closed-page': 'blockedByClosedPage',
};

export const blockedNotice = (why: CannotHold): string =>
  `This tab can send no change for now, because ${FOR_AGENT[why]}.`;

/** Like the other notification, it names no site. */
export async function notifyBlocked(why: CannotHold): Promise<void> {
  await chrome.notifications.create(`blocked:${why}`, {
    type: 'basic',
    iconUrl: chrome.runtime.getURL('icon/128.png'),
    title: chrome.i18n.getMessage('blockedTitle'),
    message: chrome.i18n.getMessage(FOR_PERSON[why]),
  });
}
