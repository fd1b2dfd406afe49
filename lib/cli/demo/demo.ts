import { hasDisplay } from '../../host/desktop';
import { aborted, interruptionSignal } from '../../host/interruption';
import { serve } from '../../host/serve';
import { visibleText } from '../../model/visible-text';
import { parseStartFlags } from '../flags';
import { outcomeText } from '../lines';
import { agentPage, withScratch } from '../scratch';
import { paint, warn } from '../terminal';
import { runErrands, type Voice } from './agent';
import { demoSite } from './site';

const ATTENDED = `A scripted agent has two errands on a pretend mail-and-shop site.
Each of its actions waits for you in the approval window. Allow some, and refuse one to see it change course.`;

const UNATTENDED = `A scripted agent has two errands on a pretend mail-and-shop site.
With no window nobody can answer, so each action that would ask is parked, and the agent carries on.`;

const voice: Voice = {
  says: (text) => console.log(`\n${paint('cyan', 'Agent')}  ${visibleText(text)}`),
  told(text, done) {
    const lines = text.split('\n').map(visibleText).join('\n       ');
    console.log(`${paint(done ? 'green' : 'yellow', 'Told ')}  ${lines}`);
  },
};

export async function runDemo(options: { headless?: boolean }): Promise<void> {
  const headless = options.headless || !hasDisplay();
  const signal = interruptionSignal();
  const received: string[] = [];
  const site = demoSite((what) => received.push(what));

  const report = await withScratch(site, ({ folder, profile, origin }) =>
    serve(
      {
        flags: parseStartFlags({ profile, headless, agent: ['Demo agent'] }),
        signal,
        warn,
        onEnded: ({ record }) => console.log(`${paint('dim', 'Gate ')}  ${outcomeText(record)}`),
      },
      async ({ host, endpoints: [{ agentEndpoint }] }) => {
        console.log(`${paint('bold', 'Countersign demo')}\n${headless ? UNATTENDED : ATTENDED}`);
        const over = Promise.race([aborted(signal), host.closed]);
        const page = await agentPage(agentEndpoint.endpoint);
        const errands = runErrands({ page, origin, folder, voice }).catch((error) => {
          if (page.browser().connected && !page.isClosed()) throw error;
          console.log('\nThe agent has lost its tab, so it stops here.');
        });
        const crash = await Promise.race([errands, over]);
        if (crash) throw crash;

        console.log(`\nThe site's own log: ${received.join(' ') || 'it received nothing.'}`);
        if (headless || !process.stdin.isTTY || signal.aborted || page.isClosed()) return;
        console.log(
          "The browser stays open: the history is in the extension's options. Ctrl-C ends the demo.",
        );
        await over;
      },
    ),
  );
  console.log(`\n${report.trimEnd()}`);
}
