import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { browserPath } from '../../scripts/browser.mjs';

const BROWSERS = {
  Chromium: { browser: 'chrome', args: process.getuid?.() === 0 ? ['--no-sandbox'] : [] },
  Firefox: { browser: 'firefox' },
};
const launched = new Map();

export function browser(name) {
  if (!launched.has(name)) {
    launched.set(name, puppeteer.launch({ ...BROWSERS[name], executablePath: browserPath(name), timeout: 120_000 }));
  }
  return launched.get(name);
}

export async function closeBrowsers() {
  for (const one of launched.values()) await (await one).close();
}

/** The text that the page at `address` puts in its <output>. */
export async function pageOutput(name, address) {
  const page = await (await browser(name)).newPage();
  page.setDefaultTimeout(120_000);
  // Firefox reports all that a policy blocks, even its own request for an icon, as an error of the page.
  const isReport = ({ message }) => message.startsWith('Content-Security-Policy');
  const failed = new Promise((_, reject) => page.on('pageerror', (error) => isReport(error) || reject(error)));
  const read = async () => {
    await page.goto(address);
    return (await page.waitForSelector('output')).evaluate((element) => element.textContent);
  };
  return Promise.race([read(), failed]).finally(() => page.close());
}

/** Serves a folder for the rest of the test. No charset is declared, so the package must not need one. */
export async function serveFolder(t, folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const body = await readFile(join(folder, pathname)).catch(() => null);
    const type = extname(pathname) === '.html' ? 'text/html' : 'text/javascript';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...headers }).end(body);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
