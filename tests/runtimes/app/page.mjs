import { run } from './imported.mjs';
import { show } from './show.mjs';

run().then(show, show);
