// flashlight-text and pyctcdecode, each in a Python process that decodes a fixed set of samples on request.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { pythonEnvironment } from '../../scripts/python.mjs';
import { tuneSettings, wordErrorRate } from '../ctc/errors.mjs';
import { cachedJson } from '../data/cached.mjs';

const SCRIPT = fileURLToPath(new URL('ctc.py', import.meta.url));

/** The values that are tried for each peer's settings. Pruning runs from tight to loose. */
const PEERS = {
  flashlight: {
    whileTuning: { beam_size: 100, beam_threshold: 15, beam_size_token: 10 },
    pruning: {
      beam_size_token: [1, 2, 3, 4, 6, 10],
      beam_threshold: [1, 2, 3, 4, 5, 7, 10, 15],
      beam_size: [1, 2, 4, 8, 16, 32, 100],
    },
    weights: { lm_weight: [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3], word_score: [-6, -4, -2, -1, 0, 1, 2, 3, 4, 6] },
  },
  pyctcdecode: {
    whileTuning: { beam_width: 32, beam_prune_logp: -10, token_min_logp: -7 },
    pruning: {
      token_min_logp: [-1, -2, -3, -4, -5, -7],
      beam_prune_logp: [-1, -2, -3, -4, -5, -7, -10],
      beam_width: [1, 2, 4, 8, 16, 32],
    },
    weights: {
      alpha: [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75],
      beta: [0, 0.5, 1, 1.5, 2, 3, 4, 6],
      unk_score_offset: [0, -1, -2.5, -5, -10, -20],
    },
  },
};

/** Writes what ctc.py reads, and returns a digest of it. */
function writeJob(folder, name, { labels, blank, wordDelimiter, input }, samples, arpa) {
  const spelled = labels.map((label) => (label === wordDelimiter ? ' ' : label)).with(blank, '');
  const job = { name, labels: spelled, blank, input, frames: samples.map(({ scores }) => scores.dims[0]) };
  const digest = createHash('sha1').update(readFileSync(SCRIPT)).update(JSON.stringify(job));
  for (const { scores } of samples) {
    appendFileSync(join(folder, 'scores.f32'), scores.data);
    digest.update(scores.data);
  }
  if (arpa) {
    job.arpa = join(folder, 'model.arpa');
    writeFileSync(job.arpa, arpa);
    digest.update(arpa);
  }
  writeFileSync(join(folder, 'job.json'), JSON.stringify(job));
  return digest;
}

/** Starts a peer on `samples`, with the bytes of an ARPA model or none. Call `close` when done. */
export async function startPeer(name, options, samples, arpa) {
  const folder = mkdtempSync(join(tmpdir(), 'beamkit-peer-'));
  const digest = writeJob(folder, name, options, samples, arpa);
  const child = spawn(pythonEnvironment('peers'), [SCRIPT, folder]);
  // KenLM draws progress bars, so stderr is shown only on failure.
  const complaints = text(child.stderr);
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const reply = async () => {
    const { value, done } = await replies.next();
    if (done) throw new Error(`${name} stopped:\n${await complaints}`);
    return JSON.parse(value);
  };
  const request = (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return reply();
  };
  await reply().finally(() => rmSync(folder, { recursive: true }));

  // Searching the settings takes the peers minutes, so their texts are kept.
  function texts(settings) {
    const key = digest
      .copy()
      .update(JSON.stringify(Object.entries(settings).sort()))
      .digest('hex');
    return cachedJson(`ctc/peer-texts/${key}`, () => request({ settings }));
  }
  const errorRate = async (settings) => wordErrorRate(samples, await texts(settings));
  const { pruning, weights, whileTuning } = PEERS[name];
  return {
    pruning,
    texts,
    errorRate,
    /** Milliseconds for all the samples, as the mean of passes that take at least `slice` together. */
    time: (settings, slice) => request({ settings, slice }),
    /** Loose pruning, and the language model's best weights. */
    tune: () => tuneSettings(whileTuning, weights, errorRate),
    close() {
      child.stdin.end();
      return once(child, 'exit');
    },
  };
}
