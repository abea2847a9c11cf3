// The views share one build and one browser.
import { after, describe } from 'node:test';
import { startSite } from './site.mjs';
import { testPlayground } from './views/playground.mjs';
import { testReading } from './views/reading.mjs';
import { testSpeed } from './views/speed.mjs';
import { testTranslate } from './views/translate.mjs';

const site = await startSite();
after(site.close);

describe('Playground', () => testPlayground(site));
describe('Speech and OCR', () => testReading(site));
describe('Translate', () => testTranslate(site));
describe('Speed', () => testSpeed(site));
