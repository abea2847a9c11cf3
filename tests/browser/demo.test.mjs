// The views share one build and one browser.
import { after, describe } from 'node:test';
import { startSite } from './site.mjs';
import { testChat } from './views/chat.mjs';
import { testInstalling } from './views/installing.mjs';
import { testPlayground } from './views/playground.mjs';
import { testReading } from './views/reading.mjs';
import { testSpeed } from './views/speed.mjs';
import { testTranslate } from './views/translate.mjs';

const site = await startSite();
after(site.close);

describe('Playground', () => testPlayground(site));
describe('Speech and OCR', () => testReading(site));
describe('Translate', () => testTranslate(site));
describe('JSON', () => testChat(site));
describe('The header', () => testInstalling(site));
describe('Speed', () => testSpeed(site));
