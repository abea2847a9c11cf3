import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { card } from '../site.mjs';

export function testInstalling({ visit }) {
  test('its command installs a package that runs the shown code', (t) =>
    visit('', async (page) => {
      const cwd = mkdtempSync(join(tmpdir(), 'beamkit-visitor-'));
      t.after(() => rmSync(cwd, { recursive: true }));
      writeFileSync(join(cwd, 'package.json'), '{}');
      writeFileSync(join(cwd, 'demo.mjs'), await card(page, 'Source').textContent());
      const command = await page.locator('header code').textContent();
      const { stdout } = await promisify(exec)(`${command} --no-audit --cache cache && node demo.mjs`, { cwd });
      assert.match(stdout, /Exact: birds fly south <end> -1\.78/);
    }));
}
