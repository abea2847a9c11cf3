#include "ctc/guide.hpp"

#include <algorithm>

namespace beamkit {
namespace {

constexpr std::uint32_t anyDistance = UINT32_MAX;

}  // namespace

bool Guide::step(PrefixBeam& beam, FrameSource& source) {
  const Frame likely = source.likely(threshold_);
  frame_.assign(likely.begin(), likely.end());
  wide_.clear();
  add(scoreOf(language_.alphabet.blank(), source));
  widenFor(beam.best(), beam.textOf(beam.best()), source);

  onwards_.clear();
  for (const Prefix& prefix : beam.prefixes()) {
    LabelScore onward{noToken, impossible};
    const TextState& text = beam.textOf(prefix);
    if (const std::uint32_t distance = scorer_.distance(text); prefix.leads && distance > 0 && scorer_.hasGrammar()) {
      onward = bestLabel(text, distance - 1, source);
      // The shortest ending may need a character that the labels lack.
      if (onward.label == noToken) onward = bestLabel(text, anyDistance, source);
    }
    add(onward);
    onwards_.push_back(onward.label);
  }
  return beam.step(frame_, onwards_);
}

// Makes the threshold count from the best label that the prefix can take.
void Guide::widenFor(const Prefix& prefix, const TextState& text, FrameSource& source) {
  const Token best = frame_.front().label;
  const Token blank = language_.alphabet.blank();
  const bool repeats = best == prefix.last && prefix.mass.label != impossible;
  if (best == blank || repeats || leadsWithin(text, best, anyDistance)) return;
  const LabelScore allowed = bestLabel(text, anyDistance, source);
  add(allowed);
  const double floor = std::max(allowed.logProb, source.logProb(blank)) - threshold_;
  for (const LabelScore score : wide(source)) {
    if (score.logProb >= floor) add(score);
  }
}

bool Guide::leadsWithin(const TextState& text, Token label, std::uint32_t distance) const {
  const Alphabet& alphabet = language_.alphabet;
  // Between words, a delimiter leads nowhere.
  if (label == alphabet.blank() || (label == alphabet.delimiter() && !text.inWord)) return false;
  TextState next = text;
  return scorer_.append(next, label) != impossible && scorer_.distance(next) <= distance;
}

LabelScore Guide::bestLabel(const TextState& text, std::uint32_t distance, FrameSource& source) {
  const Grammar::ByteSet bytes = scorer_.nextBytes(text);
  for (const LabelScore score : wide(source)) {
    const Label& label = language_.alphabet[score.label];
    const bool mayFollow = label.opensWord || bytes[static_cast<std::uint8_t>(label.text[0])];
    if (mayFollow && leadsWithin(text, score.label, distance)) return score;
  }
  LabelScore best{noToken, impossible};
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    if (!bytes[byte]) continue;
    for (const Token label : language_.labelsStartingWith(static_cast<std::uint8_t>(byte))) {
      const LabelScore score = scoreOf(label, source);
      if (score.logProb > best.logProb && leadsWithin(text, label, distance)) best = score;
    }
  }
  return best;
}

LabelScore Guide::scoreOf(Token label, FrameSource& source) const {
  const double logProb = source.logProb(label);
  if (logProb != impossible || !language_.lexicon) return {label, logProb};
  // Making up a letter can finish a word, but skipping is the lesser invention.
  return {label, label == language_.alphabet.blank() ? skippedFrame : skippedFrame - 1};
}

Frame Guide::wide(FrameSource& source) {
  if (wide_.empty()) {
    const Frame frame = source.wide();
    wide_.assign(frame.begin(), frame.end());
  }
  return wide_;
}

void Guide::add(LabelScore score) {
  if (score.logProb == impossible || std::ranges::find(frame_, score.label, &LabelScore::label) != frame_.end()) return;
  frame_.push_back(score);
}

}  // namespace beamkit
