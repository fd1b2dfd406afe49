// `npm test` has these cases with Puppeteer.
import { extensionAlone } from '../support/alone';
import { PAGE_CASES } from '../support/page-cases';
import { waitsForPlaywright } from '../support/waits-for-decision';

waitsForPlaywright(extensionAlone({ keepsTab: true }), PAGE_CASES);
