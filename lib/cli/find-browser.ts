export function findBrowser(): string {
  return process.env.CHROME_PATH ?? '/usr/bin/chromium';
}
