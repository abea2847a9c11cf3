#pragma once

// Read by bindings/js/ctc/transcript.ts.

#include <algorithm>
#include <cmath>
#include <string_view>

#include "ctc/transcript.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {

inline double confidenceOf(float peak) { return std::min(std::exp(static_cast<double>(peak)), 1.0); }

inline void addText(Reply& reply, std::u32string_view text) {
  reply.add(text.size());
  std::copy(text.begin(), text.end(), reply.extend(text.size()));
}

inline void addWords(Reply& reply, std::span<const Word> words) {
  reply.add(words.size());
  for (const Word& word : words) {
    addText(reply, word.text);
    reply.addAll(word.start, word.end, confidenceOf(word.peak));
  }
}

inline void addTranscript(Reply& reply, const Transcript& transcript) {
  addWords(reply, transcript.words());
  reply.add(transcript.tokens().size());
  double* out = reply.extend(4 * transcript.tokens().size());
  for (const TokenSpan& token : transcript.tokens()) {
    *out++ = token.label;
    *out++ = token.start;
    *out++ = token.end;
    *out++ = confidenceOf(token.peak);
  }
  reply.addAll(transcript.score, transcript.logProb, transcript.lmLogProb);
}

}  // namespace beamkit::bindings
