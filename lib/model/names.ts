// Names that two runtimes must agree on. No zod here: the content script imports this file.

/** The public key in the manifest, which fixes the extension's id. */
export const EXTENSION_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEApjOCP0wpBuSnCUHyNULo9LUnXJMg65sS12rk09orqPEqBfDoezNksJ+KbikIOqoT7Nc0QpEvDjv88MPlhGyyIKcXae5vJTKWiHUc1iuMoRTitpvxJ1/BgiopzwNSmQFR0J+rlEiQkpZXm02BH1G8eLWqjex8GJY9jMOjZBHjPnhjLFqVNDQqYu9Mbq60sBYblszleogMOWVAJ7fQ3jYG3d34AJ2XRAZl+xl5psyTJc9rh5mJ4Wroe5gUyWmXgc+AJXVLIItilryVn1h6SysrMExX5cLgvkYted8XfvUfgJBJ4wmu7RuJuuHxhSraOCNa1Qyg3OeAnXq1iFzngqvFEwIDAQAB';
export const EXTENSION_ID = 'nieepbmgipphlaojkjkfgmgdckmnjhjm';
/** Also the name that CDP gives to the content script's world. */
export const EXTENSION_NAME = 'Countersign';

export const FRAME_PORT = 'frame';
export const UI_PORT = 'ui';

/** In the content script's world: the relay's binding, and the object that the relay calls. */
export const FRAME_BINDING = 'countersignToRelay';
export const FRAME_GLOBAL = 'countersignFrame';
/** In the service worker: the relay's binding, and the function that the relay calls. */
export const WORKER_BINDING = 'countersignToRelay';
export const WORKER_GLOBAL = 'countersignFromRelay';

/** The relay names every script of an agent with this prefix and the session's id. */
export const AGENT_SCRIPT_PREFIX = 'countersign-agent:';

/** A Web Lock that the approval window holds while it has something to say, so that it stays open. */
export const STAY_OPEN_LOCK = 'approval-window-stays';
