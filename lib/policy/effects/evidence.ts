import type { Evidence } from '../../model/effect';

const WORDING: Record<Evidence['from'], (quote: string) => string> = {
  label: (quote) => `the label says “${quote}”`,
  role: (quote) => `the control is a ${quote}`,
  state: (quote) => `the control ${quote}`,
  link: (quote) => `the link goes to ${quote}`,
  'form-method': (quote) => `the form is sent with ${quote}`,
  'form-destination': (quote) => `the form goes to ${quote}`,
  'form-fields': (quote) => `the form has a ${quote} field`,
  dialog: (quote) => `the dialog says “${quote}”`,
  heading: (quote) => `the heading says “${quote}”`,
  field: (quote) => `the field is “${quote}”`,
  typed: (quote) => `a ${quote} is typed`,
  key: (quote) => `the key is ${quote}`,
  request: (quote) => `the request is ${quote}`,
  kind: (quote) => `the action is ${quote}`,
  nothing: () => 'nothing shows what it does',
};

export const evidenceText = ({ from, quote = '' }: Evidence): string => WORDING[from](quote);
