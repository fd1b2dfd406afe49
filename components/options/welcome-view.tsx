import { AppWindow, Bot, Copy, Terminal } from 'lucide-preact';
import { t } from '../../lib/ui/i18n';
import { toast, toastError } from '../../lib/ui/toast';
import { Button } from '../common/button';
import { Notice } from '../common/notice';
import { View, type ViewProps } from './view';

const MCP_JSON = '{ "mcpServers": { "browser": { "command": "countersign", "args": ["mcp"] } } }';

function Command({ label, text }: { label: string; text: string }) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(() => toast(t('toastCopied')), toastError);
  return (
    <div>
      <small class="muted">{label}</small>
      <div class="command row">
        <code class="grow">{text}</code>
        <Button look="quiet" icon={Copy} aria-label={t('copyNamed', label)} onClick={copy} />
      </div>
    </div>
  );
}

export function WelcomeView({ overview }: ViewProps) {
  return (
    <View title={t('welcomeTitle')} lead={t('welcomeLead')}>
      {overview.relayed && <Notice tone="info">{t('relayed')}</Notice>}
      <section class="panel stack tight">
        <h2 class="row">
          <Bot />
          {t('welcomeMcp')}
        </h2>
        <p>{t('welcomeMcpText')}</p>
        <Command label="Claude Code" text="claude mcp add browser -- countersign mcp" />
        <Command label={t('welcomeOtherHosts')} text={MCP_JSON} />
      </section>
      <section class="panel stack tight">
        <h2 class="row">
          <Terminal />
          {t('welcomeRelay')}
        </h2>
        <p>{t('welcomeRelayText')}</p>
        <Command label={t('welcomeStart')} text="countersign start --agent my-agent" />
        <Command label={t('welcomeDemo')} text="countersign demo" />
      </section>
      <section class="panel stack tight">
        <h2 class="row">
          <AppWindow />
          {t('welcomeAlone')}
        </h2>
        <p>{t('welcomeAloneText')}</p>
        <p class="muted">{t('welcomeAloneLimits')}</p>
      </section>
      <Command label={t('welcomeInstall')} text={'npm install --global "./$(npm pack --silent)"'} />
      <p class="muted">{t('welcomePrivacy')}</p>
    </View>
  );
}
