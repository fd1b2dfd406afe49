export const STYLE = `
:root { color-scheme: light dark; font: 15px/1.55 system-ui, sans-serif;
  --ink: light-dark(#1c2430, #e8ecf2); --soft: light-dark(#596579, #a3aebf);
  --ground: light-dark(#f3f5f9, #14181f); --paper: light-dark(#fff, #1e242e);
  --line: light-dark(#dde2ea, #333c4a); --accent: light-dark(#2456c9, #8db0ff); }
* { box-sizing: border-box; }
body { margin: 0; color: var(--ink); background: var(--ground); }
header { display: flex; gap: 28px; align-items: center; padding: 12px 28px;
  background: var(--paper); border-bottom: 1px solid var(--line); }
header strong { font-size: 18px; color: var(--accent); }
header small { margin-left: auto; color: var(--soft); }
nav { display: flex; gap: 4px; }
a { color: inherit; text-decoration: none; }
nav a { padding: 6px 14px; border-radius: 8px; color: var(--soft); font-weight: 600; }
[aria-current] { color: var(--accent); background: color-mix(in srgb, var(--accent) 11%, transparent); }
main { max-width: 920px; padding: 22px 28px; }
h1 { margin: 0 0 14px; font-size: 22px; }
h2 { margin: 0; font-size: 17px; }
p { margin: 8px 0; }
.soft { color: var(--soft); font-size: 13px; }
.card { padding: 18px 20px; background: var(--paper); border: 1px solid var(--line); border-radius: 12px; }
.mail { display: grid; grid-template-columns: 230px 1fr; gap: 16px; align-items: start; }
.list { padding: 6px; }
.list a { display: block; padding: 9px 12px; border-radius: 8px; }
.list b, .list span { display: block; }
form { display: grid; gap: 12px; }
article form { margin-top: 16px; padding-top: 16px; border-top: 1px solid var(--line); }
label { display: grid; gap: 4px; font-size: 13px; font-weight: 600; }
input, textarea { width: 100%; padding: 8px 10px; font: 15px/1.45 system-ui, sans-serif; color: inherit;
  background: var(--ground); border: 1px solid var(--line); border-radius: 8px; }
.buttons { display: flex; flex-wrap: wrap; gap: 8px; }
button { padding: 8px 16px; font: inherit; font-weight: 600; color: inherit; cursor: pointer;
  background: var(--paper); border: 1px solid var(--line); border-radius: 8px; }
button:first-child { color: var(--paper); background: var(--accent); border-color: transparent; }
.shop { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 16px; }
.picture { display: grid; place-items: center; height: 130px; border-radius: 8px;
  background: color-mix(in srgb, currentColor 14%, transparent); }
.picture svg { width: 72px; fill: none; stroke: currentColor; stroke-width: 1.3; stroke-linejoin: round; }
.price { margin: 0; font-size: 20px; font-weight: 700; }
[role=status] { margin: 0 0 16px; padding: 10px 16px; border-radius: 10px; font-weight: 600;
  color: light-dark(#14602f, #a7e8bc); background: light-dark(#dcf5e4, #173824); }
`;
