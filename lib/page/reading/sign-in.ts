const SIGN_IN =
  /^(sign ?in|log ?in|se connecter|connexion|anmelden|iniciar sesión|ログイン|登录)(\W+(or\W+)?(sign ?up|register|join))?$/i;
const SIGN_OUT = /(sign|log)[ _-]?(out|off)|déconne|abmelden|cerrar sesión|ログアウト|退出/i;
const SITES_OWN = ':is(header, nav, [role=banner], [role=navigation]) :is(a, button)';
/** Where a message or a post could hold a link of its own. */
const CONTENT = 'main, article, [role=main], [role=article], [role=document]';

/** Whether the site's own header offers to sign in, and so shows this page to anyone. */
export function offersSignIn(): boolean {
  if (window !== top) return false;
  const offers = [...document.querySelectorAll(SITES_OWN)].some(
    (control) => SIGN_IN.test(control.textContent?.trim() ?? '') && !control.closest(CONTENT),
  );
  const signsOut = (control: Element) =>
    SIGN_OUT.test(`${control.textContent?.slice(0, 30)} ${control.getAttribute('href')}`);
  return offers && ![...document.querySelectorAll('a, button')].some(signsOut);
}
