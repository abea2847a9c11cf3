import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { run } from './imported.mjs';

const results = await run();
if (isMainThread) new Worker(new URL(import.meta.url)).on('message', console.log);
else parentPort.postMessage(results);
