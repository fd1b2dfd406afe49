import type { RequestListener } from 'node:http';
import { mailPage, shopPage } from './pages';

/** Where each form posts, and what has then happened. */
const POSTS = new Map([
  ['/mail/send', 'The message was sent.'],
  ['/mail/draft', 'The draft was saved.'],
  ['/shop/checkout', 'The order was placed.'],
  ['/shop/saved', 'The item was saved for later.'],
]);

/** `received` is the server's own account of what got through the gate. */
export function demoSite(received: (what: string) => void): RequestListener {
  return (request, response) => {
    const [path = '', query] = (request.url ?? '').split('?');
    const notice = request.method === 'POST' ? POSTS.get(path) : undefined;
    if (notice) received(notice);
    request.resume().on('end', () => {
      const page = path.startsWith('/shop')
        ? shopPage(notice)
        : mailPage(new URLSearchParams(query).get('open'), notice);
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    });
  };
}
