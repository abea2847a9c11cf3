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
import { cachedNumber } from '../data/cached.mjs';

const SCRIPT = fileURLToPath(new URL('ctc.py', import.meta.url));

/** Each peer's names for its settings, and the values that are tried. Pruning runs from tight to loose. */
const PEERS = {
  flashlight: {
    width: 'beam_size',
    whileTuning: { beam_threshold: 15, beam_size_token: 10 },
    pruning: { beam_threshold: [2, 3, 4, 5, 7, 10, 15], beam_size_token: [2, 3, 4, 6, 10, 20] },
    weights: { lm_weight: [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3], word_score: [-6, -4, -2, -1, 0, 1, 2, 3, 4, 6] },
  },
  pyctcdecode: {
    width: 'beam_width',
    whileTuning: { beam_prune_logp: -10, token_min_logp: -7 },
    pruning: { beam_prune_logp: [-2, -3, -4, -5, -7, -10, -15], token_min_logp: [-2, -3, -4, -5, -7, -10] },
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
  const request = (settings, texts) => {
    child.stdin.write(`${JSON.stringify({ settings, texts })}\n`);
    return reply();
  };
  await reply().finally(() => rmSync(folder, { recursive: true }));

  // Searching the settings takes the peers minutes, so their error rates are kept.
  async function errorRate(settings) {
    const key = digest
      .copy()
      .update(JSON.stringify(Object.entries(settings).sort()))
      .digest('hex');
    const measure = async () => wordErrorRate(samples, await request(settings, true));
    return cachedNumber(`ctc/peer-errors/${key}`, measure);
  }
  const { width, pruning, weights, whileTuning } = PEERS[name];
  return {
    width,
    pruning,
    errorRate,
    decodeAll: (settings) => request(settings, false),
    /** `settings` with the language model's best weights. */
    tune: (settings) => tuneSettings({ ...settings, ...whileTuning }, weights, errorRate),
    close() {
      child.stdin.end();
      return once(child, 'exit');
    },
  };
}
