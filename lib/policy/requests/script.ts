// How far a script can reach, read from its syntax. What is not known to be harmless is not.
import {
  type AnyNode,
  type CallExpression,
  type MemberExpression,
  type NewExpression,
  parse,
} from 'acorn';
import { fullAncestor } from 'acorn-walk';
import {
  AMBIGUOUS_METHODS,
  CALLBACKS,
  CONTROL_EVENTS,
  CONTROL_METHODS,
  CONTROL_PROPERTIES,
  COPYING_METHODS,
  EVENT_CLASSES,
  FOCUSING,
  OWN_METHODS,
  PLATFORM_OBJECTS,
  READING_CLASSES,
  READING_FUNCTIONS,
  READING_METHODS,
  READING_OBJECTS,
  SCROLLING,
  TEXT_PROPERTIES,
} from './script-words';

/** `controls`: it clicks or fills the page's controls. `code`: it may call anything. */
const REACHES = ['reads', 'scrolls', 'focuses', 'controls', 'code'] as const;
export type Reach = (typeof REACHES)[number];

/** What a name is known to hold: a function or an object that the script made, or anything. */
type Binding = 'function' | 'own' | 'other';
type Path = readonly AnyNode[];

const LONGEST_SOURCE = 100_000;
/** The engine calls these by itself. */
const IMPLICIT = /^(then|toJSON|toString|valueOf)$/;

const isFunction = (node?: AnyNode | null) => /Function/.test(node?.type ?? '');

function nameOf({ computed, property }: MemberExpression): string | undefined {
  if (!computed) return property.type === 'Identifier' ? property.name : undefined;
  return property.type === 'Literal' ? String(property.value) : undefined;
}

function isFresh(node?: AnyNode | null): boolean {
  if (node?.type === 'CallExpression' && node.callee.type === 'MemberExpression')
    return COPYING_METHODS.has(nameOf(node.callee) ?? '');
  return /^(ArrayExpression|NewExpression|ObjectExpression)$/.test(node?.type ?? '');
}

/** Whether a pattern declares the name. */
function declares(pattern: AnyNode | null | undefined, name: string): boolean {
  switch (pattern?.type) {
    case 'Identifier':
      return pattern.name === name;
    case 'ObjectPattern':
      return pattern.properties.some((each) => declares('value' in each ? each.value : each, name));
    case 'ArrayPattern':
      return pattern.elements.some((each) => declares(each, name));
    case 'RestElement':
      return declares(pattern.argument, name);
    case 'AssignmentPattern':
      return declares(pattern.left, name);
    default:
      return false;
  }
}

function declaredBy(statement: AnyNode | null | undefined, name: string): Binding | undefined {
  if (statement?.type === 'FunctionDeclaration' && statement.id?.name === name) return 'function';
  if (statement?.type !== 'VariableDeclaration') return undefined;
  const found = statement.declarations.findLast(({ id }) => declares(id, name));
  if (found?.id.type !== 'Identifier') return found && 'other';
  return isFunction(found.init) ? 'function' : isFresh(found.init) ? 'own' : 'other';
}

function bindingOf(name: string, path: Path): Binding | undefined {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const [scope, parent] = [path[depth], path[depth - 1]];
    if (!scope) continue;
    if ('params' in scope && scope.params.some((each) => declares(each, name))) {
      const isExecutor = parent?.type === 'NewExpression' && isNamed(parent.callee, 'Promise');
      return isExecutor ? 'function' : 'other';
    }
    if (scope.type === 'FunctionExpression' && scope.id?.name === name) return 'function';
    if (scope.type === 'CatchClause' && declares(scope.param, name)) return 'other';
    const statements =
      scope.type === 'Program' || scope.type === 'BlockStatement'
        ? scope.body
        : [
            scope.type === 'ForStatement'
              ? scope.init
              : /^For/.test(scope.type) && 'left' in scope
                ? scope.left
                : null,
          ];
    const binding = statements.map((each) => declaredBy(each, name)).findLast(Boolean);
    if (binding) return binding;
  }
  return undefined;
}

