import { results } from './results.mjs';

postMessage(await results);
