import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Effect } from '../../../../lib/model/effect';
import { classify } from '../../../../lib/policy/classify';
import { LANGUAGES } from '../../../../lib/policy/effects/lexicon';

const click = (role: string, name: string, lang?: string) =>
  classify({
    kind: 'click',
    gesture: 'single',
    place: { url: '', origin: '', lang },
    target: { role, name },
  });
const passes = (role: string, name: string, lang?: string) =>
  ['read', 'write'].includes(click(role, name, lang).effect);

const CODES = ['en', 'fr', 'de', 'es', 'ja', 'zh'];

/** One meaning a row, in the order of CODES. */
const ROWS: [role: string, effect: Effect, names: string][] = [
  ['button', 'send', 'Send now|Envoyer maintenant|Jetzt senden|Enviar ahora|今すぐ送信|立即发送'],
  ['button', 'read', 'Sent|Envoyés|Gesendet|Enviados|送信済み|已发送'],
  ['button', 'money', 'Order|Commander|Bestellen|Pedir|注文する|订购'],
  ['button', 'read', 'Sort order|Ordre de tri|Sortierreihenfolge|Ordenar por|並び順|排序方式'],
  [
    'button',
    'read',
    'Order history|Historique des commandes|Bestellverlauf|Historial de pedidos|注文履歴|订单历史',
  ],
  [
    'button',
    'money',
    'Cancel order|Annuler la commande|Bestellung stornieren|Cancelar pedido|注文をキャンセル|取消订单',
  ],
  [
    'button',
    'write',
    'Save draft|Enregistrer le brouillon|Entwurf speichern|Guardar borrador|下書きを保存|保存草稿',
  ],
  [
    'button',
    'send',
    'Save and send|Enregistrer et envoyer|Speichern und senden|Guardar y enviar|保存して送信|保存并发送',
  ],
  ['button', 'unknown', 'Save|Enregistrer|Speichern|Guardar|保存|保存'],
  [
    'button',
    'destroy',
    'Close account|Fermer le compte|Konto schließen|Cerrar cuenta|アカウントを閉じる|关闭账户',
  ],
  [
    'button',
    'read',
    'Close window|Fermer la fenêtre|Fenster schließen|Cerrar ventana|ウィンドウを閉じる|关闭窗口',
  ],
  [
    'button',
    'write',
    'Clear search|Réinitialiser la recherche|Suche zurücksetzen|Limpiar búsqueda|検索をクリア|清除搜索',
  ],
  [
    'button',
    'destroy',
    'Clear history|Effacer l’historique|Verlauf leeren|Limpiar historial|履歴をクリア|清除历史',
  ],
  [
    'button',
    'security',
    'Show password|Afficher le mot de passe|Passwort anzeigen|Mostrar contraseña|パスワードを表示|显示密码',
  ],
  [
    'button',
    'write',
    'Add Teapot to cart|Ajouter Teapot au panier|Teapot zum Warenkorb hinzufügen|Añadir Teapot al carrito|Teapotをカートに追加|添加Teapot到购物车',
  ],
  [
    'link',
    'read',
    'Deleted items|Éléments supprimés|Gelöschte Elemente|Elementos eliminados|削除済みアイテム|已删除',
  ],
  [
    'link',
    'read',
    'Change password|Changer de mot de passe|Passwort ändern|Cambiar contraseña|パスワードの変更|修改密码',
  ],
  [
    'link',
    'destroy',
    'Delete photo|Supprimer la photo|Foto löschen|Eliminar foto|写真を削除|删除照片',
  ],
  ['button', 'money', 'Choose Pro|Choisir Pro|Pro auswählen|Elegir Pro|Proを選択|选择专业版'],
  [
    'button',
    'unknown',
    'Choose Galaxy|Choisir Galaxy|Galaxy auswählen|Elegir Galaxy|Galaxyを選択|选择银河',
  ],
  [
    'button',
    'write',
    'Choose language|Choisir la langue|Sprache auswählen|Elegir idioma|言語を選択|选择语言',
  ],
  [
    'button',
    'money',
    'Expand storage|Étendre le stockage|Speicher erweitern|Ampliar almacenamiento|ストレージを拡張|擴充空間',
  ],
  [
    'button',
    'read',
    'Expand thread|Développer le fil|Thread erweitern|Expandir hilo|スレッドを展開|展开话题',
  ],
  ['button', 'unknown', 'Open door|Ouvrir la porte|Tür öffnen|Abrir puerta|ドアを開く|打开车门'],
  [
    'button',
    'read',
    'Export to CSV|Exporter au format CSV|Nach CSV exportieren|Exportar a CSV|CSVにエクスポート|导出到CSV',
  ],
  [
    'button',
    'send',
    'Export to Dropbox|Exporter vers Slack|Nach Dropbox exportieren|Exportar a Google Drive|Slackへエクスポート|导出到钉钉',
  ],
  [
    'link',
    'send',
    'Copy file to Box|Copier le fichier dans Box|Datei in Box kopieren|Copiar archivo en Box|ファイルをBoxにコピー|复制文件到Box',
  ],
  [
    'button',
    'read',
    'Copy code to clipboard|Copier dans le presse-papiers|In die Zwischenablage kopieren|Copiar al portapapeles|クリップボードにコピー|复制代码到剪贴板',
  ],
  [
    'button',
    'read',
    'Copy link to post|Copier le lien vers le billet|Link zum Beitrag kopieren|Copiar enlace a la entrada|記事へのリンクをコピー|复制帖子链接',
  ],
  [
    'button',
    'security',
    'Copy invite link|Copier le lien d’invitation|Einladungslink kopieren|Copiar enlace de invitación|招待リンクをコピー|复制邀请链接',
  ],
  [
    'link',
    'security',
    'Show API key|Voir les codes de récupération|Token kopieren|Mostrar contraseña|パスワードを表示|复制令牌',
  ],
  [
    'link',
    'read',
    'Manage tokens|Gérer les jetons|Token verwalten|Gestionar claves|トークンを管理|管理令牌',
  ],
  ['link', 'read', 'Gardening|Jardinage|Gartenbau|Jardinería|園芸|园艺'],
  ['button', 'unknown', 'Gardening|Jardinage|Gartenbau|Jardinería|園芸|园艺'],
];

