import type { ComponentChildren } from 'preact';

export function Fold(props: { summary: string; open?: boolean; children: ComponentChildren }) {
  return (
    <details class="fold" open={props.open}>
      <summary>{props.summary}</summary>
      {props.children}
    </details>
  );
}
