const fs = require('node:fs');

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** A Chromium for the tests and screenshots: the one in CHROMIUM_PATH, one on PATH, or Playwright's own. */
function findBrowser() {
  const which = require('which');
  const found = [process.env.CHROMIUM_PATH, ...NAMES, MAC_CHROME]
    .map((name) => name && which.sync(name, { nothrow: true }))
    .find(Boolean);
  if (found) return found;
  const own = require('@playwright/test').chromium.executablePath();
  return fs.existsSync(own) ? own : undefined;
}

module.exports = { findBrowser };
