#include "generate/text/required_words.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace beamkit {
namespace {

constexpr std::uint64_t anyContext = 0;
constexpr std::uint32_t never = UINT32_MAX / 2;

}  // namespace

RequiredWords::RequiredWords(std::span<const std::string> entries, std::shared_ptr<const TokenTexts> tokens)
    : words_(entries),
      tokens_(std::move(tokens)),
      places_(words_.matcher().size()),
      entryTokens_(entries.size(), never) {
  for (std::uint32_t form = 0; form < words_.formCount(); ++form) {
    const Spelling& spelling = spellings_.emplace_back(spell(form));
    // A token is allowed for the space, even where none is needed: the word before may need it to end.
    const std::uint32_t cost = std::min(spelling.tokensLeft[0], spelling.tokensLeft[1] + 1);
    entryTokens_[spelling.entry] = std::min(entryTokens_[spelling.entry], cost);
    words_.forEachPrefix(form, [&](Node node, std::size_t bytes) {
      places_[node].push_back({form, static_cast<std::uint32_t>(1 + bytes)});
    });
  }
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    if (entryTokens_[entry] >= never) {
      fail(ErrorCode::invalidOption, "The vocabulary cannot spell \"", entries[entry],
           "\" of required. Write it as the model would, or leave it out");
    }
    allTokens_ += entryTokens_[entry];
  }
}

void RequiredWords::requireAllowedBy(const BannedWords& bans) const {
  for (std::size_t form = 0; form < words_.formCount(); ++form) {
    BannedWords::State state = bans.start();
    if (bans.step(state, words_.form(form)) && bans.finish(state)) continue;
    fail(ErrorCode::invalidOption, "\"", words_.form(form), "\" of required holds one of bannedPhrases");
  }
}

RequiredWords::Spelling RequiredWords::spell(std::size_t form) const {
  const std::string& written = words_.form(form);
  Spelling spelling{' ' + written, {}, words_.entryOf(form), !standsAlone(firstCharacter(written).value)};
  const std::size_t end = spelling.text.size();
  // The last token may carry the space after the word.
  spelling.text += ' ';
  spelling.tokensLeft.assign(end + 2, never);
  spelling.tokensLeft[end] = spelling.tokensLeft[end + 1] = 0;
  for (std::size_t offset = end; offset-- > 0;) {
    std::uint32_t& left = spelling.tokensLeft[offset];
    tokens_->forEachPrefix(std::string_view(spelling.text).substr(offset), [&](Token, std::size_t length) {
      left = std::min(left, 1 + spelling.tokensLeft[offset + length]);
    });
  }
  return spelling;
}

bool RequiredWords::isMet(const State& state, std::uint32_t entry) {
  return state.met.contains(anyContext, static_cast<Token>(entry));
}

void RequiredWords::meet(State& state, Node node) const {
  words_.forEachMatch(node, [&](std::uint32_t entry) {
    if (isMet(state, entry)) return;
    state.met.insert(anyContext, static_cast<Token>(entry));
    state.unmetTokens -= entryTokens_[entry];
  });
}

bool RequiredWords::step(State& state, std::string_view bytes) const {
  words_.matcher().addBytes(state.cursor, bytes, [&](Node node) { meet(state, node); });
  return true;
}

bool RequiredWords::finish(State& state) const {
  words_.matcher().addBoundary(state.cursor.node, [&](Node node) { meet(state, node); });
  state.cursor = {};
  return state.unmetTokens == 0;
}

template <class Visit>
void RequiredWords::forEachPlace(const State& state, bool orStart, Visit visit) const {
  const WordMatcher& matcher = words_.matcher();
  const Utf8Decoder& utf8 = state.cursor.utf8;
  const auto tryPlace = [&](const Spelling& spelling, std::size_t offset) {
    if (isMet(state, spelling.entry)) return;
    if (!utf8.inCharacter()) return visit(spelling, offset);
    // The matcher has yet to see the bytes of an unfinished character, so they are compared here.
    Utf8Decoder expected;
    for (bool goesOn = expected.begin(spelling.text[offset++]); goesOn && expected.inCharacter();
         goesOn = expected.resume(spelling.text[offset++])) {
      if (expected == utf8) return visit(spelling, offset);
    }
  };
  for (Node node = state.cursor.node; node != TokenTrie::root; node = matcher.shorter(node)) {
    for (const Place& place : places_[node]) tryPlace(spellings_[place.spelling], place.offset);
  }
  if (!orStart && !utf8.inCharacter()) return;
  const bool atBoundary = matcher.token(state.cursor.node) == WordMatcher::boundary;
  for (const Spelling& spelling : spellings_) {
    if (atBoundary || !spelling.needsBoundary) tryPlace(spelling, 1);
    if (orStart && !isMet(state, spelling.entry)) visit(spelling, 0);
  }
}

RequiredWords::Shortfall RequiredWords::shortfall(const State& state) const {
  Shortfall shortfall{state.unmetTokens};
  // After a space on its own, an entry may be a token nearer.
  const bool afterBoundary = words_.matcher().token(state.cursor.node) == WordMatcher::boundary;
  forEachPlace(state, afterBoundary, [&](const Spelling& spelling, std::size_t offset) {
    const std::uint32_t left = spelling.tokensLeft[offset];
    const std::uint32_t whole = entryTokens_[spelling.entry];
    if (left == 0) {
      shortfall.tokens -= whole;
    } else if (left < whole) {
      shortfall.saved = std::max<std::size_t>(shortfall.saved, whole - left);
    }
  });
  return shortfall;
}

void RequiredWords::listAdvances(const State& state, TokenSet& tokens) const {
  forEachPlace(state, true, [&](const Spelling& spelling, std::size_t offset) {
    if (spelling.tokensLeft[offset] == 0) return;
    tokens_->forEachPrefix(std::string_view(spelling.text).substr(offset), [&](Token token, std::size_t length) {
      if (spelling.tokensLeft[offset + length] < never) tokens.insert(token);
    });
  });
}

}  // namespace beamkit
