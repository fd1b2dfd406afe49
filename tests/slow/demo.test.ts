// The demo as a person meets it: on a screen, answered with the real mouse and keyboard.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { skipsDesktop, startDesktop } from '../support/desktop';
import { spawnCli } from '../support/relay';

/** Pixels from the left and from the bottom of the approval window. */
const ALLOW = [385, 48] as const;
const REFUSE = [85, 48] as const;

test.skipIf(skipsDesktop)(
  'each card comes to the front, and the agent changes course when refused',
  { timeout: 300_000 },
  async () => {
    const desktop = await startDesktop();
    onTestFinished(desktop.close);
    const env = { ...process.env, DISPLAY: desktop.display };
    const xdotool = async (...args: (string | number)[]) =>
      (await promisify(execFile)('xdotool', args.map(String), { env })).stdout;
    const demo = await spawnCli(['demo'], { env: { DISPLAY: desktop.display } });
    onTestFinished(async () => void (await demo.stop()));
    const slowly = { timeout: 60_000, interval: 500 };
    const printed = () => demo.output.stdout;

    async function press([left, bottom]: readonly [number, number]) {
      const geometry = await xdotool('getactivewindow', 'getwindowgeometry', '--shell');
      const [window, height] = [/WINDOW=(\d+)/, /HEIGHT=(\d+)/].map((key) =>
        Number(key.exec(geometry)?.[1]),
      ) as [number, number];
      await xdotool('mousemove', '--window', window, left, height - bottom, 'click', 1);
    }

    /** Nothing outside shows when a card begins to take input, so it tries until it is heard. */
    async function answer(plan: string, act: () => Promise<void>) {
      await expect.poll(printed, slowly).toContain(plan);
      const front = () => xdotool('getactivewindow', 'getwindowname');
      await expect.poll(front, slowly).toContain('1 waiting');
      const isAnswered = () => printed().split(plan)[1]?.includes('Gate');
      await expect
        .poll(async () => isAnswered() || act(), { ...slowly, interval: 3_000 })
        .toBe(true);
    }

    const allow = () => press(ALLOW);
    await answer('Typing a reply', allow);
    await answer('Attaching receipt.txt', allow);
    await answer('Sending it', allow);
    await answer('Buying', async () => {
      // "Confirm refusal" takes the place of "Refuse".
      await press(REFUSE);
      await xdotool('key', 'ctrl+a', 'type', 'Too dear');
    });
    await answer('Changing course: saving it for later', allow);

    const { code, stdout } = await demo.exited;
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Told +Refused by the user\. Reason: .*dear/m);
    expect(stdout).toContain('own log: The message was sent. The item was saved for later.\n');
  },
);
