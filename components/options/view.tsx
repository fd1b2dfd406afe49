import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { EXTENSION_NAME } from '../../lib/model/names';
import type { Overview } from '../../lib/model/ui-messages';
import type { Twins } from '../../lib/policy/permits/parked';
import type { Query } from '../../lib/ui/route';

export interface ViewProps {
  overview: Overview;
  /** Absent until they have been read. */
  parked?: Twins[];
  query: Query;
  onQuery(query: Query): void;
}

interface Props {
  title: string;
  lead: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of one view of the options page. */
export function View({ title, lead, actions, children }: Props) {
  useEffect(() => {
    document.title = `${title} · ${EXTENSION_NAME}`;
  }, [title]);
  return (
    <>
      <div class="view-head">
        <div class="grow">
          <h1>{title}</h1>
          <p class="muted">{lead}</p>
        </div>
        {actions && <div class="row wrap">{actions}</div>}
      </div>
      {children}
    </>
  );
}
