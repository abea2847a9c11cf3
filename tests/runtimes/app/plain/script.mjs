import { show } from '../show.mjs';
import { results } from './results.mjs';

show(await results);
