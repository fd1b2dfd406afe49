// Writes the hosts that take only telemetry. Run it after updating third-party-web, whose whole
// list is ten times the size and would be loaded each time that the service worker starts.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

interface Entity {
  name: string;
  category: string;
  domains: string[];
}

const require = createRequire(import.meta.url);
const entities: Entity[] = require('third-party-web/dist/entities-httparchive-nostats.json');
const { version } = require('third-party-web/package.json');

const CATEGORIES = ['analytics', 'ad', 'tag-manager'];
/** The list files these monitors under "utility", with payments and sign-in. */
const MONITORS = /^(Sentry|New Relic|AppDynamics|Bugsnag|Raygun|Rollbar|Clarity|Datadog)$/;
const MONITOR_HOSTS = ['*.nel.cloudflare.com', 'static.cloudflareinsights.com'];
/** The list gives these whole to advertising or analytics, but they also take mail, orders and forms. */
const ALSO_APPS =
  /\b(microsoft|yahoo(apis)?|apple|ebay|(sales)?force|ibmcloud|aol|trustpilot|qualtrics|klaviyo|marketo|pardot|hubspot|typeform|mailchimp|usabilla|medallia)\.|^www\.linkedin|survey|feedback|leadform|cloudfront|azure/;

const hosts = entities
  .filter(({ name, category }) => CATEGORIES.includes(category) || MONITORS.test(name))
  .flatMap(({ domains }) => domains)
  .filter((host) => !ALSO_APPS.test(host));

const file = {
  source: `third-party-web ${version} (MIT, copyright 2019 Patrick Hulce), by scripts/telemetry-hosts.ts`,
  hosts: [...new Set([...hosts, ...MONITOR_HOSTS])].sort().join(' '),
};
writeFileSync(
  new URL('../lib/policy/requests/telemetry-hosts.json', import.meta.url),
  `${JSON.stringify(file, null, 2)}\n`,
);
