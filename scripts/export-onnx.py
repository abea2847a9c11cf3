"""Exports a checkpoint in the layout of Transformers.js: export-onnx.py <repository> <task> <folder>."""

import json
import sys
from pathlib import Path

import onnx
from optimum.exporters.onnx import main_export

repository, task, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])

# The benchmark runs the same files on ONNX Runtime 1.14, which reads nothing newer than these.
OPSET, IR_VERSION = 17, 8

main_export(repository, folder, task=task, opset=OPSET, do_validation=False)

# transformers has no tokenizer.json for wav2vec2, and Transformers.js reads nothing else.
if not (folder / "tokenizer.json").exists():
    vocab = json.loads((folder / "vocab.json").read_bytes())
    special = [{"id": id, "content": label, "special": True} for label, id in vocab.items() if label.startswith("<")]
    decoder = {"type": "CTC", "pad_token": "<pad>", "word_delimiter_token": "|", "cleanup": True}
    unused = dict.fromkeys(["normalizer", "pre_tokenizer", "post_processor"])
    tokenizer = {**unused, "added_tokens": special, "decoder": decoder, "model": {"vocab": vocab}}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))

# Transformers.js looks for the chat template in tokenizer_config.json.
if (folder / "chat_template.jinja").exists():
    config = json.loads((folder / "tokenizer_config.json").read_bytes())
    config["chat_template"] = (folder / "chat_template.jinja").read_text("utf-8")
    (folder / "tokenizer_config.json").write_text(json.dumps(config))

# The benchmark's @xenova/transformers reads BPE merges only as strings, not as pairs.
tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
if "merges" in tokenizer["model"]:
    tokenizer["model"]["merges"] = [" ".join(pair) for pair in tokenizer["model"]["merges"]]
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))

(folder / "onnx").mkdir()
for path in folder.glob("*.onnx"):
    if path.stem in ("model", "encoder_model", "decoder_model_merged"):
        model = onnx.load(path)
        model.ir_version = IR_VERSION
        onnx.save(model, folder / "onnx" / path.name)
    path.unlink()
