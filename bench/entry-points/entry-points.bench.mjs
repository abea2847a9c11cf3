// Times every entry point in Node and then in Chromium. --node and --chromium choose one.
import { join } from 'node:path';
import * as kit from 'beamkit';
import { browserPath } from '../../scripts/browser.mjs';
import { install } from '../../scripts/install.mjs';
import { root } from '../../scripts/run.mjs';
import { printTable } from '../measure.mjs';
import { timeEntryPoints } from './index.mjs';

function print(runtime, tables) {
  for (const [title, rows] of Object.entries(tables)) printTable(`${runtime}: ${title}`, rows);
}

async function inChromium() {
  install('bench');
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath: browserPath('Chromium') });
  try {
    const page = await browser.newPage();
    await page.route('**/*', (route) => route.fulfill({ path: join(root, new URL(route.request().url()).pathname) }));
    await page.goto('http://localhost/package.json');
    const run = async () =>
      (await import('/bench/entry-points/index.mjs')).timeEntryPoints(await import('/dist/index.js'));
    print(`Chromium ${browser.version()}`, await page.evaluate(run));
  } finally {
    await browser.close();
  }
}

if (!process.argv.includes('--chromium')) print('Node', await timeEntryPoints(kit));
if (!process.argv.includes('--node')) await inChromium();
