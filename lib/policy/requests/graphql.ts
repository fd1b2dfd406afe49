import { parse } from '@0no-co/graphql.web';

// What is read of its syntax tree. Its own types need the whole `graphql` package.
type Name = { value: string };
type Selections = { selections: readonly SelectionNode[] };
type SelectionNode =
  | { kind: 'Field' | 'FragmentSpread'; name: Name }
  | { kind: 'InlineFragment'; selectionSet: Selections };
type DocumentNode = {
  definitions: readonly (
    | { kind: 'FragmentDefinition'; name: Name; selectionSet: Selections }
    | { kind: 'OperationDefinition'; operation: string; name?: Name; selectionSet: Selections }
  )[];
};

const OPENING = /^(?:\s|#[^\n]*\n){0,500}(?:\{|(?:query|mutation|subscription|fragment)\b)/;

function documentIn(source: string): DocumentNode | undefined {
  try {
    return OPENING.test(source) ? parse(source, { noLocation: true }) : undefined;
  } catch {
    return undefined;
  }
}

/** The fields that run, by their real names and not their aliases, also through fragments. */
function rootFields(document: DocumentNode, selections: readonly SelectionNode[]): string[] {
  const fragments = new Map(
    document.definitions.flatMap((each) =>
      each.kind === 'FragmentDefinition' ? [[each.name.value, each.selectionSet] as const] : [],
    ),
  );
  const fields: string[] = [];
  const waiting = [selections];
  for (const selection of waiting)
    for (const each of selection) {
      if (each.kind === 'Field') fields.push(each.name.value);
      else if (each.kind === 'InlineFragment') waiting.push(each.selectionSet.selections);
      else {
        waiting.push(fragments.get(each.name.value)?.selections ?? []);
        fragments.delete(each.name.value);
      }
    }
  return fields.filter((field) => field !== '__typename');
}

/**
 * The calls that a GraphQL document makes, such as "query Inbox" and "mutation deleteIssue".
 * Absent if the text is no such document.
 */
export function graphqlCalls(source: string, operationName?: string): string[] | undefined {
  const document = documentIn(source);
  const operations = document?.definitions.filter((each) => each.kind === 'OperationDefinition');
  if (!document || !operations?.length) return undefined;
  const chosen = operations.filter(({ name }) => operationName && name?.value === operationName);
  return (chosen.length ? chosen : operations).flatMap(({ operation, name, selectionSet }) => {
    const fields = rootFields(document, selectionSet.selections);
    // The page chooses a mutation's name freely, and the server its fields.
    const names = operation === 'mutation' && fields.length ? fields : [name?.value ?? fields[0]];
    return names.map((each) => `${operation} ${each ?? 'unnamed'}`);
  });
}
