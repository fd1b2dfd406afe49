// A picture is made for one card, handed to it, and kept nowhere.
import type { Box, Layout } from '../../model/frame-messages';
import { SerialQueue } from '../../model/serial-queue';
import { delay } from '../core/background-work';
import type { PendingAction } from '../core/pending-action';

const PATIENCE_MS = 3_000;
/** Chrome allows two captures a second. */
const CAPTURE_GAP_MS = 550;
/** CSS pixels: the least that is shown around the target, and the least size of the picture. */
const MARGIN = 48;
const LEAST = { width: 520, height: 200 };
const OUTLINE = '#ea580c';
const COVER = '#44403c';

/** The part of the viewport to show. Absent if the target is out of view. */
function cropAround({ viewport, target }: Layout): Box | undefined {
  const span = (axis: 'x' | 'y', side: 'width' | 'height') => {
    const start = Math.max(target[axis], 0);
    const end = Math.min(target[axis] + target[side], viewport[side]);
    const size = Math.min(Math.max(end - start + 2 * MARGIN, LEAST[side]), viewport[side]);
    const centred = (start + end - size) / 2;
    return end > start && { at: Math.min(Math.max(centred, 0), viewport[side] - size), size };
  };
  const [across, down] = [span('x', 'width'), span('y', 'height')];
  if (!across || !down) return undefined;
  return { x: across.at, y: down.at, width: across.size, height: down.size };
}

async function draw(screenshot: string, layout: Layout): Promise<string | null> {
  const crop = cropAround(layout);
  const image = await createImageBitmap(await (await fetch(screenshot)).blob());
  const scale = image.width / layout.viewport.width;
  // An emulated viewport need not fill the capture, and then the covers could miss.
  const fits = Math.abs(image.height / scale - layout.viewport.height) <= 2;
  if (!crop || !fits) return null;

  const canvas = new OffscreenCanvas(crop.width * scale, crop.height * scale);
  const pen = canvas.getContext('2d');
  if (!pen) return null;
  pen.scale(scale, scale);
  pen.translate(-crop.x, -crop.y);
  pen.drawImage(image, 0, 0, image.width / scale, image.height / scale);
  pen.fillStyle = COVER;
  for (const { x, y, width, height } of layout.covers)
    pen.fillRect(x - 2, y - 2, width + 4, height + 4);
  const { x, y, width, height } = layout.target;
  pen.strokeStyle = OUTLINE;
  pen.lineWidth = 3;
  pen.strokeRect(x - 4, y - 4, width + 8, height + 8);

  const blob = await canvas.convertToBlob({ type: 'image/png' });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : null);
    reader.readAsDataURL(blob);
  });
}

export class Pictures {
  private readonly measuring = new Map<string, (layout?: Layout) => void>();
  private readonly captures = new SerialQueue();
  private capturedAt = 0;

  /** A data URL, or null whenever it is not certain that the secrets are covered. */
  of(pending: PendingAction): Promise<string | null> {
    return this.captures.run(() => this.take(pending)).catch(() => null);
  }

  measured(id: string, layout?: Layout): void {
    this.measuring.get(id)?.(layout);
  }

  private async take(pending: PendingAction): Promise<string | null> {
    const tabId = pending.frame?.tab;
    if (typeof tabId !== 'number') return null;
    await delay(this.capturedAt + CAPTURE_GAP_MS - Date.now());
    const [before, { active, windowId }] = await Promise.all([
      this.measure(pending),
      chrome.tabs.get(tabId),
    ]);
    if (!before || !active) return null;
    this.capturedAt = Date.now();
    const capturing = chrome.tabs.captureVisibleTab(windowId, { format: 'jpeg', quality: 92 });
    // A window that is not being drawn never answers.
    const screenshot = await Promise.race([capturing, delay(PATIENCE_MS)]);
    if (!screenshot) return null;
    // The page may have scrolled, or another tab come to the front, during the capture.
    const [after, tab] = await Promise.all([this.measure(pending), chrome.tabs.get(tabId)]);
    const still = tab.active && JSON.stringify(after) === JSON.stringify(before);
    return still ? draw(screenshot, before) : null;
  }

  private measure({ id, frame, phase }: PendingAction): Promise<Layout | undefined> {
    return new Promise((resolve) => {
      const settle = (layout?: Layout) => {
        clearTimeout(timer);
        this.measuring.delete(id);
        resolve(layout);
      };
      const timer = setTimeout(settle, PATIENCE_MS);
      this.measuring.set(id, settle);
      if (phase === 'ending' || !frame?.post({ type: 'measure', id })) settle();
    });
  }
}
