import { useState } from 'preact/hooks';
import { Kind } from '../../lib/model/action';
import { Effect, isGrave } from '../../lib/model/effect';
import { type Rule, type RuleTerms, Verdict } from '../../lib/model/policy';
import { isForPerson } from '../../lib/policy/for-person';
import { HTTP_METHODS, normaliseRule, termsOf } from '../../lib/policy/rules';
import { shownSite } from '../../lib/policy/site';
import { timeInputValue } from '../../lib/ui/days';
import { t, word } from '../../lib/ui/i18n';
import { errorText, toast } from '../../lib/ui/toast';
import { ask } from '../../lib/ui/worker-client';
import { Segments, Ticks } from '../common/choices';
import { FormDialog } from '../common/form-dialog';
import { SiteField, TextField } from '../common/text-field';
import { Narrowing } from './narrowing';
import { RuleSummary } from './rule-summary';
import { RuleWarning } from './rule-warning';

interface Props {
  /** Of the rule to replace. */
  id?: string;
  terms: RuleTerms;
  origin: Rule['origin'];
  onClose(): void;
}

const SUBJECTS = ['site', 'tool'] as const;
type Subject = (typeof SUBJECTS)[number];

const unlessBlank = (text?: string) => text?.trim() || undefined;

/** The draft keeps what its hidden fields held. Only the fields in view make the rule. */
function termsInView(draft: RuleTerms, subject: Subject): RuleTerms {
  const {
    verdict,
    site,
    address,
    kinds,
    effects,
    methods,
    tool = '',
    agent,
    project,
    expires,
  } = draft;
  const common = { verdict, expires, agent: unlessBlank(agent), project: unlessBlank(project) };
  if (subject === 'tool') return { ...common, tool, effects };
  const requested = kinds?.includes('request') ? methods : undefined;
  const written = { site: unlessBlank(site), address: unlessBlank(address) };
  return { ...draft, ...common, ...written, tool: undefined, methods: requested };
}

const takesAddress = ({ address, kinds }: RuleTerms) =>
  address !== undefined || kinds?.some((kind) => kind === 'submit' || kind === 'request');

/** Only a deny rule reaches checkpoints and questions. One that is ticked stays, to be unticked. */
const kindsOnOffer = ({ verdict, kinds }: RuleTerms) =>
  Kind.options.filter(
    (kind) => verdict === 'deny' || !isForPerson({ kind }) || kinds?.includes(kind),
  );

export function RuleEditor({ id, terms, origin, onClose }: Props) {
  const [draft, setDraft] = useState<RuleTerms>({
    ...termsOf(terms),
    site: terms.site && shownSite(terms.site),
  });
  const [subject, setSubject] = useState<Subject>(terms.tool ? 'tool' : 'site');
  const [expiry, setExpiry] = useState(
    terms.expires ? timeInputValue(Date.parse(terms.expires)) : '',
  );
  const [error, setError] = useState<string>();
  const change = (changes: Partial<RuleTerms>) => {
    setDraft({ ...draft, ...changes });
    setError(undefined);
  };
  const result = normaliseRule(termsInView(draft, subject));
  const allows = draft.verdict === 'allow';

  const save = async () => {
    if (!result.ok) return setError(word('problem', result.cause));
    const { expires, effects } = result.rule;
    if (allows && effects?.some(isGrave)) return setError(t('graveNeedsConsent'));
    if (expires && Date.parse(expires) <= Date.now()) return setError(t('expiryPast'));
    try {
      await ask({ type: 'save-rule', id, terms: result.rule, origin });
      toast(t('toastRuleSaved'));
      onClose();
    } catch (failure) {
      setError(t('failed', errorText(failure)));
    }
  };

  return (
    <FormDialog
      title={t(id ? 'editRule' : 'newRule')}
      submitLabel={t('saveRule')}
      summary={
        result.ok && (
          <>
            <RuleSummary terms={result.rule} />
            <RuleWarning terms={result.rule} />
          </>
        )
      }
      error={error}
      onSubmit={save}
      onClose={onClose}
    >
      <div class="columns">
        <Segments
          legend={t('verdict')}
          options={Verdict.options}
          chosen={draft.verdict}
          label={(verdict) => word('verdict', verdict)}
          onChoose={(verdict) => change({ verdict })}
        />
        <Segments
          legend={t('subject')}
          options={SUBJECTS}
          chosen={subject}
          label={(each) => word('subject', each)}
          onChoose={setSubject}
        />
      </div>
      {subject === 'tool' ? (
        <TextField
          label={t('factTool')}
          hint={t('toolHint')}
          autofocus
          value={draft.tool ?? ''}
          onChange={(tool) => change({ tool })}
        />
      ) : (
        <>
          <SiteField
            label={t('site')}
            hint={!allows && t('siteOptional')}
            autofocus
            value={draft.site ?? ''}
            onChange={(site) => change({ site })}
          />
          <Narrowing terms={draft} onChange={change} />
          <Ticks
            legend={t('ruleKinds')}
            hint={t('noneMeansAll')}
            options={kindsOnOffer(draft)}
            ticked={draft.kinds}
            label={(kind) => word('kind', kind)}
            onChange={(kinds) => change({ kinds })}
          />
          {takesAddress(draft) && (
            <TextField
              label={t('onlyAddress')}
              placeholder={t('everyAddress')}
              hint={t('addressHint')}
              value={draft.address ?? ''}
              onChange={(address) => change({ address })}
            />
          )}
          {draft.kinds?.includes('request') && (
            <Ticks
              legend={t('ruleMethodsLegend')}
              hint={t('noneMeansAll')}
              options={[...new Set([...HTTP_METHODS, ...(terms.methods ?? [])])]}
              ticked={draft.methods}
              label={(method) => method}
              onChange={(methods) => change({ methods })}
            />
          )}
        </>
      )}
      <Ticks
        legend={t('ruleEffectsLegend')}
        hint={t(allows ? 'allowEffectsHint' : 'noneMeansAll')}
        options={Effect.options.filter(
          (effect) => !allows || !isGrave(effect) || draft.effects?.includes(effect),
        )}
        ticked={draft.effects}
        label={(effect) => word('effect', effect)}
        onChange={(effects) => change({ effects })}
      />
      <div class="columns">
        <TextField
          label={t('onlyAgent')}
          placeholder={t('everyAgent')}
          value={draft.agent ?? ''}
          onChange={(agent) => change({ agent })}
        />
        <TextField
          label={t('onlyProject')}
          placeholder={t('everyProject')}
          value={draft.project ?? ''}
          onChange={(project) => change({ project })}
        />
        <TextField
          label={t('expiresOptional')}
          type="datetime-local"
          value={expiry}
          onChange={(value) => {
            setExpiry(value);
            change({ expires: value ? new Date(value).toJSON() : undefined });
          }}
        />
      </div>
    </FormDialog>
  );
}
