// Turns a frame's coordinates into the tab's, by asking each parent frame in turn. A page can send
// these questions too. That gains it nothing: a replay checks where its input really lands.
import type { Box, Layout } from '../../model/frame-messages';
import { secretIn } from '../describe/field';
import { elementAt, everyElement, hide, textOf } from '../dom';
import { waitFor } from '../waiting';

const QUESTION = 'countersign:where';
const ANSWER_MS = 2000;

export interface Point {
  x: number;
  y: number;
}

/** Maps a frame's coordinates to the tab's: multiply by `scale`, then add. */
export interface Mapping extends Point {
  scale: number;
}

interface Question {
  /** Bring this point of the asking frame into view. Without it, only measure for a picture. */
  reveal?: Point;
}

interface ParentAnswer extends Mapping {
  viewport: Box;
  covers: Box[];
}

export const mapPoint = (map: Mapping, { x, y }: Point): Point => ({
  x: map.x + x * map.scale,
  y: map.y + y * map.scale,
});

const mapBox = (map: Mapping, box: Box): Box => ({
  ...mapPoint(map, box),
  width: box.width * map.scale,
  height: box.height * map.scale,
});

function askParent(question: Question): Promise<ParentAnswer | undefined> {
  if (window === top) {
    const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    return Promise.resolve({ x: 0, y: 0, scale: 1, viewport, covers: [] });
  }
  const { port1, port2 } = new MessageChannel();
  parent.postMessage({ [QUESTION]: question }, '*', [port2]);
  return waitFor<ParentAnswer | undefined>(AbortSignal.timeout(ANSWER_MS), (resolve, signal) => {
    signal.addEventListener('abort', () => port1.close());
    port1.onmessage = ({ data }) =>
      resolve(Number.isFinite(data?.x + data?.y + data?.scale) ? data : undefined);
  }).catch(() => undefined);
}

export const isFrame = (element: Element): element is HTMLIFrameElement =>
  'contentWindow' in element;

/** What a picture must not show: secret fields, and frames that may hold some. */
function coversHere(map: Mapping, except?: Element): Box[] {
  const isSecret = (element: Element) => isFrame(element) || (secretIn(element) && textOf(element));
  return everyElement()
    .filter((element) => element !== except && isSecret(element))
    .map((element) => mapBox(map, element.getBoundingClientRect()));
}

function mappingOf(frame: HTMLIFrameElement): Mapping {
  const box = frame.getBoundingClientRect();
  const scale = box.width / frame.offsetWidth || 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

export async function answerChild(event: MessageEvent): Promise<void> {
  const question: Question | undefined = event.data?.[QUESTION];
  const [port] = event.ports;
  if (!question || !port) return;
  hide(event);
  const frame = everyElement()
    .filter(isFrame)
    .find((f) => f.contentWindow === event.source);
  if (!frame) return port.postMessage(undefined);
  const { reveal } = question;
  const isShowing = (point: Point) => {
    const { x, y } = mapPoint(mappingOf(frame), point);
    return elementAt(x, y) === frame;
  };
  if (reveal && !isShowing(reveal)) {
    frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    if (!isShowing(reveal)) return port.postMessage(undefined);
  }
  const own = mappingOf(frame);
  const above = await askParent({ reveal: reveal && mapPoint(own, reveal) });
  port.postMessage(
    above && {
      ...mapPoint(above, own),
      scale: above.scale * own.scale,
      viewport: above.viewport,
      covers: reveal ? [] : [...above.covers, ...coversHere(above, frame)],
    },
  );
}

/** Undefined if something in a parent frame covers the point. */
export const revealInTab = (point: Point): Promise<Mapping | undefined> =>
  askParent({ reveal: point });

export async function layoutOf(element: Element): Promise<Layout | undefined> {
  const above = await askParent({});
  return (
    above && {
      viewport: above.viewport,
      target: mapBox(above, element.getBoundingClientRect()),
      covers: [...above.covers, ...coversHere(above)],
    }
  );
}
