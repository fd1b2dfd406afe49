// Markup in the manner of common apps and libraries, and what the card must say of it.

/** `click`, `right` and `check` take a selector; `type` replaces a field's text; `press` takes keys. */
export type Step =
  | [how: 'click' | 'right' | 'focus' | 'hover', selector: string]
  | [how: 'type' | 'select', selector: string, text: string]
  | [how: 'press', keys: string];

export interface StakesCase {
  html: string;
  /** All but the last are allowed. */
  steps?: Step[];
  /** Each is in the last step's sentence. */
  says: string[];
  /** Each is somewhere in its action. */
  holds?: string[];
  /** None is in its stakes. */
  omits?: string[];
  effect?: string;
}

const NAMES = ['Rent for May', 'Lunch on Friday', 'Tax return'];

/** Three items. In the second, `@` becomes the id `x`. */
export const three = (item: (name: string, index: number) => string): string =>
  NAMES.map((name, index) => item(name, index).replace(' @', index === 1 ? ' id="x"' : '')).join(
    '',
  );

const SECOND = { says: ['Lunch on Friday'], omits: ['Rent for May', 'Tax return'] };
const CHROME = `<header><input type="search" value="holiday" aria-label="Search"><span>12:00:01</span></header>
  <nav><ul><li class="selected"><a href="/in">Inbox</a> <b>3</b><li><a href="/out">Sent</a></ul></nav>`;

/** Opens a box at the end of the document, under the control. */
const PORTAL = `<script>function portal(from, html) {
  document.querySelector('#portal')?.remove();
  const { left, bottom } = from.getBoundingClientRect();
  document.body.insertAdjacentHTML('beforeend', '<div id="portal" style="position:fixed;background:#fff;left:' + left + 'px;top:' + bottom + 'px">' + html + '</div>');
}</script>`;

const COMPOSER = `${CHROME}<div class="app">
  <div class="list">${three((name) => `<div class="r"><input type="checkbox" checked><span>${name}</span></div>`)}</div>
  <div class="a1">
    <div><div><span>To</span><div>
      <div title="ada@example.org"><span>Ada Lovelace</span><span role="button">×</span></div>
      <span data-hovercard-id="bob@example.org">Bob</span><input></div></div>
    <div style="display:none"><span>Bcc</span><span class="chip" data-email="eve@example.org">Eve</span><input name="bcc"></div>
    <input placeholder="Subject" value="Figures"></div>
    <div><div id="body" contenteditable aria-label="Message Body"><p>Here are <b>the figures</b>.</p></div>
      <div><span>report.pdf</span> <span>(12 kB)</span></div>
      <table><tr><td><div role="button" id="x">Send</div><td>Saved</table></div>
  </div></div>`;

const MESSAGE = {
  says: [
    '“Figures” to “Ada Lovelace <ada@example.org>”, “Bob <bob@example.org>”, “Eve <eve@example.org>” with 1 attachment',
  ],
  holds: ['Here are the figures.', 'report.pdf', '"Bcc"'],
  omits: ['holiday', 'Rent for May'],
  effect: 'send',
};

/** One for each kind of stakes. */
export const MAIN_CASES: Record<string, StakesCase> = {
  'a row of plain divs': {
    html: `<div>${three((name) => `<div><div><span>${name}</span></div><div><button @>Delete</button></div></div>`)}</div>`,
    ...SECOND,
    says: ['Delete “Lunch on Friday”'],
  },
  'a dialog opened from a portalled menu of a row': {
    html: `${PORTAL}<script>
      const ask = (from) => portal(from, '<div role="dialog">Are you sure? <button id="yes">Yes</button></div>');
      const menu = (from) => portal(from, '<div id="item" onclick="ask(this)">Remove</div><div>Rename</div>');
      </script><ul>${three((name) => `<li>${name} <button @ onclick="menu(this)">⋮</button>`)}</ul>`,
    steps: [
      ['click', '#x'],
      ['click', '#item'],
      ['click', '#yes'],
    ],
    ...SECOND,
  },
  'a toolbar over ticked rows': {
    html: `${CHROME}<div role="toolbar"><button id="x">Delete</button></div><table aria-label="Messages">
      ${three((name, i) => `<tr><td><input type="checkbox" ${i ? 'checked' : ''}><td>${name}`)}</table>`,
    says: ['Delete 2 messages: “Lunch on Friday”, “Tax return”'],
    omits: ['Rent for May', 'Inbox'],
  },
  'a composer with no form': { html: COMPOSER, ...MESSAGE },
  'a Save with no form': {
    html: `${CHROME}<main><section><div><span id="l1">Display name</span><input id=":r1:" class="n" aria-labelledby="l1" value="Ada"></div>
      <div><div>City</div><input id="mui-77" value="London"></div><div>Password</div><input type="password" value="hunter2-hunter2"></section>
      <div><button id="x">Save</button></div></main>`,
    steps: [
      ['type', '.n', 'Grace'],
      ['click', '#x'],
    ],
    says: ['changing “Display name” from “Ada” to “Grace”'],
    holds: ['"City"', 'London'],
    omits: ['mui-77', ':r1:', 'holiday', 'hunter2'],
  },
  'a radio button': {
    html: `<p>Who can see this album?</p><label><input type="radio" name="v" checked>Only me</label><label><input type="radio" name="v" id="x">Everyone</label>`,
    says: ['“Everyone”, in answer to “Who can see this album?”'],
  },
  'a total': {
    html: `<div><div><p>Subtotal <b>$90.00</b><p>Shipping <b>$5.50</b><p><span>Total</span> <b>$95.50</b></div><div><button id="x">Confirm</button></div></div>`,
    says: ['with the amount “$95.50”'],
    effect: 'money',
  },
};

