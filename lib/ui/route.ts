import { useLayoutEffect, useState } from 'preact/hooks';

export type Query = Partial<Record<string, string>>;

/** An address such as `#audit?site=example.com`. */
export interface Route {
  view: string;
  query: Query;
}

function currentRoute(): Route {
  const [view = '', search] = location.hash.slice(1).split('?');
  return { view, query: Object.fromEntries(new URLSearchParams(search)) };
}

export function hrefOf(view: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value]],
  );
  return given.length ? `#${view}?${new URLSearchParams(given)}` : `#${view}`;
}

/** The route, and a way to change its query that adds nothing for Back to step through. */
export function useRoute(): [Route, (query: Query) => void] {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const setQuery = (query: Query) => {
    history.replaceState(null, '', hrefOf(route.view || 'history', query));
    setRoute({ view: route.view, query });
  };
  return [route, setQuery];
}
