import * as adapter from 'beamkit/transformers';
import beamkit from './required.cjs';
import { runScenario } from './scenario.mjs';

runScenario(beamkit, adapter).then(console.log);
