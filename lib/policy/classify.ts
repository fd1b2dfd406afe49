import type { Action, ActionOf } from '../model/action';
import type { Classification } from '../model/effect';
import { withAccountEmail } from './effects/account-email';
import { ofAddress, withCarried } from './effects/address';
import { ofChoice } from './effects/choice';
import { ofClick } from './effects/click';
import { found, noEvidence } from './effects/evidence';
import { ofKeys, ofTyping } from './effects/keyboard';
import { gravest } from './effects/meaning';
import { withStakes } from './effects/stakes';
import { ofSubmit } from './effects/submit';
import { meaningOfSecret, ofMessage } from './effects/surroundings';
import { ofDrag, ofRequest, ofUpload } from './effects/transfer';

export { evidenceText } from './effects/evidence';

function ofDialog({ message, answer, place }: ActionOf<'dialog'>): Classification {
  const typed = answer?.secret && found(meaningOfSecret(answer.secret), 'typed', answer.secret);
  return gravest([ofMessage(message.text, place.lang), typed]) ?? noEvidence();
}

function ofControl(action: Action): Classification {
  const { lang } = action.place;
  switch (action.kind) {
    case 'click': {
      const click = ofClick(action.target, lang);
      // A label tells what a click does, and holding may do something else.
      return action.gesture === 'hold' && click.effect === 'read' ? noEvidence() : click;
    }
    case 'type':
      return ofTyping(action);
    case 'key':
      return ofKeys(action);
    case 'select':
      return ofChoice(action.target, action.chosen, lang);
    case 'submit':
      return ofSubmit(action.target, action.form, action.fields, lang);
    case 'drag':
      return ofDrag(action);
    case 'upload':
      return ofUpload(action);
    case 'request':
      return ofRequest(action);
    case 'navigate':
      return ofAddress(action);
    case 'dialog':
      // The browser words the question about leaving a page, so its words tell nothing.
      return action.type === 'beforeunload'
        ? found({ effect: 'unknown' }, 'kind')
        : ofDialog(action);
    case 'credentials':
      return found({ effect: 'security' }, 'kind');
    // A tab may hold unsaved work, and only the agent vouches for the rest.
    case 'close-tab':
    case 'tool':
    case 'checkpoint':
    case 'question':
      return found({ effect: 'unknown' }, 'kind');
  }
}

/** What an action will do to the world, and the evidence. Harmless only on positive evidence. */
export const classify = (action: Action): Classification =>
  withCarried(withAccountEmail(withStakes(ofControl(action), action), action), action);
