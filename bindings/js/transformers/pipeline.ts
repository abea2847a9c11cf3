// Replaces one pipeline's call, for what `generate` alone cannot give it: exact texts and confidences.
import { withExactTexts } from './exact-text.js';
import { type Call, isWhisper, type Pipeline, viewOf } from './library.js';
import { RUN, Run } from './run.js';
import { givenIn } from './settings.js';
import { disposeVocabulary, tokenizers } from './text.js';
import { withConfidence } from './whisper/confidence.js';

const hookedPipelines = new WeakSet<Pipeline>();

/** Runs `cleanUp` when the pipeline is disposed of. */
export function onDispose(pipe: Pipeline, cleanUp: () => void): void {
  const { dispose } = pipe;
  pipe.dispose = () => {
    cleanUp();
    return dispose.call(pipe);
  };
}

/** Lets the pipeline's model take options that are text. */
export function shareTokenizer(pipe: Pipeline): void {
  const { model, tokenizer } = pipe;
  if (!tokenizer || tokenizers.get(model) === tokenizer) return;
  tokenizers.set(model, tokenizer);
  onDispose(pipe, () => disposeVocabulary(tokenizer));
}

export function hookPipeline(pipe: Pipeline): void {
  if (hookedPipelines.has(pipe)) return;
  hookedPipelines.add(pipe);
  const original = pipe._call;
  const isSpeech = pipe.task === 'automatic-speech-recognition';

  async function call(input: unknown, options: Call, run: Run): Promise<unknown> {
    const isTimed = isWhisper(pipe.model) && options.return_timestamps;
    const self = isTimed ? viewOf(pipe, { tokenizer: withConfidence(pipe.tokenizer, run) }) : pipe;
    const outputs = await original.call(self, input, { ...options, [RUN]: run });
    const isExact = ['grammar', 'stop', 'stop_strings'].some((name) => givenIn(options, name));
    return isExact && run.answers.length > 0 ? withExactTexts(pipe, input, options, outputs, run.answers) : outputs;
  }

  pipe._call = async (input, options = {}) => {
    if (RUN in options) return original.call(pipe, input, options);
    if (!isSpeech || !Array.isArray(input)) return call(input, options, new Run());
    // What stops one recording says nothing about the next, but `max_time` covers them all.
    const startTime = performance.now();
    const outputs = [];
    for (const audio of input) outputs.push(await call(audio, options, new Run(undefined, startTime)));
    return outputs;
  };
}
