import * as beamkit from '../node_modules/beamkit/dist/index.js';
import * as adapter from '../node_modules/beamkit/dist/transformers.js';
import { runScenario } from '../scenario.mjs';

export const results = runScenario(beamkit, adapter).catch(String);
