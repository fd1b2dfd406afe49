import { ChevronUp } from 'lucide-preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RuleTerms, Scope } from '../../lib/model/policy';
import type { Session } from '../../lib/model/session';
import { rich, t, word } from '../../lib/ui/i18n';
import type { InputGuard } from '../../lib/ui/use-input-guard';
import { plainText } from '../../lib/ui/wording/phrase';
import { ruleReach } from '../../lib/ui/wording/rule';
import { Button } from '../common/button';
import { Quoted } from '../common/foreign';
import { Words } from '../common/words';

interface Props {
  label: string;
  look?: 'quiet';
  rules: RuleTerms[];
  /** What the rules leave out, or take on trust. */
  caveat: string;
  session: Session;
  guard: InputGuard;
  disabled: boolean;
  onChoose(scope: Scope): void;
}

function scopes({ agent, project }: Session) {
  return [
    { scope: 'session', possible: true, hint: t('alwaysSession') },
    {
      scope: 'agent',
      possible: !!agent,
      hint: agent ? rich('alwaysAgent', <Quoted text={agent} />) : t('alwaysNoAgent'),
    },
    {
      scope: 'project',
      possible: !!project,
      hint: project ? rich('alwaysProject', <Quoted text={project} />) : t('alwaysNoProject'),
    },
    { scope: 'everywhere', possible: true, hint: t('alwaysEverywhere') },
  ] as const;
}

function moveFocus(event: KeyboardEvent, menu: HTMLElement): void {
  const items = [...menu.querySelectorAll('button')];
  const at = items.findIndex((item) => item.matches(':focus'));
  const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}

/** Says what these rules would cover, and offers the scopes to make them in. */
export function ScopeMenu({
  label,
  look,
  rules,
  caveat,
  session,
  guard,
  disabled,
  onChoose,
}: Props) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const wordsId = useId();

  // The menu takes the focus, not its first item, so that a second Enter allows nothing.
  // Scrolling to it would hide what the rule covers.
  useLayoutEffect(() => menu.current?.focus({ preventScroll: true }), [open]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') {
      opener.current?.focus();
      setOpen(false);
    } else if (menu.current) moveFocus(event, menu.current);
  };
  const onFocusOut = ({ relatedTarget }: FocusEvent) => {
    const inside =
      relatedTarget === opener.current || menu.current?.contains(relatedTarget as Node);
    if (!inside && document.hasFocus()) setOpen(false);
  };

  return (
    <>
      <Button
        ref={opener}
        look={look}
        aria-haspopup="menu"
        aria-expanded={open}
        disabled={disabled}
        onClick={guard.counted(() => setOpen(!open))}
      >
        {label}
        <ChevronUp />
      </Button>
      {open && (
        <div class="always-menu">
          <p id={wordsId}>
            {[...Map.groupBy(rules.map(ruleReach), plainText)].map(([text, [words]]) => (
              <span key={text} class="block">
                <Words of={words} />
              </span>
            ))}
            <small class="block muted">{caveat}</small>
          </p>
          <div
            ref={menu}
            role="menu"
            tabIndex={-1}
            aria-labelledby={wordsId}
            onKeyDown={onKeyDown}
            onFocusOut={onFocusOut}
          >
            {scopes(session).map(({ scope, possible, hint }) => (
              <button
                key={scope}
                type="button"
                role="menuitem"
                data-scope={scope}
                aria-describedby={`${wordsId}-${scope}`}
                disabled={disabled}
                aria-disabled={!possible}
                onClick={guard.counted(() => possible && onChoose(scope))}
              >
                <strong class="block">{word('scope', scope)}</strong>
                {/* Out of the name, and still read as the description. */}
                <small id={`${wordsId}-${scope}`} class="block muted" aria-hidden="true">
                  {hint}
                </small>
              </button>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
