import { describe, expect, test } from 'vitest';
import { reachOf } from '../../../lib/policy/requests/script';

describe("a script's reach", () => {
  test.each([
    'document.title',
    '() => [...document.querySelectorAll("a")].map((a) => ({ text: a.innerText.trim(), href: a.href }))',
    'async () => { await new Promise((r) => setTimeout(r, 10)); return JSON.stringify(window.state); }',
    '() => { const out = []; for (const e of document.links) out.push(e.href); return out.sort(); }',
    '() => { const seen = {}; let n = 0; document.body.childNodes.forEach((e) => { seen[e.nodeName] = n++; }); return seen; }',
    'function () { return getComputedStyle(this).color + localStorage.getItem("a"); }',
    'new URL(location.href).pathname.split("/").filter(Boolean)',
    'new Promise(requestAnimationFrame)',
    'new URL(location.href).searchParams.get("q") + new Date().getFullYear()',
    'Object.assign({}, document.body.dataset)',
    'out.textContent.replace(/ /g, "") + document.title.replace("a", "b")',
    'Array.prototype.slice.call(document.images)',
  ])('is reading: %s', (source) => expect(reachOf(source)).toBe('reads'));

  test.each([
    ['scrollTo(0, 500)', 'scrolls'],
    ['(e) => e.scrollIntoView()', 'scrolls'],
    ['x.focus()', 'focuses'],
    ['document.querySelector("#a").click()', 'controls'],
    ['(e) => { e.value = "a"; e.dispatchEvent(new Event("input")); }', 'controls'],
  ])('of %s is %s', (source, reach) => expect(reachOf(source)).toBe(reach));

  test.each([
    'fetch("/a")',
    'api.save()',
    '$("#buy").click()',
    'queue.push(1)',
    'db.exec("DELETE FROM notes")',
    'window.app.editor.replaceAll("a", "b")',
    'room.join()',
    'Object.assign(state, { open: true })',
    'store.get("/a")',
    'state.open = true',
    'draft = "a"',
    'var api = 1',
    'function save() {}; 1',
    '["/a"].map(fetch)',
    '["/a"].map(api.remove)',
    '({ map: fetch }).map("/a")',
    '() => { const o = {}; o.find = api.pay; o.find(); }',
    '() => { { const fetch = () => 1; } fetch("/a"); }',
    '() => { let f = () => 1; f = api.pay; f(); }',
    '(pay) => pay()',
    'window["fe" + "tch"]("/a")',
    'setTimeout("pay()")',
    'setTimeout(api.pay)',
    'Promise.resolve().then(api.pay)',
    '[api.pay].forEach(setTimeout)',
    'JSON.stringify({ toJSON: api.pay })',
    'location.replace("/a")',
    'dispatchEvent(new CustomEvent("save"))',
    'new WebSocket("ws://a")',
    'import("/a.js")',
    'eval("1")',
    'tag`a`',
    'delete state.a',
    'for (state.a of [1]);',
    'not javascript at all',
  ])('is anything: %s', (source) => expect(reachOf(source)).toBe('code'));
});
