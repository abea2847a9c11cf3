"""Reads a tokenizer's path and cases as JSON, and prints llguidance's median times for each case, in milliseconds."""

import ctypes
import json
import statistics
import sys
import time

from llguidance import LLMatcher, LLTokenizer

job = json.load(sys.stdin)
with open(job["tokenizer"], encoding="utf-8") as file:
    tokenizer = LLTokenizer(file.read(), eos_token=job["eos"])
mask = (ctypes.c_uint32 * ((tokenizer.vocab_size + 31) // 32))()
address, size = ctypes.addressof(mask), ctypes.sizeof(mask)


def follow(matcher, tokens):
    start = time.perf_counter()
    for token in tokens:
        matcher.unsafe_compute_mask_ptr(address, size)
        matcher.consume_token(token)
    elapsed = time.perf_counter() - start
    assert matcher.is_accepting(), matcher.get_error()
    return elapsed / len(tokens)


def run(schema, tokens):
    start = time.perf_counter()
    matcher = LLMatcher(tokenizer, LLMatcher.grammar_from_json_schema(schema))
    compiled = time.perf_counter() - start
    first = follow(matcher, tokens)
    matcher.reset()
    return compiled, first, follow(matcher, tokens)


def medians(case):
    runs = [run(json.dumps(case["schema"]), case["tokens"]) for _ in range(job["rounds"])]
    return {name: 1000 * statistics.median(times) for name, times in zip(("compile", "first", "again"), zip(*runs))}


print(json.dumps([medians(case) for case in job["cases"]]))