const isNamed = (node: AnyNode, name: string) => node.type === 'Identifier' && node.name === name;

/** The name of a global, written with `window.` or without. */
function globalName(node: AnyNode, path: Path): string | undefined {
  if (node.type === 'Identifier') return bindingOf(node.name, path) ? undefined : node.name;
  if (node.type !== 'MemberExpression') return undefined;
  return /^(window|globalThis|self)$/.test(globalName(node.object, path) ?? '')
    ? nameOf(node)
    : undefined;
}

function isOwn(node: AnyNode, path: Path): boolean {
  if (node.type === 'Identifier') return bindingOf(node.name, path) === 'own';
  return isFresh(node) || (node.type === 'MemberExpression' && nameOf(node) === 'resolver');
}

/** Such as `editor` or `window.app.db`. */
function isPagesObject(node: AnyNode, path: Path): boolean {
  const name = globalName(node, path);
  if (name !== undefined) return !PLATFORM_OBJECTS.has(name);
  return (
    node.type === 'MemberExpression' &&
    !TEXT_PROPERTIES.has(nameOf(node) ?? '') &&
    isPagesObject(node.object, path)
  );
}

function isSafeToCall(node: AnyNode, path: Path): boolean {
  if (isFunction(node)) return true;
  if (node.type === 'Identifier' && bindingOf(node.name, path) === 'function') return true;
  const name = globalName(node, path) ?? '';
  const [call] = path.slice(-1);
  // A promise gives its executor only its own two functions.
  const isExecutor = call?.type === 'NewExpression' && isNamed(call.callee, 'Promise');
  return READING_FUNCTIONS.has(name) && (isExecutor || !CALLBACKS.has(name));
}

function hasSafeCallbacks(name: string, given: AnyNode[], path: Path): boolean {
  const positions = CALLBACKS.get(name) ?? [];
  if (positions.length && given.some(({ type }) => type === 'SpreadElement')) return false;
  // A timer evaluates a string.
  const isInert = (node: AnyNode) => /Literal$/.test(node.type) && !name.startsWith('set');
  return positions
    .flatMap((at) => given[at] ?? [])
    .every((node) => isInert(node) || isSafeToCall(node, path));
}

function ofMethod(callee: MemberExpression, given: AnyNode[], path: Path): Reach {
  const name = nameOf(callee) ?? '';
  const { object } = callee;
  const [first] = given;
  if (name === 'call' && object.type === 'MemberExpression') {
    const isReading = READING_METHODS.has(nameOf(object) ?? '');
    return isReading ? ofMethod(object, given.slice(1), path) : 'code';
  }
  if (!hasSafeCallbacks(name, given, path)) return 'code';
  if (SCROLLING.has(name)) return 'scrolls';
  if (FOCUSING.has(name)) return 'focuses';
  if (CONTROL_METHODS.has(name) && !first) return 'controls';
  if (name === 'dispatchEvent') {
    const [type] = first?.type === 'NewExpression' ? first.arguments : [];
    return type?.type === 'Literal' && CONTROL_EVENTS.has(String(type.value)) ? 'controls' : 'code';
  }
  // Tools mark elements so, to find them again.
  const isMark =
    /^(set|remove)Attribute$/.test(name) &&
    first?.type === 'Literal' &&
    /^data-_/.test(String(first.value));
  const isNavigation = name === 'replace' && given.length < 2;
  if (AMBIGUOUS_METHODS.has(name) && isPagesObject(object, path)) return 'code';
  const readsQuery =
    /^(get|getAll|has)$/.test(name) &&
    object.type === 'MemberExpression' &&
    nameOf(object) === 'searchParams';
  const copies = name === 'assign' && globalName(object, path) === 'Object' && isFresh(first);
  const reads =
    isMark ||
    readsQuery ||
    copies ||
    (READING_METHODS.has(name) && !isNavigation) ||
    READING_OBJECTS.has(globalName(object, path) ?? '') ||
    (name === 'evaluate' && globalName(object, path) === 'document') ||
    (OWN_METHODS.has(name) && isOwn(object, path));
  return reads ? 'reads' : 'code';
}

