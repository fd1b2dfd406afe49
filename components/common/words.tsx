import type { ComponentChild } from 'preact';
import type { Phrase } from '../../lib/ui/wording/phrase';
import { Foreign, Quoted } from './foreign';

function drawn(phrase: Phrase): ComponentChild {
  if (Array.isArray(phrase)) return phrase.map(drawn);
  if (typeof phrase !== 'object') return phrase;
  const { foreign, look } = phrase;
  return look === 'quoted' ? <Quoted text={foreign} /> : <Foreign class={look} text={foreign} />;
}

export const Words = ({ of }: { of: Phrase }) => <>{drawn(of)}</>;
