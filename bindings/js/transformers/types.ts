// The types of a pipeline's call with beamkit's options. They are worked out from the pipeline's own, so that
// nothing here depends on one version of Transformers.js.
import type { CtcOptions, GenerateOptions } from '../index.js';

type OwnOption =
  | 'beamThreshold'
  | 'patience'
  | 'allowed'
  | 'required'
  | 'bannedPhrases'
  | 'hotwords'
  | 'hotwordWeight'
  | 'grammar'
  | 'stop'
  | 'vocabulary'
  | 'loopGuard'
  | 'signal'
  | 'onStep';

/** What a call takes besides the options of Transformers.js: beamkit's own, and more of Python transformers'. */
export interface SearchOptions extends Pick<GenerateOptions, OwnOption> {
  num_beams?: number;
  /** Ends a hypothesis at one of these strings, which stays in the output. */
  stop_strings?: string | readonly string[];
  /** With `do_sample`, drops tokens whose probability is below this share of the best token's. */
  min_p?: number;
  /** With `do_sample`, makes the samples repeatable. */
  seed?: number;
  /** Lets greedy search guess up to this many tokens from the text so far, and check them in one model call. */
  prompt_lookup_num_tokens?: number;
  sequence_bias?: GenerateOptions['bias'];
  /** The tokens that may follow `sequence`, which starts with input `item`'s padded prompt. */
  prefix_allowed_tokens_fn?: (item: number, sequence: number[]) => readonly number[];
}

type CtcOption =
  | 'languageModel'
  | 'lmUnit'
  | 'lexicon'
  | 'lmWeight'
  | 'wordBonus'
  | 'characterBonus'
  | 'unknownWordPenalty'
  | 'tokenThreshold'
  | 'commitDelay';

/** What a speech pipeline takes as well: Whisper's settings, and those of a CTC model such as wav2vec2. */
export interface SpeechOptions extends SearchOptions, Pick<CtcOptions, CtcOption> {
  return_timestamps?: boolean | 'word' | 'char';
  /** The tokens of a text that Whisper takes to come before the audio. */
  prompt_ids?: ArrayLike<number | bigint> | { readonly dims: number[] };
  condition_on_prev_tokens?: boolean;
  /** A list has the temperatures to try in turn while a threshold fails. */
  temperature?: number | readonly number[];
  compression_ratio_threshold?: number;
  logprob_threshold?: number;
  no_speech_threshold?: number;
  max_initial_timestamp_index?: number;
}

/** A segment, word or character of a transcript. */
export interface TimedText {
  text: string;
  /** Start and end, in seconds. */
  timestamp: [number, number];
  /** From 0 to 1. */
  confidence: number;
}

export interface SpeechOutput {
  text: string;
  /** With `return_timestamps`. */
  chunks?: TimedText[];
}

/** Without the index signature, under which Transformers.js accepts any misspelling. */
type Named<Options> = { [Key in keyof Options as string extends Key ? never : Key]?: Options[Key] };
type Merged<Theirs, Ours> = Omit<Named<NonNullable<Theirs>>, keyof Ours> & Ours;

type TextOptions = SearchOptions & { src_lang?: string; tgt_lang?: string };
type Texts = { generated_text: string }[];
type Chats = { generated_text: unknown[] }[];

type GeneratedText<Input, Outputs> = Extract<
  Outputs,
  Input extends string ? Texts : Input extends string[] ? Texts[] : Input extends unknown[][] ? Chats[] : Chats
>;

// The result of a pipeline depends on its input, which `infer` loses, so each kind states that again.
type CallOf<Inputs, Options, Outputs> = [Outputs] extends [{ text: string } | { text: string }[]]
  ? <Input extends Inputs>(
      audio: Input,
      options?: Merged<Options, SpeechOptions>,
    ) => Promise<Input extends unknown[] ? SpeechOutput[] : SpeechOutput>
  : [Extract<Outputs, Chats>] extends [never]
    ? [Extract<Outputs, unknown[][]>] extends [never]
      ? (texts: Inputs, options?: Merged<Options, TextOptions>) => Promise<Outputs>
      : <Input extends Inputs>(
          images: Input,
          options?: Merged<Options, SearchOptions>,
        ) => Promise<Input extends unknown[] ? Extract<Outputs, unknown[][]> : Exclude<Outputs, unknown[][]>>
    : <Input extends Inputs>(
        texts: Input,
        options?: Merged<Options, SearchOptions>,
      ) => Promise<GeneratedText<Input, Outputs>>;

/** A pipeline whose call completes and checks beamkit's options. A model keeps its type. */
export type WithBeamSearch<T> = 0 extends 1 & T
  ? T
  : T extends {
        task: string;
        // Transformers.js 4.0 has up to four overloads. Later versions have one signature, which matches each.
        (input: infer In1, options?: never): Promise<infer Out1>;
        (input: infer In2, options?: never): Promise<infer Out2>;
        (input: infer In3, options?: never): Promise<infer Out3>;
        (input: infer In4, options?: infer Options): Promise<infer Out4>;
      }
    ? { [Key in keyof T]: T[Key] } & CallOf<In1 | In2 | In3 | In4, Options, Out1 | Out2 | Out3 | Out4>
    : T;
