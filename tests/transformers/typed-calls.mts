// Compiled by versions.test.mjs, and never run.
import {
  AutoModelForCausalLM,
  type PreTrainedModel,
  pipeline,
  type TranslationPipeline,
} from '@huggingface/transformers';
import { NgramModel } from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';

const has = <Type,>(value: Type) => value;
const audio = new Float32Array(16000);
const messages = [{ role: 'user', content: 'Hello' }];

const transcribe = enableBeamSearch(await pipeline('automatic-speech-recognition'));
const heard = await transcribe(audio, { num_beams: 5, language: 'en', hotwords: ['Lindqvist'], temperature: [0, 0.2] });
has<number | undefined>(heard.chunks?.[0].confidence);
has<string>((await transcribe([audio], { languageModel: NgramModel.fromText('a b') }))[0].text);
// @ts-expect-error A list is needed.
await transcribe(audio, { hotwords: 'Lindqvist' });

const chat = enableBeamSearch(await pipeline('text-generation'));
has<string>((await chat('Once', { stop_strings: ['.'], return_full_text: false }))[0].generated_text);
has<string>((await chat(['Once'], { seed: 1, do_sample: true }))[0][0].generated_text);
has<string>((await chat(messages, { grammar: /yes|no/, max_new_tokens: 4 }))[0].generated_text[1].role);
has<string>((await chat([messages]))[0][0].generated_text[1].role);
has<number[]>(chat.tokenizer.encode('Once'));
has<number>((await rankedOutputs(chat, messages, { grammar: /yes|no/, max_new_tokens: 4 }))[0].probability);
// @ts-expect-error A misspelling.
await chat('Once', { num_beam: 4 });
// @ts-expect-error Only speech pipelines take it.
await chat('Once', { no_speech_threshold: 0.6 });

const translate = enableBeamSearch(await pipeline('translation'));
has<string>((await translate('Hello', { required: ['Hallo'], tgt_lang: 'de' }))[0].translation_text);
has<TranslationPipeline>(translate);
// @ts-expect-error A number is needed.
await translate('Hello', { beamThreshold: '2' });

const describe = enableBeamSearch(await pipeline('image-to-text'));
has<string>((await describe('cat.png', { num_beams: 3 }))[0].generated_text);
has<string>((await describe(['cat.png']))[0][0].generated_text);

has<PreTrainedModel>(enableBeamSearch(await AutoModelForCausalLM.from_pretrained('gpt2')));