function ofCall(call: CallExpression | NewExpression, path: Path): Reach {
  const { callee, arguments: given } = call;
  const name = globalName(callee, path) ?? '';
  if (call.type === 'NewExpression') {
    const isKnown = READING_CLASSES.has(name) || EVENT_CLASSES.has(name);
    return isKnown && hasSafeCallbacks(name, given, path) ? 'reads' : 'code';
  }
  if (SCROLLING.has(name)) return 'scrolls';
  if (READING_FUNCTIONS.has(name)) return hasSafeCallbacks(name, given, path) ? 'reads' : 'code';
  if (callee.type === 'MemberExpression') return ofMethod(callee, given, path);
  return isSafeToCall(callee, path) ? 'reads' : 'code';
}

function ofWrite(target: AnyNode, value: AnyNode | undefined, path: Path): Reach {
  if (target.type === 'Identifier') {
    const binding = bindingOf(target.name, path);
    const keepsItsKind = binding === 'own' ? isFresh(value) : binding === 'other';
    return keepsItsKind ? 'reads' : 'code';
  }
  if (target.type !== 'MemberExpression') return 'code';
  const name = nameOf(target) ?? '';
  if (isOwn(target.object, path)) return isDisguise(name, value) ? 'code' : 'reads';
  if (SCROLLING.has(name)) return 'scrolls';
  return CONTROL_PROPERTIES.has(name) ? 'controls' : 'code';
}

/** `({ map: fetch }).map(…)` gives any function a harmless name. */
const isDisguise = (name: string, value?: AnyNode) =>
  (IMPLICIT.test(name) || READING_METHODS.has(name) || OWN_METHODS.has(name)) &&
  !/^(key|keys|item|values|entries)$/.test(name) &&
  /^(Identifier|MemberExpression)$/.test(value?.type ?? '');

function ofNode(node: AnyNode, path: Path): Reach {
  switch (node.type) {
    case 'CallExpression':
    case 'NewExpression':
      return ofCall(node, path);
    case 'AssignmentExpression':
      return ofWrite(node.left, node.right, path);
    case 'UpdateExpression':
      return ofWrite(node.argument, undefined, path);
    case 'UnaryExpression':
      return node.operator === 'delete' ? ofWrite(node.argument, undefined, path) : 'reads';
    case 'ForInStatement':
    case 'ForOfStatement':
      return node.left.type === 'VariableDeclaration' ? 'reads' : 'code';
    case 'Property': {
      const name =
        node.key.type === 'Literal'
          ? String(node.key.value)
          : 'name' in node.key
            ? node.key.name
            : '';
      return isDisguise(name, node.value) ? 'code' : 'reads';
    }
    // At the top these replace the page's own globals.
    case 'FunctionDeclaration':
      return path.some((each) => each !== node && isFunction(each)) ? 'reads' : 'code';
    case 'VariableDeclaration':
      return node.kind !== 'var' || path.some(isFunction) ? 'reads' : 'code';
    default:
      return /^(Class|Import|Tagged|With)/.test(node.type) ? 'code' : 'reads';
  }
}

function parsed(source: string): AnyNode | undefined {
  // A function by itself, and an object, are expressions only in brackets.
  for (const text of [`(${source}\n)`, source]) {
    try {
      return parse(text, {
        ecmaVersion: 'latest',
        allowAwaitOutsideFunction: true,
        allowReturnOutsideFunction: true,
      });
    } catch {}
  }
  return undefined;
}

/** The farthest reach of any part of the source, whether or not that part would run. */
export function reachOf(source: string): Reach {
  const program = source.length > LONGEST_SOURCE ? undefined : parsed(source);
  if (!program) return 'code';
  let farthest = 0;
  fullAncestor(program, (node, _state, ancestors) => {
    const reach = ofNode(node as AnyNode, ancestors as AnyNode[]);
    farthest = Math.max(farthest, REACHES.indexOf(reach));
  });
  return REACHES[farthest] ?? 'code';
}
