module.exports = require('beamkit');
