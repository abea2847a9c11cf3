const { writeFileSync } = require('node:fs');
const { runScenario } = require('../out/scenario.cjs');

test('the scenario runs', async () => {
  const results = await runScenario(require('beamkit'), require('beamkit/transformers'));
  expect(JSON.parse(results)).toHaveProperty('matrix');
  writeFileSync('out/jest.json', results);
}, 60_000);
