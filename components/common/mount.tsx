import { type ComponentType, render } from 'preact';
import type { Overview } from '../../lib/model/ui-messages';
import { keepDoubleClicksOnOneControl } from '../../lib/ui/double-click';
import { keepDraftsOf } from '../../lib/ui/drafts';
import { endings } from '../../lib/ui/endings';
import { locale } from '../../lib/ui/i18n';
import { keepFocusWhileWriting } from '../../lib/ui/keep-focus';
import { subscribeToOverview } from '../../lib/ui/worker-client';
import '../styles/base.css';
import '../styles/controls.css';
import { Toasts } from './toasts';

/** Draws a page from the worker's overview, and again whenever that changes. */
export function mount(Page: ComponentType<{ overview: Overview }>): void {
  const overview = subscribeToOverview();
  overview.subscribe((latest) => {
    if (!latest) return;
    endings.follow(latest);
    keepDraftsOf(latest.approvals);
  });
  keepDoubleClicksOnOneControl();
  void keepFocusWhileWriting();
  const Root = () => (
    <>
      {overview.value && <Page overview={overview.value} />}
      <Toasts />
    </>
  );
  document.documentElement.lang = locale();
  render(<Root />, document.body);
}
