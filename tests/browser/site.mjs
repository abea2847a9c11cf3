// Builds the demo, serves it from a sub-path beside a folder of models, and opens it in Chromium.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { browserPath } from '../../scripts/browser.mjs';
import { install } from '../../scripts/install.mjs';
import { root, run } from '../../scripts/run.mjs';

const SUB_PATH = '/some/folder';

export async function startSite() {
  install('web');
  const folder = mkdtempSync(join(tmpdir(), 'beamkit-demo-'));
  const flags = ['--outDir', join(folder, SUB_PATH), '--logLevel', 'error'];
  run('npm', ['run', '--silent', 'build', '--', ...flags], { cwd: join(root, 'web') });

  // The shown code runs here, with the packages that a visitor would install.
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/beamkit'), 'junction');
  symlinkSync(join(root, 'tests/node_modules/@huggingface'), join(folder, 'node_modules/@huggingface'), 'junction');

  const files = sirv(folder, { dev: true });
  const site = {
    folder,
    models: join(folder, 'models'),
    /** A test may answer a request itself, and return true. */
    intercept: undefined,
    visit,
    runShownCode,
    async close() {
      await browser.close();
      server.closeAllConnections();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
  const server = createServer((request, response) => site.intercept?.(request, response) || files(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  const browser = await chromium.launch({ executablePath: browserPath('Chromium') });

  /** Runs `steps` on a view. A console error, or a request to another host, fails the test. */
  async function visit(view, steps, { expectedErrors } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    const faults = [];
    await context.route(
      (url) => url.origin !== origin,
      (route) => {
        faults.push(`Requested ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !expectedErrors?.test(message.text())) faults.push(message.text());
    });
    try {
      await page.goto(`${origin}${SUB_PATH}/#${view}`);
      await steps(page);
    } finally {
      site.intercept = undefined;
      await context.close();
      assert.deepEqual(faults, []);
    }
  }

  /** Runs the code that a view shows, beside the file that it offers, and returns the lines that it prints. */
  async function runShownCode(page) {
    await settled(page);
    const offer = page.getByRole('button', { name: /^Download/ });
    if (await offer.isVisible()) {
      const [download] = await Promise.all([page.waitForEvent('download'), offer.click()]);
      await download.saveAs(join(folder, download.suggestedFilename()));
    }
    writeFileSync(join(folder, 'demo.mjs'), await card(page, 'Source').textContent());
    const { stdout } = await promisify(execFile)(process.execPath, ['demo.mjs'], { cwd: folder });
    rmSync(join(folder, 'data.json'), { force: true });
    return stdout.trimEnd().split('\n');
  }
  return site;
}

export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true }).filter({ visible: true });

export const openFile = (page, label, name, content) =>
  page.getByLabel(`Open file: ${label}`).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** Waits until the element holds the text. */
export async function shows(locator, text) {
  await locator
    .filter({ hasText: text })
    .waitFor()
    .catch(async () => assert.fail(`Expected ${text} in ${JSON.stringify(await locator.allTextContents())}`));
}

/** Checks the page with axe, in light on a desktop and in dark on a phone, where it must not scroll sideways. */
export async function assertAccessible(page) {
  await settled(page);
  for (const [colorScheme, width] of Object.entries({ dark: 360, light: 1280 })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}

/** Waits until the results follow the controls. */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.locator('.working').first().waitFor({ state: 'detached' });
}

/** The texts of some elements, with the minus sign that a program prints. */
export const textsOf = async (locator) =>
  (await locator.allTextContents()).map((text) => text.trim().replaceAll('−', '-'));

/** Waits for an alert with the text, which must come into sight unaided. */
export async function alerts(page, text) {
  await shows(page.getByRole('alert'), text);
  const inSight = (alert) =>
    alert.getBoundingClientRect().top >= 0 && alert.getBoundingClientRect().bottom <= innerHeight;
  await page.waitForFunction(inSight, await page.getByRole('alert').filter({ hasText: text }).elementHandle());
}

/** Opens the page's address as someone would who was sent it. */
export async function followLink(page, holding) {
  await page.waitForURL(({ hash }) => hash.includes(holding));
  const link = page.url();
  await page.goto('about:blank');
  await page.goto(link);
}
