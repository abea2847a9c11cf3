"""Decodes a set of samples with flashlight-text or pyctcdecode, for ctc.mjs.

The argument is a folder with job.json and scores.f32. Each line of stdin asks for one pass over the samples
and gets one line in reply: the texts, or the milliseconds that a pass takes. Only decoding is timed: not loading,
turning scores into log-probabilities, making a decoder or spelling out flashlight's results.
"""

import json
import logging
import sys
import time
from pathlib import Path

import numpy as np


class Flashlight:
    """The lexicon-free decoder, or with a language model the lexicon decoder over that model's words."""

    def __init__(self, labels, blank, arpa, samples):
        from flashlight.lib.text import decoder

        self.library, self.labels, self.blank, self.space = decoder, labels, blank, labels.index(" ")
        self.samples, self.trie, self.lm = samples, None, decoder.ZeroLM()
        if arpa:
            self.load_lexicon(arpa)
            # A word counts only once a space follows it.
            space = np.where(np.arange(len(labels)) == self.space, 0, -1e3).astype(np.float32)
            self.samples = [np.vstack([sample, space]) for sample in samples]

    def load_lexicon(self, arpa):
        from flashlight.lib.text.decoder.kenlm import KenLM
        from flashlight.lib.text.dictionary import Dictionary

        column = {label: index for index, label in enumerate(self.labels)}
        unigrams = Path(arpa).read_text("utf8").split("\\1-grams:")[1].split("\n\\")[0].strip().split("\n")
        words = [line.split()[1] for line in unigrams]
        self.words = [word for word in words if word not in ("<s>", "</s>", "<unk>") and set(word) <= column.keys()]
        self.lm = KenLM(arpa, Dictionary([*self.words, "<unk>"]))
        self.trie = self.library.Trie(len(self.labels), self.space)
        start = self.lm.start(False)
        for index, word in enumerate(self.words):
            self.trie.insert([column[letter] for letter in f"{word} "], index, self.lm.score(start, index)[1])
        self.trie.smear(self.library.SmearingMode.MAX)

    def prepare(self, lm_weight=0, word_score=0, **pruning):
        fl = self.library
        common = dict(pruning, lm_weight=lm_weight, sil_score=0, log_add=True, criterion_type=fl.CriterionType.CTC)
        if self.trie:
            options = fl.LexiconDecoderOptions(word_score=word_score, unk_score=-np.inf, **common)
            decoder = fl.LexiconDecoder(options, self.trie, self.lm, self.space, self.blank, len(self.words), [], False)
        else:
            decoder = fl.LexiconFreeDecoder(fl.LexiconFreeDecoderOptions(**common), self.lm, self.space, self.blank, [])
        inputs = [(sample.ctypes.data, *sample.shape) for sample in self.samples]

        # The library's own decode() would also hand every other hypothesis to Python.
        def decode(address, frames, labels):
            decoder.decode_begin()
            decoder.decode_step(address, frames, labels)
            decoder.decode_end()
            return decoder.get_best_hypothesis(0)

        return lambda: [decode(*each) for each in inputs]

    def text(self, best):
        if self.trie:
            return " ".join(self.words[index] for index in best.words if index >= 0)
        path = best.tokens
        return "".join(self.labels[token] for token, before in zip(path[1:], path) if token != before)


class Pyctcdecode:
    def __init__(self, labels, _blank, arpa, samples):
        from pyctcdecode import build_ctcdecoder

        self.decoder, self.samples = build_ctcdecoder(labels, arpa), samples

    def prepare(self, alpha=0.5, beta=1.5, unk_score_offset=-10, **options):
        self.decoder.reset_params(float(alpha), float(beta), float(unk_score_offset))
        return lambda: [self.decoder.decode(sample, **options) for sample in self.samples]

    def text(self, best):
        return best


def log_probs(scores, kind):
    if kind == "probs":
        return np.log(np.maximum(scores, 1e-30))
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)


def milliseconds_for(work, least):
    start, passes = time.perf_counter(), 0
    while passes == 0 or 1000 * (time.perf_counter() - start) < least:
        work()
        passes += 1
    return 1000 * (time.perf_counter() - start) / passes


logging.disable(logging.WARNING)
folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text("utf8"))
rows = np.fromfile(folder / "scores.f32", np.float32).reshape(-1, len(job["labels"]))
samples = np.split(log_probs(rows, job["input"]), np.cumsum(job["frames"])[:-1])
Peer = {"flashlight": Flashlight, "pyctcdecode": Pyctcdecode}[job["name"]]
peer = Peer(job["labels"], job["blank"], job.get("arpa"), samples)
print(json.dumps("ready"), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    decode_all = peer.prepare(**request["settings"])
    if "slice" in request:
        print(json.dumps(milliseconds_for(decode_all, request["slice"])), flush=True)
    else:
        print(json.dumps([peer.text(best) for best in decode_all()]), flush=True)
