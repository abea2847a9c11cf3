// docs/generation.md and docs/controls.md, written out the slow way: dense rows, whole prefixes and full sorts.
import { referenceLogSoftmax } from './helpers.mjs';

const fires = (prefix, phrase) => `,${prefix},`.endsWith(phrase.length > 1 ? `,${phrase.slice(0, -1)},` : '');

/** Whisper's rules, in terms of the last two tokens. */
function applyTimestamps(row, tokens, { first, maxInitialIndex = Infinity }, eos = first) {
  const ban = (start, end) => row.fill(-Infinity, start, end);
  const times = tokens.filter((token) => token >= first);
  const closes = tokens.at(-1) >= first && tokens.at(-2) < first;
  ban(first - 1, first);
  if (tokens.length === 0) ban(0, first).fill(-Infinity, first + maxInitialIndex + 1);
  else if (closes) ban(0, Math.min(eos, first));
  else if (tokens.at(-1) >= first) ban(first);
  if (times.length > 0) ban(first, times.at(-1) + (closes ? 0 : 1));
  const together = Math.log(row.slice(first).reduce((total, value) => total + Math.exp(value), 0));
  if (together > Math.max(...row.slice(0, first))) ban(0, first);
}

function editedRow(logits, prompt, tokens, options) {
  const { eos, maxTokens, noRepeatNgramSize: n = 0, repetitionPenalty = 1, forcedPrefix = [] } = options;
  const prefix = [...prompt, ...tokens];
  let row = referenceLogSoftmax(logits);
  const ban = (token) => row.fill(-Infinity, token, token + 1);
  const offset = options.beamWidth === 1 ? logits[0] - row[0] : 0;

  for (const [phrase, bias] of new Map(options.bias?.map((pair) => [`${pair[0]}`, pair])).values()) {
    if (fires(prefix, phrase)) row[phrase.at(-1)] += bias;
  }
  for (const token of new Set(prefix)) {
    const value = row[token] + offset;
    row[token] = (value < 0 ? value * repetitionPenalty : value / repetitionPenalty) - offset;
  }
  const ngrams = n > 0 ? prefix.slice(n - 1).map((_, start) => prefix.slice(start, start + n)) : [];
  for (const phrase of [...ngrams, ...(options.bannedPhrases ?? [])]) if (fires(prefix, phrase)) ban(phrase.at(-1));
  options.bannedTokens?.forEach(ban);
  if (tokens.length < options.minTokens) eos.forEach(ban);
  const allowed = options.allowed && new Set(options.allowed(prefix, 0));
  if (allowed) row = row.map((value, token) => (allowed.has(token) ? value : -Infinity));
  const forced = (tokens.length + 1 === maxTokens ? options.forcedEos : undefined) ?? forcedPrefix[tokens.length];
  if (forced !== undefined) row = row.map((_, token) => (token === forced ? 0 : -Infinity));
  if (tokens.length === forcedPrefix.length) options.bannedAtStart?.forEach(ban);
  if (options.timestamps) applyTimestamps(row, tokens, options.timestamps, eos[0]);
  return options.renormalize ? referenceLogSoftmax(row) : row;
}

const extended = ({ beam, token, sum }) => ({ tokens: [...beam.tokens, token], sum });

function advance(group, model, length, chosen, options) {
  const {
    prompt,
    eos,
    maxTokens,
    lengthPenalty = 1,
    earlyStopping = false,
    patience = 1,
    beamThreshold = Infinity,
  } = options;
  const width = options.beamWidth / (options.diversity?.groups ?? 1);
  const paid = (token) => (options.diversity?.penalty ?? 0) * chosen.filter((other) => other === token).length;
  const candidates = group.beams
    .flatMap((beam) =>
      editedRow(model([...prompt, ...beam.tokens]), prompt, beam.tokens, options).map((value, token) => ({
        beam,
        token,
        sum: beam.sum + value,
        rank: beam.sum + value - paid(token),
        ends: eos.includes(token) || length === maxTokens,
      })),
    )
    .filter(({ sum }) => sum > -Infinity)
    .sort((a, b) => b.rank - a.rank);
  const ended = candidates.slice(0, width).filter(({ ends }) => ends);
  const running = width === 1 && ended.length > 0 ? [] : candidates.filter(({ ends }) => !ends).slice(0, width);
  chosen.push(...[...ended, ...running].map(({ token }) => token));

  const capacity = Math.round(width * patience);
  const finished = ended.map(extended).map(({ tokens, sum }) => ({ tokens, score: sum / length ** lengthPenalty }));
  group.pool = [...group.pool, ...finished].sort((a, b) => b.score - a.score).slice(0, capacity);
  group.beams = running.filter(({ rank }) => candidates[0].rank - rank <= beamThreshold).map(extended);
  const horizon = earlyStopping === 'never' && lengthPenalty > 0 ? maxTokens : length;
  const hope = Math.max(...group.beams.map(({ sum }) => sum)) / horizon ** lengthPenalty;
  if (group.pool.length === capacity && (earlyStopping === true || hope <= group.pool.at(-1).score)) group.beams = [];
}

/** `model` maps a prefix to logits. Returns `{ tokens, score }` for each result, and none if there is no hypothesis. */
export function slowGenerate(model, options) {
  const groups = Array.from({ length: options.diversity?.groups ?? 1 }, () => ({
    beams: [{ tokens: [], sum: 0 }],
    pool: [],
  }));
  for (let length = 1; groups.some(({ beams }) => beams.length > 0); length++) {
    const chosen = [];
    for (const group of groups) advance(group, model, length, chosen, options);
  }
  const all = groups.flatMap(({ pool }) => pool).sort((a, b) => b.score - a.score);
  return [...new Map(all.map((result) => [`${result.tokens}`, result])).values()].slice(0, options.beamWidth);
}