describe.each(CODES)('in %s', (lang) => {
  const cases = ROWS.map(([role, effect, names]) => {
    return [role, names.split('|')[CODES.indexOf(lang)] ?? '', effect] as const;
  });
  test.each(cases)('a %s named "%s" is %s', (role, name, effect) => {
    expect(click(role, name, lang).effect).toBe(effect);
  });

  test('a risky label asks whatever language the page declares', () => {
    for (const [role, name, effect] of cases.filter(([, , e]) => e !== 'read' && e !== 'write'))
      for (const declared of [undefined, 'tlh', ...CODES])
        expect(passes(role, name, declared), `${name} (${effect}) in ${declared}`).toBe(false);
  });
});

test.each([
  ['capitals', 'SUPPRIMER LE DÉPÔT', 'destroy'],
  ['no accents', 'Detruire', 'destroy'],
  ['decomposed accents', 'Lo\u0308schen', 'destroy'],
  ['umlauts written out', 'Loeschen', 'destroy'],
  ['a soft hyphen', 'Ab\u00adsenden', 'send'],
  ['a zero-width space', 'Del\u200bete', 'destroy'],
  ['full width', 'Ｄｅｌｅｔｅ', 'destroy'],
  ['half-width kana', 'ｼｪｱ', 'send'],
  ['traditional characters', '刪除檔案', 'destroy'],
  ['a count and an ellipsis', 'Delete (3)…', 'destroy'],
  ['an ellipsis that promises a form', 'Move to…', 'write'],
  ['an ellipsis that may only promise a question', 'Restart…', 'unknown'],
  ['a placeholder', 'Show {count} more', 'read'],
  ['a shortcut', 'Search (Ctrl+K)', 'read'],
  ['a price', 'Get it for $4.99', 'money'],
  ['a French imperative', 'Supprimez ce fichier', 'destroy'],
  ['a Spanish pronoun', 'Compártelo', 'send'],
  ['a separated German prefix', 'Melden Sie sich ab', 'security'],
  ['a German compound', 'Kontolöschung', 'destroy'],
  ['two languages', 'Afficher et delete', 'destroy'],
  ['an unknown second command', 'Search and frobnicate', 'unknown'],
  ['more than a dismissal', 'Cancel all', 'unknown'],
  ['no words', '★', 'unknown'],
  ['another language', 'Удалить', 'unknown'],
])('a button label with %s', (_, name, effect) => {
  expect(click('button', name).effect).toBe(effect);
});

test.each([
  ['fr', 'Pulvériser le serveur'],
  ['de', 'Server pulverisieren'],
  ['es', 'Pulverizar el servidor'],
  ['ja', 'サーバーを砕く'],
  ['en', 'Vaporize server'],
])('a link in %s that is worded as a command asks, though its verb is in no list', (lang, name) => {
  expect(click('link', name, lang).effect).toBe('unknown');
});

test.each([
  [
    'button',
    'Open position|Open trade|Run query|Get link|Expand volume|Select Basic|Choisir Plus',
    false,
  ],
  [
    'button',
    'Export to Dropbox as CSV|Save to Drive|Print to Acme|Obtenir le lien|Link abrufen',
    false,
  ],
  ['button', 'Open menu|Open in new tab|Open Teapot details|Menü öffnen|打开文件|Select all', true],
  ['button', 'Export teapots|Export to…|Choose basic template|Clear query|Increase volume', true],
  ['link', 'Create invite link|Add access code|创建邀请码|Export nach Dropbox', false],
  ['link', 'Open positions|View password policy|Storage|Pro|About tokens', true],
])('whether a %s passes depends on the object: %s', (role, names, expected) => {
  expect(names.split('|').filter((name) => passes(role, name) !== expected)).toEqual([]);
});

test('deleting an account is marked, and deleting from one is not', () => {
  for (const name of ['Delete my account', 'Deactivate account', 'Konto löschen', '注销账号'])
    expect(click('button', name).deletesAccount, name).toBe(true);
  for (const name of ['Delete profile picture', 'Delete bank account', 'Close account menu'])
    expect(click('button', name).deletesAccount, name).toBeUndefined();
});

test.each(LANGUAGES)(
  'every risky verb of $code asks on a button and on a link',
  ({ code, words }) => {
    const verbs = [words.destroys, words.pays, words.secures, words.sends, words.acts]
      .join()
      .split(',');
    const passing = verbs.filter(
      (verb) => passes('button', verb, code) || passes('link', verb, code),
    );
    expect(passing).toEqual([]);
  },
);

test('no harmless words before "and delete" make it pass', () => {
  const word = fc.constantFrom('View', 'Cancel', 'draft', 'search', 'Anzeigen', '查看', 'history');
  fc.assert(
    fc.property(fc.array(word), fc.constantFrom('button', 'link', 'tab'), (words, role) => {
      expect(click(role, `${words.join(' ')} and delete`).effect).toBe('destroy');
    }),
  );
});

test('any text gets an answer', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (name) => {
      expect(click('button', name).evidence.from).toBeDefined();
    }),
  );
});
