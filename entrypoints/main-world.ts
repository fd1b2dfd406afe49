import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startMainWorld } from '../lib/page/catch/main-world';

export default defineUnlistedScript({ globalName: false, main: startMainWorld });
