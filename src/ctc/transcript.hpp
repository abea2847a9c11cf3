#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ctc/alphabet.hpp"
#include "ctc/frame_reader.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// The frames [start, end) of one token.
struct TokenSpan {
  Token label = noToken;
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  // Its highest log-probability in them.
  float peak = 0;

  static TokenSpan at(std::uint32_t frame, LabelScore score) {
    return {score.label, frame, frame + 1, static_cast<float>(score.logProb)};
  }

  void lengthen(double logProb) {
    ++end;
    peak = std::max(peak, static_cast<float>(logProb));
  }
};

struct Word {
  std::u32string text;
  std::uint32_t start;
  std::uint32_t end;
  // The lowest of its tokens' peaks.
  float peak;
};

// Builds words from tokens as they are added.
class Transcript {
 public:
  explicit Transcript(const Alphabet& alphabet) : alphabet_(&alphabet) {}

  void add(TokenSpan token);
  void closeWord();
  // Unless the open word has this index: closes it, and adds empty words until the next one will.
  void skipToWord(std::size_t index);

  const std::vector<TokenSpan>& tokens() const { return tokens_; }
  const std::vector<Word>& words() const { return words_; }
  std::vector<Word>& words() { return words_; }
  std::size_t closedWords() const { return words_.size() - (wordIsOpen_ ? 1 : 0); }

  double score = 0;
  double logProb = 0;
  double lmLogProb = 0;

 private:
  const Alphabet* alphabet_;
  std::vector<TokenSpan> tokens_;
  std::vector<Word> words_;
  bool wordIsOpen_ = false;
  Utf8Decoder utf8_;
};

// One way of turning frames into transcripts.
class Transcriber {
 public:
  virtual ~Transcriber() = default;
  virtual void push(FrameReader& frame) = 0;
  // Best first.
  virtual std::vector<Transcript> finish() = 0;
};

}  // namespace beamkit
