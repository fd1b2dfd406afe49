import '../../support/own-modules';
import { expect, test, vi } from 'vitest';
import { parseRulesFile } from '../../../lib/policy/files/rules-file';
import { faultText } from '../../../lib/ui/import-rules';
import fr from '../../../public/_locales/fr/messages.json';

const messages: Record<string, { message: string }> = fr;
vi.mock('webextension-polyfill', () => ({
  default: {
    i18n: {
      getMessage: (key: string, values: string[]) =>
        messages[key]?.message.replace(/\$(\d)/g, (_, slot) => values[slot - 1] ?? ''),
    },
  },
}));

test.each([
  ['', 'Ligne 1, colonne 1. Le fichier est vide.'],
  ['{}', '"rules". Cette clé manque.'],
  ['null', ': null. Il faut un objet'],
  ['{"version": 3, "rules": []}', '"version" : 3. Valeurs admises : 1'],
  ['```json\n[]\n```', '"```json". Ce n’est pas du JSON valide.'],
  ['[{"verdict": "deny"} {}]', 'colonne 22. Ce n’est pas du JSON valide : il manque « , ».'],
  ['[{"verdict": "permit"}]', 'règle 1, "verdict" : "permit". Valeurs admises : allow, ask, deny.'],
  ['[{"verdict": "deny", "kinds": "click"}]', '"kinds" : "click". Il faut une liste'],
  ['[{"verdict": "deny", "site": 3}]', '"site" : 3. Il faut un texte'],
  ['[{"verdict": "deny", "sit": "a.example"}]', 'règle 1 : "sit". Cette clé est inconnue.'],
  ['[{"verdict": "deny", "verdict": "allow"}]', '"verdict". Cette clé figure deux fois.'],
  ['[{"verdict": "allow"}]', 'règle 1, "site". Une règle qui autorise exige un site.'],
  ['[{"verdict": "deny", "site": "ftp://me:secret@a.example"}]', '"ftp://a.example". Seuls les'],
  ['[{"verdict": "deny", "expires": "31/01/2027"}]', '"31/01/2027". L’échéance n’est pas'],
  ['{"rules": [], "blockedSites": ["*.com"]}', '"blockedSites" 1 : "*.com". Ce joker couvre'],
])('the fault of %j is told in French', (text, told) => {
  const parsed = parseRulesFile(text);
  expect(parsed.ok || faultText(parsed.fault).replaceAll('\u00a0', ' ')).toContain(told);
});
