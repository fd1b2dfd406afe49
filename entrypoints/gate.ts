import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startGate } from '../lib/page/gate';

export default defineUnlistedScript({ globalName: false, main: startGate });
