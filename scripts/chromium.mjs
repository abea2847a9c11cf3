import { findProgram } from './run.mjs';

/** Where the browser that tests and benchmarks drive is installed. */
export function chromiumPath() {
  const path =
    process.env.CHROMIUM ||
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name)).find(Boolean);
  if (!path) throw new Error('Install chromium, or set CHROMIUM to the path of a Chromium or Chrome');
  return path;
}
