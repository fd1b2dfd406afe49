/** One script world of one document. */
export interface Context {
  id: number;
  uniqueId: string;
  name: string;
  origin: string;
  frameId?: string;
  /** `gate` is our content script's world, and `extension` is another's. */
  world: 'main' | 'gate' | 'extension' | 'other';
}
