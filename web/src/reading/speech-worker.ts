import { AutoModelForCTC } from '@huggingface/transformers';
import { ctcLabels, enableBeamSearch } from 'beamkit/transformers';
import { type ModelChoice, type ModelProgress, pipelineCode } from '../models/choice';
import { pipelineLoader, runFailure } from '../models/load';
import { type Program, program } from '../ui/program';
import { isDeadEnd } from '../workers/dead-end';
import { serve } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { type Clip, SAMPLE_RATE } from './clip';
import { CONTROLS, loopCode, type Methods, methodsCode, methodsFor, summarise } from './methods';
import type { Decoding, MethodName, ReadResult, SearchSettings } from './types';

export interface SpeechRequest {
  choice: ModelChoice;
  clip: Clip;
  search: SearchSettings;
}

const TASK = 'automatic-speech-recognition';
const load = pipelineLoader({
  task: TASK,
  models: AutoModelForCTC,
  description: 'a CTC speech model, such as wav2vec2',
});
const lastOutput = rememberLast<unknown>();

async function programFor({ choice, clip, search }: SpeechRequest, methods: Methods): Promise<Program> {
  const code = await methodsCode(methods, search);
  const imports = `${code.imports}import { pipeline } from '@huggingface/transformers';
${code.names.map((name) => `import { ${name} } from 'beamkit';\n`).join('')}import { enableBeamSearch } from 'beamkit/transformers';`;
  const body = `const transcribe = ${pipelineCode(TASK, choice)};
enableBeamSearch(transcribe);
const audio = Float32Array.from(samples);
${code.methods.replaceAll(/(?<=[{,]\s+)beamWidth:/g, 'num_beams:')}

async function print(name, options) {
  const { text, chunks } = await transcribe(audio, { ...options, return_timestamps: 'word' });
  console.log(name + ':', text);
  console.log('  confidence:', chunks.map((word) => Math.round(100 * word.confidence)).join(' '));
}
await print('Greedy', { num_beams: 1 });
${loopCode(methods, ['await print(name, options);']).join('\n')}`;
  return program(imports, { samples: clip.content, ...code.values }, body);
}

serve(async (request: SpeechRequest, report: (progress: ModelProgress) => void): Promise<ReadResult> => {
  const { choice, clip, search } = request;
  const loaded = await load(choice, report);
  report({ activity: 'Running the model…' });

  // The model hears a clip once, however many searches then read its output.
  const { model } = loaded;
  const { forward } = Object.getPrototypeOf(model);
  model.forward = (inputs) => lastOutput([choice, clip.id], () => forward.call(model, inputs)) as Promise<object>;
  try {
    const transcribe = enableBeamSearch(loaded);
    async function read(name: MethodName, { beamWidth, ...options }: Methods['options'][0][1]): Promise<Decoding> {
      try {
        const { text, chunks = [] } = await transcribe(clip.content, {
          ...options,
          num_beams: beamWidth,
          return_timestamps: 'word',
        });
        return summarise(name, {
          text,
          words: chunks.map(({ text, timestamp: [start, end], confidence }) => ({ text, start, end, confidence })),
        });
      } catch (error) {
        if (!isDeadEnd(error)) throw error;
        return summarise(name);
      }
    }
    const methods = await methodsFor(search, ctcLabels(loaded));
    const decodings = [await read('Greedy', { beamWidth: 1 })];
    for (const [name, options] of methods.options) decodings.push(await read(name, options));
    return {
      lines: [{ unit: 'second', length: clip.content.length / SAMPLE_RATE, decodings }],
      weights: methods.weights,
      problem: methods.problem,
      program: await programFor(request, methods),
    };
  } catch (error) {
    throw runFailure(error, CONTROLS);
  }
});
