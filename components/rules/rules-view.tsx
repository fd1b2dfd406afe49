import { Download, ListChecks, Plus, Upload } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import type { Rule } from '../../lib/model/policy';
import { exportRules } from '../../lib/policy/files/rules-file';
import { download } from '../../lib/ui/downloads';
import { counted, rich, t, word } from '../../lib/ui/i18n';
import { type Imported, importRules } from '../../lib/ui/import-rules';
import { perform } from '../../lib/ui/toast';
import { Button } from '../common/button';
import { EmptyState } from '../common/empty-state';
import { Foreign } from '../common/foreign';
import { Notice } from '../common/notice';
import { Time } from '../common/time';
import { View, type ViewProps } from '../options/view';
import { RuleEditor } from './rule-editor';
import { Reach, RuleSummary } from './rule-summary';
import { RuleWarning } from './rule-warning';

const TONES = { allow: 'good', ask: 'warning', deny: 'danger' };

function RuleRow({ rule, onEdit }: { rule: Rule; onEdit(): void }) {
  const { id, verdict, origin, uses, lastUsedAt, expires } = rule;
  return (
    <li class="entry" data-rule={id}>
      <span class="badge verdict" data-tone={TONES[verdict]}>
        {word('verdict', verdict)}
      </span>
      <div class="grow">
        <p id={`rule-${id}`}>
          <RuleSummary terms={rule} /> <Reach rule={rule} />{' '}
          {expires && Date.parse(expires) <= Date.now() && <span class="tag">{t('lapsed')}</span>}
        </p>
        <RuleWarning terms={rule} />
        <small class="muted">
          {word('origin', origin)} · {uses ? counted('uses', uses) : t('neverUsed')}
          {lastUsedAt && [' · ', rich('lastUsed', <Time at={lastUsedAt} />)]}
        </small>
      </div>
      <Button look="quiet" aria-describedby={`rule-${id}`} onClick={onEdit}>
        {t('edit')}
      </Button>
      <Button
        look="quiet-danger"
        aria-describedby={`rule-${id}`}
        onClick={() => perform({ type: 'revoke-rule', id }, t('toastRevoked'))}
      >
        {t('revoke')}
      </Button>
    </li>
  );
}

export function RulesView({ overview: { rules } }: ViewProps) {
  const [editing, setEditing] = useState<Rule | 'new'>();
  const [imported, setImported] = useState<Imported>();
  const chooser = useRef<HTMLInputElement>(null);
  const onFile = async (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    if (file) setImported(await importRules(file));
    // Lets the same file be chosen again once it is mended.
    input.value = '';
  };
  const close = () => setEditing(undefined);

  return (
    <View
      title={word('view', 'rules')}
      lead={word('lead', 'rules')}
      actions={
        <>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={(event) => onFile(event.currentTarget)}
          />
          <Button icon={Upload} onClick={() => chooser.current?.click()}>
            {t('import')}
          </Button>
          <Button
            icon={Download}
            disabled={rules.every((rule) => rule.session)}
            onClick={() => download('rules', 'json', [exportRules(rules)])}
          >
            {t('export')}
          </Button>
          <Button look="primary" icon={Plus} onClick={() => setEditing('new')}>
            {t('addRule')}
          </Button>
        </>
      }
    >
      {imported && (
        <div role="alert">
          <Notice tone={imported.tone}>
            <Foreign text={imported.text} />
          </Notice>
        </div>
      )}
      {rules.length === 0 ? (
        <EmptyState icon={ListChecks} title={t('noRules')} hint={t('noRulesHint')} />
      ) : (
        <ul class="list">
          {rules
            .toSorted((a, b) => b.createdAt - a.createdAt)
            .map((rule) => (
              <RuleRow key={rule.id} rule={rule} onEdit={() => setEditing(rule)} />
            ))}
        </ul>
      )}
      {editing === 'new' && (
        <RuleEditor terms={{ verdict: 'allow' }} origin="typed" onClose={close} />
      )}
      {typeof editing === 'object' && (
        <RuleEditor id={editing.id} terms={editing} origin={editing.origin} onClose={close} />
      )}
    </View>
  );
}
