/** How a browser and its run are to start. Plain data, with every path absolute. */
export interface StartFlags {
  profile: string;
  /** Absent for the profile's own, and 0 for a free one. */
  port?: number;
  /** The WebSocket URL of a running Chrome, to use in place of launching one. */
  connect?: string;
  /** Use the person's own Chrome, in place of launching one. */
  attach?: boolean;
  headless: boolean;
  unattended: boolean;
  agents: string[];
  project?: string;
  policy?: string;
  report?: string;
}
