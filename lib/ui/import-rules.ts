import { type Fault, MAX_FILE_LENGTH, nameOf } from '../policy/files/json-file';
import { parseRulesFile } from '../policy/files/rules-file';
import { listed } from './format';
import { counted, t, word } from './i18n';
import { errorText } from './toast';
import { ask } from './worker-client';

export interface Imported {
  tone: 'info' | 'danger';
  text: string;
}

/** This many bytes are past the limit in any encoding, so the rest need not be read. */
const ENOUGH_BYTES = 4 * (MAX_FILE_LENGTH + 2);

/** Unlike `file.text()`, a FileReader knows UTF-16 by its byte-order mark. */
const textOf = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file.slice(0, ENOUGH_BYTES));
  });

const entryName = (list: string, number: number) =>
  list === 'rules' ? t('faultRule', `${number}`) : `"${list}" ${number}`;

export function faultText({ line, column, path, cause, found, expected = '' }: Fault): string {
  const place = [t('faultPlace', `${line}`, `${column}`), nameOf(path, entryName)];
  const quoted = found ? t('afterColon', found) : '';
  return `${place.filter(Boolean).join(', ')}${quoted}. ${word('problem', cause, expected)}`;
}

export async function importRules(file: File): Promise<Imported> {
  const failed = (why: string): Imported => ({
    tone: 'danger',
    text: t('importFailed', file.name, why),
  });
  try {
    const parsed = parseRulesFile(await textOf(file));
    if (!parsed.ok) return failed(faultText(parsed.fault));
    const { rules, ignored } = parsed;
    const added = await ask({ type: 'import-rules', rules });
    const sentences = [
      counted('imported', added),
      added < rules.length && counted('importedAlready', rules.length - added),
      ignored.length > 0 && t('importIgnored', listed(ignored, 'conjunction')),
    ];
    return { tone: 'info', text: sentences.filter(Boolean).join(' ') };
  } catch (error) {
    return failed(errorText(error));
  }
}
