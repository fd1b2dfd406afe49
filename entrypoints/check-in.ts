import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startWatching } from '../lib/page/check-in';

export default defineUnlistedScript({ globalName: false, main: startWatching });
