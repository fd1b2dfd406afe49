// Every script of an agent is named after its session, so that a call stack tells whose it is.

import { AGENT_SCRIPT_PREFIX } from '../../model/names';
import { type Command, type Params, stringIn } from '../cdp/command';
import { evaluatedCode } from '../clients/playwright-code';
import { isScriptUrl, SOURCE_PARAMS, sourceOf } from '../clients/script-source';

/** A longer script is a client's library, which Chrome would compile anew under each new name. */
const NUMBERED_LENGTH = 8000;

export function marked(command: Command, session: string): Params {
  // The number tells a frame that two equal clicks are one script's, and so no retry.
  const number = sourceOf(command).length < NUMBERED_LENGTH ? `/${command.id}` : '';
  // Of several such comments, the last one counts.
  const mark = `\n//# sourceURL=${AGENT_SCRIPT_PREFIX}${session}${number}\n`;
  if (isScriptUrl(command)) {
    return { ...command.params, url: command.params.url + encodeURIComponent(mark) };
  }
  const name = SOURCE_PARAMS.get(command.method);
  if (!name || !stringIn(command.params, name)) return command.params;
  const params = evaluatedCode(command.params)?.followedBy(mark) ?? command.params;
  return { ...params, [name]: params[name] + mark };
}
