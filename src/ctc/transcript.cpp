#include "ctc/transcript.hpp"

#include <algorithm>

namespace beamkit {

void Transcript::add(TokenSpan token) {
  // After a commit, a hypothesis's next token may have begun inside the committed one.
  if (!tokens_.empty()) token.start = std::max(token.start, tokens_.back().end);
  tokens_.push_back(token);
  const Label& label = (*alphabet_)[token.label];
  if (label.opensWord) closeWord();
  if (label.text.empty()) return;
  if (!wordIsOpen_) words_.push_back({{}, token.start, token.end, token.peak});
  wordIsOpen_ = true;
  Word& word = words_.back();
  word.end = token.end;
  word.peak = std::min(word.peak, token.peak);
  utf8_.push(label.text, [&](char32_t character) { word.text += character; });
  if (label.closesWord) closeWord();
}

void Transcript::skipToWord(std::size_t index) {
  if (words_.size() > index) return;
  closeWord();
  while (words_.size() < index) words_.push_back({{}, 0, 0, static_cast<float>(impossible)});
}

void Transcript::closeWord() {
  utf8_.flush([&](char32_t character) { words_.back().text += character; });
  wordIsOpen_ = false;
}

}  // namespace beamkit
