"""Renders and blurs lines of text, and records a PaddleOCR recogniser's best classes for each frame.

Reads {"model": folder, "seed": n, "lines": [text]} from stdin, and prints one JSON record a line.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = ["DejaVuSans", "DejaVuSerif", "LiberationSans-Regular", "LiberationSerif-Regular", "LiberationSerif-Italic"]
MODEL_HEIGHT = 48
KEPT_CLASSES = 32


def scaled(image, height):
    return image.resize((round(image.width * height / image.height), height), Image.BILINEAR)


def poor_scan(text, random):
    font = ImageFont.truetype(f"{random.choice(FONTS)}.ttf", 40)
    image = Image.new("L", (round(font.getlength(text)) + 24, 56), 255)
    ImageDraw.Draw(image).text((12, 28), text, font=font, fill=0, anchor="lm")
    small = scaled(image.filter(ImageFilter.GaussianBlur(random.uniform(1.8, 2.9))), random.integers(13, 18))
    grain = random.normal(0, random.uniform(1, 3), (small.height, small.width))
    return Image.fromarray((np.asarray(small) + grain).clip(0, 255).astype(np.uint8))


def rounded(values):
    return [float(f"{value:.6g}") for value in values]


job = json.load(sys.stdin)
random = np.random.default_rng(job["seed"])
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(Path(job["model"], "ch_PP-OCRv4_rec_infer.onnx"), options)
for text in job["lines"]:
    pixels = np.asarray(scaled(poor_scan(text, random), MODEL_HEIGHT), np.float32) / 127.5 - 1
    probs = session.run(None, {"x": np.stack([pixels] * 3)[None]})[0][0]
    order = np.argsort(-probs, axis=1)
    ranked = np.take_along_axis(probs, order, axis=1)
    record = {
        "truth": text,
        "steps": len(probs),
        "ids": order[:, :KEPT_CLASSES].tolist(),
        "probs": [rounded(row) for row in ranked[:, :KEPT_CLASSES]],
        "rest": rounded(ranked[:, KEPT_CLASSES:].sum(axis=1)),
    }
    print(json.dumps(record))
