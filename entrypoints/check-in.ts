import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startCheckIn } from '../lib/page/check-in';

export default defineUnlistedScript({ globalName: false, main: startCheckIn });
