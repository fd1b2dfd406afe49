import { defineConfig } from 'wxt';
import { EXTENSION_KEY, EXTENSION_NAME } from './lib/model/names';
import { enclose } from './scripts/enclose';

const everyFrame = {
  matches: ['<all_urls>'],
  run_at: 'document_start' as const,
  all_frames: true,
  match_about_blank: true,
  match_origin_as_fallback: true,
};

export default defineConfig({
  outDir: 'dist',
  imports: false,
  vite: () => ({
    build: { modulePreload: false },
    plugins: [enclose('lib/page/load-frame.ts', 'loadFrame')],
  }),
  manifest: {
    name: EXTENSION_NAME,
    description: '__MSG_extensionDescription__',
    default_locale: 'en',
    key: EXTENSION_KEY,
    minimum_chrome_version: '135',
    action: {},
    permissions: [
      'alarms',
      'debugger',
      'declarativeNetRequestWithHostAccess',
      'notifications',
      'scripting',
      'sessions',
      'storage',
      'tabGroups',
      'unlimitedStorage',
      'webNavigation',
    ],
    host_permissions: ['<all_urls>'],
    // Declared here because a page can switch off a script that wxt wraps as a content script.
    content_scripts: [
      // First, so that an idle gate is spared its signal that it is ready.
      { ...everyFrame, js: ['main-world.js'], world: 'MAIN' },
      { ...everyFrame, js: ['gate.js'] },
    ],
  },
});
