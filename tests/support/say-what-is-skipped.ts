// A global set-up of the projects that have tests with a real mouse.
import { missingDesktop, skipsDesktop } from './desktop';

/** Gives the teardown, so that the note stands beside the count of skipped tests. */
export default () => () => {
  if (skipsDesktop) console.warn(`SKIPPED: every test on a real screen. ${missingDesktop}`);
};
