#pragma once

#include <memory>
#include <vector>

#include "ctc/alphabet.hpp"
#include "grammar/grammar.hpp"

namespace beamkit {

// Where a grammar stands after the text of some labels. That text has single spaces between its words and none at its
// ends, and labels of one case stand for both cases. Readings never change, so prefixes share them.
class GrammarReading {
 public:
  using Shared = std::shared_ptr<const GrammarReading>;

  static Shared start(const Grammar& grammar);
  // Null if no text of the grammar goes on that way.
  Shared after(const Label& label, const Grammar& grammar, bool ignoresCase) const;

  // 0 if the text may end here, and otherwise the bytes that it lacks.
  std::uint32_t distance() const { return distance_; }
  // Readings with equal keys have the same continuations.
  std::uint64_t key() const { return key_; }
  // At least the bytes that a label's text can start with.
  Grammar::ByteSet nextBytes(const Grammar& grammar, bool ignoresCase) const;

 private:
  void readSpace(const Grammar& grammar);
  void readEitherCase(char32_t character, const Grammar& grammar);
  void read(std::string_view bytes, std::string_view otherBytes, const Grammar& grammar);
  void measure(const Grammar& grammar);

  // Several only where case is ignored. They have read the space after a word that has ended.
  std::vector<Grammar::State> states_;
  bool betweenWords_ = true;
  // The text may end here, without that space.
  bool accepted_ = false;
  std::uint32_t distance_ = 0;
  std::uint64_t key_ = 0;
};

}  // namespace beamkit
