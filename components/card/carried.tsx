import type { Action } from '../../lib/model/action';
import { word } from '../../lib/ui/i18n';
import { ExactText, ExactValue, type Row, Rows } from './facts';

/** The private text that an action takes away: what it is, where it was read and where it would go. */
export function CarriedText({ action: { carries = [] } }: { action: Action }) {
  const sources = [...new Set(carries.map(({ from }) => from))];
  const rows = sources.flatMap((source): Row[] => [
    [
      'factCarried',
      carries
        .filter(({ from }) => from === source)
        .map(({ text, what, encoding }, index) => (
          <div key={index}>
            <ExactValue value={text} />
            <small class="value-note">
              {word('carried', what)}
              {encoding && `, ${word('encoded', encoding)}`}
            </small>
          </div>
        )),
    ],
    ['factCarriedFrom', <ExactText key="from" text={source} />],
  ]);
  const to = carries[0]?.to;
  return <Rows rows={[...rows, ['factCarriedTo', to && <ExactText text={to} />]]} />;
}
