// On Linux, Chrome finds the display and the keyring through variables that some MCP hosts leave out.
import { existsSync } from 'node:fs';

const isFoundByVariables = () => !['darwin', 'win32'].includes(process.platform);

export const hasDisplay = (): boolean =>
  !isFoundByVariables() || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const HOW = 'with the values that `printenv` shows in a terminal on your desktop';

export const DISPLAY_ADVICE = `If an MCP host started this, add to the server's "env" DISPLAY and XAUTHORITY (on Wayland also WAYLAND_DISPLAY, XDG_SESSION_TYPE and XDG_RUNTIME_DIR), and for the keyring DBUS_SESSION_BUS_ADDRESS and XDG_CURRENT_DESKTOP, ${HOW}.`;

/** Without the keyring, Chrome cannot decrypt the cookies and passwords that it saved with it. */
export function keyringWarning(headless: boolean): string | undefined {
  if (!isFoundByVariables()) return undefined;
  const { DBUS_SESSION_BUS_ADDRESS, XDG_CURRENT_DESKTOP, DESKTOP_SESSION } = process.env;
  const missing = [
    ...(DBUS_SESSION_BUS_ADDRESS ? [] : ['DBUS_SESSION_BUS_ADDRESS']),
    ...(XDG_CURRENT_DESKTOP || DESKTOP_SESSION ? [] : ['XDG_CURRENT_DESKTOP']),
  ];
  // A server has no keyring to miss.
  const isServer = headless && !existsSync(`/run/user/${process.getuid?.()}/keyring`);
  if (missing.length === 0 || isServer) return undefined;
  return `The browser may not find your keyring, and then its saved sign-ins do not open. Add ${missing.join(' and ')} to this server's "env" in the host, ${HOW}.`;
}
