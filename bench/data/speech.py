"""Records wav2vec2's logits for utterances, clean and with white noise.

Reads {"model": folder, "seed": n, "utterances": [{"text", and "wav" or "say"}]} from stdin, and prints one
JSON record a line.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice

SAMPLE_RATE = 16_000
# Decibels of signal over noise, chosen so that greedy decoding gets about a fifth of the words wrong.
SIGNAL_TO_NOISE = (3, 9)


def open_session(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def open_voice(name):
    path = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json")).read_text())
    return PiperVoice(open_session(hf_hub_download("rhasspy/piper-voices", path)), PiperConfig.from_dict(config))


def sound_of(utterance, voice):
    if "wav" in utterance:
        samples, rate = soundfile.read(utterance["wav"])
    else:
        samples = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(utterance["say"])])
        rate = voice.config.sample_rate
    return np.pad(soxr.resample(samples, rate, SAMPLE_RATE), SAMPLE_RATE // 5)


def logits_of(samples):
    normalised = ((samples - samples.mean()) / samples.std()).astype(np.float32)
    return wav2vec2.run(None, {"input_values": normalised[None]})[0][0].astype(float).round(4).tolist()


job = json.load(sys.stdin)
random = np.random.default_rng(job["seed"])
onnxruntime.set_seed(job["seed"])
wav2vec2 = open_session(Path(job["model"], "onnx/model.onnx"))
voices = [open_voice("ljspeech"), open_voice("john")]
for index, utterance in enumerate(job["utterances"]):
    clean = sound_of(utterance, voices[index % len(voices)])
    noise = random.normal(0, clean.std() / 10 ** (random.uniform(*SIGNAL_TO_NOISE) / 20), len(clean))
    record = {"text": utterance["text"], "real": "wav" in utterance}
    print(json.dumps({**record, "clean": logits_of(clean), "noisy": logits_of(clean + noise)}))
