import * as beamkit from 'beamkit';
import * as adapter from 'beamkit/transformers';
import { runScenario } from './scenario.mjs';

export const run = () => runScenario(beamkit, adapter);