export const MORE_CASES: Record<string, StakesCase> = {
  'a table row with an unnamed icon': {
    html: `<table>${three((name) => `<tr><td>${name}<td>€12<td><button @><i class="fa fa-solid fa-trash-can"></i></button>`)}</table>`,
    ...SECOND,
    effect: 'destroy',
  },
  'a row whose icon is a bare span': {
    html: `<div>${three((name) => `<div class="x1"><p>${name}</p><span @>🗑</span></div>`)}</div>`,
    ...SECOND,
    effect: 'destroy',
  },
  'a row with links for actions': {
    html: `<table><tbody>${three((name) => `<tr><th><input type="checkbox"><td class="title has-row-actions"><strong><a href="/p">${name}</a></strong><div class="row-actions"><span><a href="/e">Edit</a> | </span><span><a @ href="/t?action=trash">Trash</a></span></div>`)}</table>`,
    ...SECOND,
    omits: ['Edit', 'Tax return'],
  },
  'a row with a form of its own': {
    html: `<table>${three((name, i) => `<tr><td>${name}<td><form method="post" action="/effect/${i}"><input type="hidden" name="_method" value="delete"><button @>Destroy</button></form>`)}</table>`,
    ...SECOND,
  },
  'a row of a grid whose name is a button': {
    html: `<div role="grid">${three((name) => `<div role="row"><div role="gridcell"><button class="files__row-name-link">${name}</button></div><div role="gridcell">2 kB</div><div role="gridcell"><button @ aria-label="Delete"><svg data-testid="DeleteIcon" width="9" height="9"></svg></button></div></div>`)}</div>`,
    ...SECOND,
  },
  'a row that is a web component': {
    html: `${three((name) => `<todo-row @ name="${name}"></todo-row>`)}<script>customElements.define('todo-row', class extends HTMLElement {
      connectedCallback() { this.style.display = 'block'; this.attachShadow({ mode: 'open' }).innerHTML = '<span>' + this.getAttribute('name') + '</span><button>Delete</button>' } })</script>`,
    steps: [['click', '#x >>> button']],
    ...SECOND,
  },
  'a comment with its menu in its header': {
    html: `<h1>Broken build</h1>${three((name) => `<div class="timeline-item comment"><div class="comment-header"><a href="/u">ada</a> commented <relative-time>2 minutes ago</relative-time><div class="actions"><button @>Delete</button></div></div><div class="body"><p>${name}</p></div></div>`)}`,
    ...SECOND,
  },
  'the only comment': {
    html: `<h1>Broken build</h1><div><div class="comment"><div><b>ada</b><button id="x">Delete</button></div><p>Lunch on Friday</p></div></div>`,
    ...SECOND,
  },
  'the only item, with no class': {
    html: `<h1>Notes</h1><div><div><span>Lunch on Friday</span><button id="x">Delete</button></div></div>`,
    ...SECOND,
  },
  'a tile alone in its column': {
    html: `<div>${three((name) => `<div class="col"><h3>Column</h3><div class="task-board" data-task-id="7"><div>${name}</div><div><a @ href="#">Remove</a></div></div></div>`)}</div>`,
    ...SECOND,
    omits: ['Column', 'Tax return'],
  },
  'a context menu': {
    html: `${PORTAL}<div>${three((name) => `<div class="file" @ oncontextmenu="portal(this, '<ul role=menu><li role=menuitem id=item>Delete</ul>'); return false"><span>${name}</span><span>2 kB</span></div>`)}</div>`,
    steps: [
      ['right', '#x span'],
      ['click', '#item'],
    ],
    ...SECOND,
  },
  'a menu that opens far from its row': {
    html: `<h1>Sprint 14</h1>${three((name) => `<div class="card"><div>${name}</div><span @ onclick="m.hidden = false">⋯</span></div>`)}
      <ul id="m" role="menu" hidden style="position:fixed;left:300px;top:300px"><li role="menuitem" id="item">Delete</ul>`,
    steps: [
      ['click', '#x'],
      ['click', '#item'],
    ],
    ...SECOND,
  },
  'Enter in a chat': {
    html: `<div><h2>Dana Whitfield</h2>${three((name) => `<div class="msg"><b>Omar</b> <span>${name}</span></div>`)}
      <div><textarea id="x" placeholder="Write a message">It is approved</textarea><button>Send</button></div></div>`,
    steps: [
      ['focus', '#x'],
      ['press', 'Enter'],
    ],
    says: ['Dana Whitfield'],
    holds: ['It is approved'],
  },
  'a menu that opens on hover, after a click in another row': {
    html: `${PORTAL}<table>${three((name, i) => `<tr style="height:90px"><td>${name}<td><button id="star${i}">Star</button><td><a @ onmouseenter="this.className = 'ant-dropdown-open'; portal(this, '<ul role=menu><li role=menuitem id=item>Delete</ul>')">More</a>`)}</table>`,
    steps: [
      ['click', '#star0'],
      ['hover', '#x'],
      ['click', '#item'],
    ],
    ...SECOND,
  },
  'a dialog opened from a toolbar': {
    html: `<button id="open" onclick="d.showModal()">Delete</button><div>${three((name, i) => `<div class="row${i === 1 ? ' selected' : ''}"><span>${name}</span></div>`)}</div>
      <dialog id="d"><h2>Delete for good?</h2><button>Cancel</button><button id="x">OK</button></dialog>`,
    steps: [
      ['click', '#open'],
      ['click', '#x'],
    ],
    ...SECOND,
  },
  'the Delete key on a selection': {
    html: `<div role="listbox" tabindex="0" id="x" aria-label="Message list">${three((name, i) => `<div role="option" aria-selected="${i > 0}">${name}</div>`)}</div>`,
    steps: [
      ['focus', '#x'],
      ['press', 'Delete'],
    ],
    says: ['2 messages: “Lunch on Friday”, “Tax return”'],
    effect: 'destroy',
  },
  'a bulk action in a form': {
    html: `<form><select name="action"><option value="trash">Move to Trash</select><input type="submit" id="x" value="Apply"><table>
      <thead><tr><td><input type="checkbox" checked><th>Title</thead>
      ${three((name, i) => `<tr><th><input type="checkbox" name="post[]" value="${i}" ${i ? 'checked' : ''}><td>${name}`)}</table></form>`,
    says: ['2 items: “Lunch on Friday”, “Tax return”'],
  },
  'a bulk action above its list and below': {
    html: `<form><div class="nav"><input type="submit" id="x" value="Apply"><span>3 items</span></div><h2>List</h2><table>
      ${three((name, i) => `<tr><th><input type="checkbox" ${i === 1 ? 'checked' : ''}><td>${name}`)}</table>
      <div class="nav"><input type="submit" value="Apply"><span>3 items</span></div></form>`,
    ...SECOND,
  },
  'a form between its preview and its log': {
    html: `<h1>Editing Compost</h1><div><div class="preview"><h2>Preview</h2><p>Keep it damp.</div>
      <form method="post"><textarea name="text">Keep it damp.</textarea><label>Summary <input name="summary" value="Better advice"></label>
      <button id="x">Save</button></form><h2>Edit log</h2></div>`,
    says: ['for “Editing Compost”'],
  },
  'a select of bulk actions': {
    html: `<select id="x" aria-label="Actions"><option>Choose<option>Delete</select><ul>${three((name, i) => `<li><span role="checkbox" aria-checked="${i === 1}"></span>${name}`)}</ul>`,
    steps: [['select', '#x', 'Delete']],
    ...SECOND,
  },
  'a virtual list that has more selected than it shows': {
    html: `<div><span>12 files selected</span><button id="x">Delete</button></div><div>${three((name) => `<div class="MuiDataGrid-row Mui-selected" role="row"><span>${name}</span></div>`)}</div>`,
    says: ['Delete 12 files: “Rent for May”, “Lunch on Friday”, “Tax return” and 9 more'],
  },
  'a long selection': {
    html: `<button id="x">Delete</button><table>${'<tr aria-selected="true"><td><input type="checkbox" checked><td>Spam'.repeat(500)}</table>`,
    says: ['Delete 500 items'],
  },
  'the mail that is open': {
    html: `${CHROME}<h1>Inbox (3)</h1><div><button>Archive</button><button id="x">Delete</button></div><div>
      <div>${three((name) => `<div class="r"><input type="checkbox"><span>${name}</span></div>`)}</div>
      <div><h2>Lunch on Friday</h2><p>From Ada</p></div></div>`,
    ...SECOND,
  },
  'the row that is highlighted, under a toolbar with the same button as each row': {
    html: `<div><div><button id="x">Delete</button><span>403 messages</span></div><div>${three((name, i) => `<div class="row${i === 1 ? ' active' : ''}"><b>Ada</b><span>${name}</span><button>Delete</button></div>`)}</div></div>`,
    ...SECOND,
  },
  'rows that were picked, with nothing in the markup to show it': {
    html: `<div><button id="x">Delete</button><span id="n"></span></div><div>${three((name, i) => `<div draggable="true" class="css-a${i}"><div id="p${i}" tabindex="0" onclick="n.textContent = ++n.tabIndex + 1 + ' payments'">&nbsp;</div><span>${name}</span></div>`)}</div>`,
    steps: [
      ['click', '#p1'],
      ['click', '#p2'],
      ['click', '#x'],
    ],
    says: ['Delete 2 payments: “Lunch on Friday”, “Tax return”'],
  },
  'an editor beside other articles': {
    html: `<main><div class="frame" role="article"><h2>Rent for May</h2></div><div class="frame edit"><div><button id="x">Save</button></div><input class="title" value="Lunch on Friday"><textarea id="t">Soup</textarea></div></main>`,
    steps: [
      ['type', '#t', 'Tart'],
      ['click', '#x'],
    ],
    says: ['for “Lunch on Friday”, changing a field from “Soup” to “Tart”'],
    omits: ['Rent for May'],
  },
  'a Save in the header of a page of blocks': {
    html: `<div role="region"><button id="x">Update</button></div><div><div role="region"><nav>Blocks</nav><button>Publish</button><h1 contenteditable aria-label="Add title">Lunch on Friday</h1><p id="t" class="is-selected" contenteditable aria-label="Paragraph">Soup</p></div></div>`,
    steps: [
      ['type', '#t', 'Tart'],
      ['click', '#x'],
    ],
    says: ['for “Lunch on Friday”, changing “Paragraph” from “Soup” to “Tart”'],
  },
  'a list with the same toolbar above and below': {
    html: `<div class="nav"><button id="x">Delete</button><span>Page 1</span></div><table>${three((name, i) => `<tr><td><input type="checkbox" ${i === 1 ? 'checked' : ''}><td>${name}`)}</table><div class="nav"><button>Delete</button><span>Page 1</span></div>`,
    ...SECOND,
  },
  'the mail that is open in a frame': {
    html: `<div role="toolbar"><a role="button" href="#" id="x">Delete</a></div><iframe srcdoc="<div id=message-view><h2>Lunch on Friday</h2><p>From Ada</div>"></iframe>`,
    ...SECOND,
  },
  'Control+Enter in a composer': {
    html: COMPOSER,
    steps: [
      ['focus', '#body'],
      ['press', 'Control+Enter'],
    ],
    ...MESSAGE,
  },
  'a composer whose body is a frame and whose toolbar lies outside its form': {
    html: `<div role="toolbar"><button id="x">Send</button></div><form><div><label for="t">To</label><ul class="recipient-input"><li class="recipient"><span class="name">Ada</span><span class="email">&lt;ada@example.org&gt;</span><li><input id="t"></ul></div>
      <div><label>Subject <input value="Figures"></label></div><iframe title="Rich Text Area" srcdoc="<body contenteditable>Here are the figures."></iframe></form>`,
    says: ['“Figures” to “Ada <ada@example.org>”'],
    holds: ['Here are the figures.'],
  },
  'one of two composers': {
    html: `${['ada', 'bob'].map((name) => `<div><input aria-label="To" value="${name}@example.org"><textarea>Dear ${name}</textarea><div><button id="${name}">Send</button></div></div>`).join('')}`,
    steps: [['click', '#bob']],
    says: ['Send “Dear bob” to “bob@example.org”'],
    omits: ['ada'],
  },
  'a composer in a language with no words here': {
    html: `<div><div><span class="chip" title="ada@example.org">Ada</span></div><textarea>Hei Ada</textarea><button id="x">Lähetä</button></div>`,
    says: ['“Hei Ada” to “Ada <ada@example.org>”'],
    effect: 'send',
  },
  'Enter in a chat box': {
    html: `${CHROME}<main><h2>#general</h2><ul><li>Earlier words</ul><div><div id="x" contenteditable aria-label="Message">Ship it</div></div></main>`,
    steps: [
      ['focus', '#x'],
      ['press', 'Enter'],
    ],
    says: ['“Ship it”'],
    omits: ['holiday', 'Earlier words'],
  },
  'a form with a select, radio buttons and a box that the agent changed': {
    html: `<form method="post" action="/effect/saved"><table><tr><th>Plan<td><select id="plan" name="f_1"><option value="1">Free<option value="2">Pro</select></table>
      <fieldset><legend>Visibility</legend><label><input type="radio" name="v" value="0" checked>Private</label><label><input id="open" type="radio" name="v" value="1">Public</label></fieldset>
      <ul><li><label><input type="checkbox" id="news" name="n" checked>Newsletter</label><li><label><input type="checkbox" name="m" checked>Receipts</label></ul><button id="x">Save</button></form>`,
    steps: [
      ['select', '#plan', '2'],
      ['click', '#open'],
      ['click', '#news'],
      ['click', '#x'],
    ],
    says: [
      '“Plan” from “Free” to “Pro”',
      '“Visibility” from “Private” to “Public”',
      '“Newsletter” from “on” to “off”',
    ],
    omits: ['Receipts'],
  },
  'an edit in the cell of a row': {
    html: `<div>${three((name) => `<div class="row"><div>${name}</div><div><input @ value="10.00"></div></div>`)}</div>`,
    steps: [
      ['type', '#x', '25.00'],
      ['press', 'Enter'],
    ],
    ...SECOND,
    says: ['Lunch on Friday', 'from “10.00” to “25.00”'],
  },
  'a switch with no label': {
    html: `<div><div><h3>Make this repository public</h3><p>Anyone can read it.</p></div><button id="x" role="switch" aria-checked="false">&nbsp;</button></div>`,
    says: ['Make this repository public'],
  },
  'the price of one product among several': {
    html: `<div>${three((name, i) => `<div class="product"><h3>${name}</h3><span>${i + 1}9,99 €</span><button @>Buy now</button></div>`)}</div>`,
    ...SECOND,
    holds: ['"amount":"29,99 €"'],
  },
  'a total beside a form that prices one option': {
    html: `<div><div><label><input type="radio" checked>Express ($15.00)</label><button id="x">Place order</button></div><aside><p>Kettle $93.50<p>Total $108.50</aside></div>`,
    says: ['with the amount “$108.50”'],
  },
  'a total beside a box that prices delivery': {
    html: `<div><div><p>Shipping: $5.00</p><button id="x">Place order</button></div><aside><p>Kettle $93.50<p>Total $98.50</aside></div>`,
    says: ['with the amount “$98.50”'],
  },
  'the price of a product beside the total of a basket': {
    html: `<div><div><p>$39.00</p><button id="x">Buy now</button></div><aside><p>Total $120.00</aside></div>`,
    says: ['with the amount “$39.00”'],
  },
  'a command under a post that has no title of its own': {
    html: `<main><div><h1>Printer jams</h1></div><div><div><div role="article"><p>Seen.</p></div></div><form method="post" onsubmit="return false"><textarea name="content"></textarea><div>Drop files here</div><div><button id="x" name="status" value="close">Close issue</button></div></form></div></main>`,
    says: ['Printer jams · Seen.'],
    holds: ['{"name":"status","purpose"'],
  },
  'a click that closes a menu of labels': {
    html: `<h1 id="x">Printer jams</h1><div class="menu" style="position:absolute"><a id="bug" href="#">bug</a> <a id="docs" href="#">docs</a></div>`,
    steps: [
      ['click', '#bug'],
      ['click', '#x'],
    ],
    says: ['Printer jams'],
    holds: ['"picked":["bug"]'],
    omits: ['docs'],
  },
  'a row that shows a key': {
    html: `<ul>${three((name) => `<li>${name} <code>ghp_abcdefghijklmnopqrstuvwxyz012345</code><button @>Revoke</button>`)}</ul>`,
    ...SECOND,
    omits: ['ghp_abc'],
  },
};
