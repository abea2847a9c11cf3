"""Records what Python transformers generates, as one line of <model>.jsonl for each call.

node scripts/python.mjs reference tests/models/reference/record.py <t5-small|distilgpt2|whisper-tiny|whisper-checks>
"""

import json
import os
import sys
import wave
from pathlib import Path

import numpy
import transformers

HERE = Path(__file__).parent
INPUTS = json.loads((HERE.parent / "inputs.json").read_text())
SPEECH = Path(os.environ.get("BEAMKIT_SPEECH_DATA", "/usr/share/pocketsphinx/test/data"))
FOUR_BEST = {"num_beams": 4, "num_return_sequences": 4}


def hypotheses(output, prompt_length, eos):
    """Each returned sequence without its prompt and padding, and its score."""
    for sequence, score in zip(output.sequences.tolist(), output.sequences_scores.tolist()):
        tokens = sequence[prompt_length:]
        yield {"tokens": tokens[: tokens.index(eos) + 1] if eos in tokens else tokens, "score": round(score, 6)}


def text_call(model, tokenizer, group, text, options):
    inputs = tokenizer(text, return_tensors="pt")
    output = model.generate(**inputs, **options, return_dict_in_generate=True, output_scores=True)
    prompt_length = 1 if model.config.is_encoder_decoder else inputs.input_ids.shape[1]
    found = list(hypotheses(output, prompt_length, tokenizer.eos_token_id))
    return {"group": group, "input": text, "options": options, "hypotheses": found}


def t5_small():
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    tokenizer = transformers.AutoTokenizer.from_pretrained("google-t5/t5-small")
    texts = [f"translate English to German: {sentence}" for sentence in INPUTS["sentences"]]
    plain = {**FOUR_BEST, "max_new_tokens": 32}
    for text in texts:
        yield text_call(model, tokenizer, "plain", text, plain)

    def ids(words):
        return tokenizer(words, add_special_tokens=False).input_ids

    rules = [
        {"repetition_penalty": 1.8},
        {"no_repeat_ngram_size": 2, "min_new_tokens": 16},
        {"bad_words_ids": [ids("ist"), ids("Das Haus"), ids("nicht")]},
        {"suppress_tokens": ids("die der das"), "begin_suppress_tokens": ids("Die Der Das")},
        {"sequence_bias": [[ids("sehr"), 4.0], [ids("das ist"), -3.0]]},
        {"forced_bos_token_id": ids("Und")[0], "forced_eos_token_id": 1, "max_new_tokens": 7},
        {"length_penalty": 2.0, "early_stopping": True},
        {"length_penalty": 0.5, "early_stopping": "never", "max_new_tokens": 20},
        {"repetition_penalty": 1.3, "no_repeat_ngram_size": 3, "min_length": 12, "renormalize_logits": True},
    ]
    for index, rule in enumerate(rules):
        for text in (texts[0], texts[-1], texts[index + 1]):
            yield text_call(model, tokenizer, "rules", text, {**plain, **rule})


def distilgpt2():
    model = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")
    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    plain = {**FOUR_BEST, "max_new_tokens": 12}
    for text in INPUTS["prompts"]:
        yield text_call(model, tokenizer, "plain", text, plain)
    for text in INPUTS["prompts"][:4]:
        yield text_call(model, tokenizer, "rules", text, {**plain, "no_repeat_ngram_size": 2, "repetition_penalty": 1.3})


def samples(clip):
    if clip.endswith(".raw"):
        frames = (SPEECH / clip).read_bytes()
    else:
        with wave.open(str(SPEECH / clip)) as file:
            frames = file.readframes(file.getnframes())
    return numpy.frombuffer(frames, "<i2").astype(numpy.float32) / 32768


def whisper_tiny():
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    processor = transformers.WhisperProcessor.from_pretrained("openai/whisper-tiny")

    def call(group, clip, options):
        features = processor(samples(clip), sampling_rate=16000, return_tensors="pt").input_features
        output = model.generate(
            features, **options, return_dict_in_generate=True, output_scores=True, force_unique_generate_call=True
        )
        prompt_length = 3 if options.get("return_timestamps") else 4
        found = list(hypotheses(output, prompt_length, processor.tokenizer.eos_token_id))
        return {"group": group, "input": clip, "options": options, "hypotheses": found}

    # Only the best: asked for more, Whisper's generate repeats the whole search for each.
    plain = {"num_beams": 4, "max_new_tokens": 48, "language": "en", "task": "transcribe"}
    for clip in INPUTS["clips"]:
        yield call("plain", clip, plain)
    for clip in INPUTS["clips"][:10:2]:
        yield call("timestamps", clip, {**plain, "return_timestamps": True})


def whisper_checks():
    """Transcripts after a prompt, and the three numbers that Whisper's thresholds are compared with."""
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    processor = transformers.WhisperProcessor.from_pretrained("openai/whisper-tiny")
    plain = {"max_new_tokens": 48, "language": "en", "task": "transcribe"}

    def generate(clip, options):
        audio = numpy.zeros(32000, numpy.float32) if clip == "silence" else samples(clip)
        return model.generate(processor(audio, sampling_rate=16000, return_tensors="pt").input_features, **options)

    prompt = processor.get_prompt_ids("MR. JOHN DASHWOOD WAS ILL-DISPOSED; GO FORWARD 10 METRES", return_tensors="pt")
    for clip in INPUTS["clips"][:10:3]:
        options = {**plain, "num_beams": 4}
        text = processor.decode(generate(clip, {**options, "prompt_ids": prompt})[0], skip_special_tokens=True)
        yield {"group": "prompt", "input": clip, "options": {**options, "prompt_ids": prompt.tolist()}, "text": text}

    measured = {}

    def measure(tokens, outputs, index, processors, config, vocabulary_size, temperature):
        detector = next(one for one in processors if hasattr(one, "no_speech_prob"))
        measured["noSpeech"] = float(detector.no_speech_prob[index])
        measured["logProb"] = float(model._retrieve_avg_logprobs(outputs[index]["scores"], tokens, temperature))
        measured["ratio"] = model._retrieve_compression_ratio(tokens, vocabulary_size)
        return False, False

    model._need_fallback = measure
    for clip in [INPUTS["clips"][1], INPUTS["clips"][9], "silence"]:
        for options in ({**plain, "num_beams": 1}, {**plain, "num_beams": 4}):
            generate(clip, {**options, "temperature": 0.0, "logprob_threshold": -1.0, "no_speech_threshold": 0.6})
            yield {"group": "thresholds", "input": clip, "options": options, **measured}


name = sys.argv[1]
recorders = {"t5-small": t5_small, "distilgpt2": distilgpt2, "whisper-tiny": whisper_tiny, "whisper-checks": whisper_checks}
calls = recorders[name]()
(HERE / f"{name}.jsonl").write_text("".join(json.dumps(call, separators=(",", ":")) + "\n" for call in calls))
