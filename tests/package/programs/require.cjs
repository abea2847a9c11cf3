const beamkit = require('beamkit');
const adapter = require('beamkit/transformers');

import('./scenario.mjs').then(({ runScenario }) => runScenario(beamkit, adapter)).then(console.log);
