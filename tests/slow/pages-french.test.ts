import { expect, onTestFinished, test } from 'vitest';
import { auditPages, launchIn } from '../support/audit-pages';
import { downloadBy, fill, openPage, press, shows, textsOf } from '../support/controls';
import { Extension } from '../support/extension';
import { clickOn, ONE_OF_EACH, WITH_STAKES } from '../support/sample-actions';
import { scratchFolder } from '../support/scratch';
import { StagedAgent } from '../support/staged-agent';

test(
  'no French page has an axe-core violation or spills sideways',
  () => auditPages('fr'),
  240_000,
);

test('the history, its search, the exports and the errors are in French, and codes stay codes', async () => {
  const chrome = await launchIn('fr');
  const extension = await Extension.open(chrome.browser);
  await extension.overview();
  const agent = await StagedAgent.attach(chrome.browser);
  onTestFinished(() => agent.leave().finally(chrome.close));
  await agent.call({ type: 'run', run: { id: 'night', startedAt: Date.now(), unattended: true } });
  const session = await agent.openSession({ run: 'night', unattended: true });
  await agent.propose(session, WITH_STAKES.selection);
  await agent.propose(session, { ...ONE_OF_EACH.drag, target: { role: 'treeitem', name: '' } });
  await agent.propose(session, clickOn('Open'), 'it would reach the gate');
  const english = /\b(the|because|would|always|asks|Click|Drag|treeitem)\b/;

  const page = await openPage(chrome.browser, 'options.html#audit');
  await expect.poll(() => textsOf(page, '[data-record]')).toHaveLength(3);
  await shows(page, 'un élément sans nom (élément d’arborescence)');
  expect((await textsOf(page, 'main')).join()).not.toMatch(english);

  const [header, ...rows] = (await downloadBy(page, 'Exporter en CSV', scratchFolder())).split(
    '\r\n',
  );
  expect(header).toContain('"time","outcome","kind","effect","site","action"');
  expect(rows[2]).toMatch(
    /"parked","click","destroy","mail.example.com","Cliquer sur .*3 messages.*"always-ask","Ceci demande/,
  );
  await page.type('input[type=search]', "element d'arborescence");
  await expect.poll(() => textsOf(page, '[data-record]')).toHaveLength(1);

  await press(page, 'Rapports');
  const report = await downloadBy(page, 'Exporter en Markdown', scratchFolder());
  expect(report).toMatch(/## Décisions à prendre.*Cliquer sur.*Un consentement sur/s);
  expect(report.replace(/`.*`/g, '')).not.toMatch(english);

  await extension.addRule({ verdict: 'deny', site: 'a.example' });
  await press(page, 'Règles');
  await press(page, 'Modifier');
  for (const { id } of (await extension.overview()).rules)
    await extension.request({ type: 'revoke-rule', id });
  await fill(page, 'Site', 'b.example');
  await press(page, 'Enregistrer la règle');
  await shows(page, 'peut-être été révoquée', 'dialog');
});
