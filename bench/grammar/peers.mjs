// Each peer's times for a list of { schema, tokens }: to compile, and for a token on a grammar's first and later uses.
// A token costs them one mask. Undefined stands for a schema that the peer refuses.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Tensor } from '@huggingface/transformers';
import { StructuredOutputProcessor } from '@huggingface/transformers-structured-output';
import { cacheFolder } from '../../scripts/cache.mjs';
import { pythonEnvironment } from '../../scripts/python.mjs';
import { median } from '../measure.mjs';

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** The median of each figure that `run` returns. Slow work gets fewer rounds. */
export async function medians(rounds, run) {
  const runs = [];
  const deadline = performance.now() + 10_000;
  while (runs.length < rounds && performance.now() < deadline) runs.push(await run());
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((figures) => figures[name]))]));
}

function llguidance(cases, { folder, eos }, rounds) {
  const input = JSON.stringify({ tokenizer: join(folder, 'tokenizer.json'), eos, cases, rounds });
  const script = fileURLToPath(new URL('llguidance_masks.py', import.meta.url));
  return JSON.parse(execFileSync(pythonEnvironment('llguidance'), [script], { input }));
}

/** The package holds CommonJS code but declares itself an ES module, so Node loads only a renamed copy. */
function loadXgrammar() {
  const require = createRequire(import.meta.url);
  const copy = join(cacheFolder, 'web-xgrammar.cjs');
  copyFileSync(require.resolve('@mlc-ai/web-xgrammar'), copy);
  return require(copy);
}

async function xgrammar(cases, { folder, eos }, rounds) {
  const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = loadXgrammar();
  const ids = JSON.parse(readFileSync(join(folder, 'vocab.json'), 'utf8'));
  const pieces = Object.keys(ids).sort((a, b) => ids[a] - ids[b]);
  const info = await TokenizerInfo.createTokenizerInfo(pieces, 'byte_level', false, pieces.length, eos);
  const compiler = await GrammarCompiler.createGrammarCompiler(info, false);
  const results = [];
  for (const { schema, tokens } of cases) {
    const run = async () => {
      const [compile, grammar] = await timed(() => compiler.compileJSONSchema(JSON.stringify(schema)));
      const matcher = await GrammarMatcher.createGrammarMatcher(grammar);
      const follow = async () => {
        matcher.reset();
        for (const token of tokens) {
          await matcher.getNextTokenBitmask();
          assert.ok(matcher.acceptToken(token));
        }
      };
      const [[first], [again]] = [await timed(follow), await timed(follow)];
      matcher.dispose();
      grammar.dispose();
      return { compile, first: first / tokens.length, again: again / tokens.length };
    };
    results.push(await medians(rounds, run));
  }
  return results;
}

/** Its interface applies the mask to the logits as well, so that is part of its time. */
async function structuredOutput(cases, { tokenizer, size }, rounds) {
  StructuredOutputProcessor.warmup(tokenizer);
  const logits = new Tensor('float32', new Float32Array(size), [1, size]);
  const results = [];
  for (const { schema, tokens } of cases) {
    const prefixes = tokens.map((_, length) => [[0, ...tokens.slice(0, length)].map(BigInt)]);
    const create = (json_schema) => new StructuredOutputProcessor(tokenizer, { type: 'json_schema', json_schema });
    const follow = (processor) => timed(() => prefixes.map((ids) => processor(ids, logits)));
    const run = async () => {
      // It keeps what it has worked out for a schema object.
      const copy = structuredClone(schema);
      const [compile, processor] = await timed(() => create(copy));
      const [[first], [again]] = [await follow(processor), await follow(create(copy))];
      return { compile, first: first / tokens.length, again: again / tokens.length };
    };
    const isRefused = /"(pattern|format)"/.test(JSON.stringify(schema));
    if (isRefused) assert.throws(() => create(schema));
    results.push(isRefused ? undefined : await medians(rounds, run));
  }
  return results;
}

export const PEERS = {
  'llguidance (native)': llguidance,
  'web-xgrammar': xgrammar,
  'structured-output': structuredOutput,
};
