import { findProgram } from './run.mjs';

const PROGRAMS = { Chromium: ['chromium', 'chromium-browser', 'google-chrome'], Firefox: ['firefox', 'firefox-esr'] };

/** Where a browser that tests and benchmarks drive is installed. */
export function browserPath(name) {
  const setting = name.toUpperCase();
  const path = process.env[setting] || PROGRAMS[name].map((program) => findProgram(program)).find(Boolean);
  if (!path) throw new Error(`Install ${name}, or set ${setting} to its path`);
  return path;
}
