import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { Page } from 'puppeteer';

const missing = ['Xvfb', 'openbox', 'xdotool'].filter(
  (program) => spawnSync('which', [program]).status !== 0,
);
export const hasDesktop = missing.length === 0;
export const missingDesktop = `This machine lacks ${missing.join(', ')}.`;
/** CI never skips: there the tests run, and fail for want of a desktop. */
export const skipsDesktop = !hasDesktop && ['', 'false', '0'].includes(process.env.CI ?? '');

export interface Desktop {
  display: string;
  /** Clicks the middle of the element with the real pointer. */
  click(page: Page, selector: string, options?: { raise: boolean }): Promise<void>;
  /** Clicks Chrome's own interface, at this distance from the top middle of the active window. */
  clickFromTop(right: number, down: number): Promise<void>;
  type(text: string): Promise<void>;
  /** A key or a chord as xdotool names it, such as "ctrl+l". */
  press(key: string): Promise<void>;
  close(): Promise<void>;
}

/** A virtual screen with a window manager, a mouse and a keyboard. */
export async function startDesktop(): Promise<Desktop> {
  if (!hasDesktop) throw new Error(`This test needs a desktop. ${missingDesktop}`);
  const screen = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1600x1000x24'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [number] = await once(screen.stdio[3] as Readable, 'data');
  const display = `:${`${number}`.trim()}`;
  const env = { ...process.env, DISPLAY: display };
  const manager = spawn('openbox', { env, stdio: 'ignore' });
  const xdotool = async (...args: string[]) =>
    void (await promisify(execFile)('xdotool', args, { env }));
  return {
    display,
    async click(page, selector, { raise } = { raise: true }) {
      if (raise) await page.bringToFront();
      const point = await page.$eval(selector, async (element) => {
        // Chrome drops input until the page has been drawn.
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const { x, y, width, height } = element.getBoundingClientRect();
        const border = (outerWidth - innerWidth) / 2;
        return [
          screenX + border + x + width / 2,
          screenY + outerHeight - innerHeight - border + y + height / 2,
        ];
      });
      await xdotool('mousemove', ...point.map((n) => `${Math.round(n)}`), 'click', '1');
    },
    async clickFromTop(right, down) {
      const geometry = ['getactivewindow', 'getwindowgeometry', '--shell'];
      const { stdout } = await promisify(execFile)('xdotool', geometry, { env });
      const [window = '', , , width] = stdout.match(/\d+/g) ?? [];
      const x = Math.round(Number(width) / 2 + right);
      await xdotool('mousemove', '--window', window, `${x}`, `${down}`, 'click', '1');
    },
    type: (text) => xdotool('type', text),
    press: (key) => xdotool('key', key),
    async close() {
      manager.kill();
      screen.kill();
      await once(screen, 'exit');
    },
  };
}
