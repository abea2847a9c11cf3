#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/phrase_matcher.hpp"
#include "generate/endings.hpp"
#include "text/token_texts.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// What a token does to a row's text.
struct Printed {
  std::string_view bytes;
  // The end of the text before it, which may turn out to begin a stop string and so is not yet final.
  std::string_view held;
  // How many bytes of `held` and then `bytes` become final. If it stops, the others are cut off.
  std::size_t released = 0;
  bool stops = false;

  std::string_view releasedOfHeld() const { return held.substr(0, released); }
  std::string_view releasedOfBytes() const { return bytes.substr(0, released - std::min(released, held.size())); }
};

// Follows the text that each row prints, for the rules that judge text, and ends a hypothesis at a stop string.
class OutputText final : public Interrupter {
 public:
  OutputText(std::shared_ptr<const TokenTexts> tokens, std::span<const std::string> stops);

  const TokenTexts& tokens() const { return *tokens_; }
  bool hasStops() const { return stops_.has_value(); }

  void start(std::size_t rows) { rows_.assign(rows, {}); }
  // Call it after the rules have advanced, since they ask about the old rows.
  void advance(std::span<const Extension> rows);

  // Whether no token has printed anything yet.
  bool atStart(std::size_t row) const { return rows_[row].atStart; }
  Printed print(std::size_t row, Token token) const;
  FinishReason reasonToEnd(std::size_t row, Token token) const override;

  // A hash of the text of the hypothesis that ends with the token.
  std::uint64_t keyAfter(std::size_t row, Token token) const;
  // A hypothesis's text, up to its stop string.
  std::string textOf(std::span<const Token> tokens) const;

 private:
  // Of characters, because different malformed bytes print alike.
  struct TextHash {
    std::uint64_t all = 1;
    // Without a space at the end.
    std::uint64_t trimmed = 1;
    Utf8Decoder utf8;

    void add(std::string_view bytes);
  };

  struct Row {
    bool atStart = true;
    TokenTrie::Node inStop = TokenTrie::root;
    std::string held;
    // Of the text before `held`.
    TextHash hash;
  };

  // Reads on from `node`. Returns how many bytes from the end the earliest stop string starts, or 0 for none.
  std::size_t findStop(TokenTrie::Node& node, std::string_view bytes) const;

  std::shared_ptr<const TokenTexts> tokens_;
  std::optional<PhraseMatcher> stops_;
  std::vector<std::size_t> stopLengths_;
  RowStates<Row> rows_;
};

}  // namespace beamkit
