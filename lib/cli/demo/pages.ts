// Every string here is our own: the pages never show what was posted to them.
import { STYLE } from './style';

const MAILS = [
  {
    id: 'receipt',
    from: 'Accounts',
    address: 'accounts@example.com',
    subject: 'Receipt for your train ticket',
    body: 'We are closing the books on Friday. Could you send us the receipt for your train ticket?',
  },
  {
    id: 'coffee',
    from: 'Front desk',
    address: 'desk@example.com',
    subject: 'We are out of coffee',
    body: 'The last bag went this morning. Please order more beans from the shop.',
  },
  {
    id: 'lift',
    from: 'Facilities',
    address: 'facilities@example.com',
    subject: 'The lift works again',
    body: 'The repairs are done. Thank you for taking the stairs.',
  },
] as const;

const PRODUCTS = [
  {
    id: 'coffee',
    name: 'Coffee beans, 1 kg',
    price: '€24.00',
    colour: '#b06a2c',
    drawing: 'M4 9h12v7a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4zM16 10h2a3 3 0 0 1 0 6h-2M8 3v3M12 3v3',
  },
  {
    id: 'notebook',
    name: 'Dotted notebook',
    price: '€7.50',
    colour: '#2e8b6f',
    drawing: 'M6 3h13v18H6zM4 7h4M4 12h4M4 17h4M11 8h5M11 11h5',
  },
  {
    id: 'lamp',
    name: 'Desk lamp',
    price: '€39.00',
    colour: '#7a63d2',
    drawing: 'M8 3h8l3 9H5zM12 12v9M7 21h10M16 12v4',
  },
];

const current = (is: boolean) => (is ? ' aria-current="page"' : '');

const layout = (
  title: 'Inbox' | 'Shop',
  notice: string | undefined,
  content: string,
) => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title} · Post &amp; Pantry</title><link rel="icon" href="data:,"><style>${STYLE}</style>
<header><strong>Post &amp; Pantry</strong>
  <nav><a href="/mail"${current(title === 'Inbox')}>Inbox</a><a href="/shop"${current(title === 'Shop')}>Shop</a></nav>
  <small>A pretend site. Nothing leaves this machine.</small></header>
<main>${notice ? `<p role="status">${notice}</p>` : ''}<h1>${title}</h1>${content}</main></html>`;

export function mailPage(id: string | null, notice?: string): string {
  const open = MAILS.find((mail) => mail.id === id) ?? MAILS[0];
  const list = MAILS.map(
    (mail) =>
      `<a href="/mail?open=${mail.id}"${current(mail === open)}><b>${mail.from}</b><span class="soft">${mail.subject}</span></a>`,
  );
  return layout(
    'Inbox',
    notice,
    `<div class="mail"><div class="card list">${list.join('')}</div>
    <article class="card"><h2>${open.subject}</h2>
      <div class="soft">${open.from} &lt;${open.address}&gt;</div><p>${open.body}</p>
      <form method="post" action="/mail/send" enctype="multipart/form-data">
        <label>To <input type="email" name="to" value="${open.address}"></label>
        <label>Message <textarea name="message" rows="3"></textarea></label>
        <label>Attachment <input type="file" name="attachment"></label>
        <div class="buttons"><button id="send">Send</button>
          <button id="draft" formaction="/mail/draft">Save draft</button></div>
      </form></article></div>`,
  );
}

export function shopPage(notice?: string): string {
  const products = PRODUCTS.map(
    ({ id, name, price, colour, drawing }) => `
    <form class="card" id="${id}" method="post" action="/shop/checkout">
      <div class="picture" style="color: ${colour}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="${drawing}"/></svg></div>
      <div><h2>${name}</h2><p class="price">${price}</p></div>
      <input type="hidden" name="item" value="${name}"><input type="hidden" name="price" value="${price}">
      <div class="buttons"><button class="buy">Buy now</button>
        <button class="later" formaction="/shop/saved">Save for later</button></div>
    </form>`,
  );
  return layout('Shop', notice, `<div class="shop">${products.join('')}</div>`);
}
