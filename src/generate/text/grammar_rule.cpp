#include "generate/text/grammar_rule.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"

namespace beamkit {
namespace {

// Where more tokens than this pass, going down the row soon meets enough of them.
constexpr std::size_t longestList = 2048;
// Where more bytes than this may follow, the text is all but free, and a walk would only find that out slowly.
constexpr std::size_t mostFirstBytes = 100;
constexpr std::size_t mostLists = 512;

}  // namespace

bool GrammarRule::step(State& state, std::string_view bytes) const {
  auto& [whole, trimmed] = state.readings;
  if (bytes.empty()) return whole || trimmed;
  const bool opensWithSpace = std::exchange(state.isEmpty, false) && bytes.starts_with(' ');
  if (opensWithSpace) trimmed = whole;
  const bool paysSpace =
      std::exchange(state.owesSpace, text_.tokens().marksWordEnds() && bytes.size() > 1 && bytes.ends_with(' '));
  if (state.owesSpace) bytes.remove_suffix(1);
  const auto read = [&](std::optional<Grammar::State>& reading, std::string_view text) {
    if (reading && !((!paysSpace || grammar_->step(*reading, ' ')) && grammar_->step(*reading, text))) reading.reset();
  };
  read(whole, bytes);
  read(trimmed, bytes.substr(opensWithSpace ? 1 : 0));
  return whole || trimmed;
}

// 0 only if the text matches.
std::uint32_t GrammarRule::distance(const State& state) const {
  std::uint32_t least = Grammar::never;
  for (const auto& reading : state.readings) {
    if (reading) least = std::min(least, grammar_->distance(*reading));
  }
  return least;
}

// An end token prints nothing here, whatever its text.
bool GrammarRule::read(State& state, std::size_t row, Token token) const {
  return step(state, endings_.eos.contains(token) ? "" : text_.tokens().bytes(token, text_.atStart(row)));
}

void GrammarRule::advance(std::span<const Extension> rows) {
  states_.advance(rows,
                  [&](State& state, const Extension& extension) { read(state, extension.parent, extension.token); });
}

void GrammarRule::look(const Position& /*position*/, ScoreRow& row, RuleSpan /*earlier*/) {
  rowSize_ = static_cast<Token>(row.size());
}

double GrammarRule::apply(const Position& position, Token token, double value) const {
  const bool isBanned = text_.tokens().isSpecial(token) && token < firstTimestamp_ && position.length > forced_ &&
                        !endings_.eos.contains(token);
  if (value == impossible || isBanned) return impossible;
  State state = states_[position.row];
  if (!read(state, position.row, token)) return impossible;
  if (!endings_.ends(position.row, token)) return value;
  const auto accepts = [&](const auto& reading) { return reading && grammar_->accepts(*reading); };
  return accepts(state.readings[0]) || accepts(state.readings[1]) ? value : impossible;
}

bool GrammarRule::hasTimeAfter(std::size_t row, Token token) const {
  State state = states_[row];
  read(state, row, token);
  return endings_.ends(row, token) || distance(state) < endings_.stepsLeft;
}

TokenList GrammarRule::fallbackTokens(const Position& position) const {
  const State& state = states_[position.row];
  std::uint64_t key = text_.atStart(position.row) + 2 * state.isEmpty + 4 * state.owesSpace;
  for (const auto& reading : state.readings) key = hashWith(key, reading ? reading->key() : 0);
  auto found = listOfState_.find(key);
  if (found == listOfState_.end()) {
    if (lists_.size() == mostLists) {
      listOfState_.clear();
      lists_.clear();
    }
    lists_.push_back(findTokens(position.row));
    found = listOfState_.try_emplace(key, lists_.size() - 1).first;
  }
  const auto& tokens = lists_[found->second];
  if (tokens) return *tokens;
  const bool isLongRow = static_cast<std::size_t>(rowSize_) > longestList;
  if (!isLongRow || endings_.stepsLeft > 0 || distance(state) == 0) return std::nullopt;
  return closingTokens(state);
}

// At the last step only a token that finishes the text will do. Where many pass, searching a long row for an
// unlikely one would cost more than all the other steps, so those that spell a shortest ending stand for them.
std::span<const Token> GrammarRule::closingTokens(const State& state) const {
  closing_.clear();
  for (const auto& reading : state.readings) {
    if (!reading) continue;
    text_.tokens().forEachPrefix(grammar_->shortestEnding(*reading), [&](Token token, std::size_t /*length*/) {
      if (token < rowSize_) closing_.push_back(token);
    });
  }
  return closing_;
}

// Every token that may pass, and perhaps a few more; nothing if there are many.
std::optional<std::vector<Token>> GrammarRule::findTokens(std::size_t row) const {
  const TokenTexts& texts = text_.tokens();
  const TokenTrie& trie = texts.trie();
  const State& state = states_[row];
  std::vector<Token> tokens;
  for (std::optional<Grammar::State> reading : state.readings) {
    if (!reading || (state.owesSpace && !grammar_->step(*reading, ' '))) continue;
    if (grammar_->nextBytes(*reading).count() > mostFirstBytes || !walk(*reading, TokenTrie::root, tokens))
      return std::nullopt;
    // The opening space may be left out, and the tokenizer may drop others before it.
    for (auto node = trie.child(TokenTrie::root, ' '); state.isEmpty && node != TokenTrie::none;
         node = trie.child(node, ' ')) {
      texts.forEachTokenAt(node, [&](Token token) { tokens.push_back(token); });
      if (!walk(*reading, node, tokens)) return std::nullopt;
    }
  }
  texts.forEachTokenAt(TokenTrie::root, [&](Token token) {
    if (!texts.isSpecial(token) && token < firstTimestamp_) tokens.push_back(token);
  });
  for (Token token = firstTimestamp_; token < rowSize_; ++token) tokens.push_back(token);
  tokens.insert(tokens.end(), endings_.eos.tokens().begin(), endings_.eos.tokens().end());
  std::erase_if(tokens, [&](Token token) { return token >= rowSize_; });
  return tokens;
}

// Adds the tokens below a node of the vocabulary's trie whose further bytes pass. Returns false if there are many.
bool GrammarRule::walk(const Grammar::State& state, TokenTrie::Node node, std::vector<Token>& tokens) const {
  const TokenTexts& texts = text_.tokens();
  const TokenTrie& trie = texts.trie();
  // With few children, asking for the next bytes costs more than trying each.
  const bool asks = trie.nextTokens(node).size() > 8;
  const Grammar::ByteSet possible = asks ? grammar_->nextBytes(state) : Grammar::ByteSet().set();
  for (auto child = trie.firstChild(node); child < trie.childrenEnd(node); ++child) {
    const auto byte = static_cast<std::uint8_t>(trie.token(child));
    const bool mayBeMark = byte == ' ' && texts.marksWordEnds();
    if (!possible[byte] && !mayBeMark) continue;
    Grammar::State next = state;
    const bool passes = grammar_->step(next, byte);
    if (passes || mayBeMark) texts.forEachTokenAt(child, [&](Token token) { tokens.push_back(token); });
    if (tokens.size() > longestList || (passes && !walk(next, child, tokens))) return false;
  }
  return true;
}

std::string GrammarRule::forcedText(State state) const {
  constexpr std::size_t longest = 64;
  std::string text;
  std::optional<Grammar::State>& reading = state.readings[state.readings[0] ? 0 : 1];
  while (reading && text.size() < longest && !grammar_->accepts(*reading)) {
    Grammar::ByteSet bytes = grammar_->nextBytes(*reading);
    // Models seldom write an escape or put layout where only one thing can follow.
    if (bytes.count() > 1) bytes.reset('\\').reset(' ').reset('\t').reset('\n').reset('\r');
    if (bytes.count() != 1) break;
    std::uint8_t byte = 0;
    while (!bytes[byte]) ++byte;
    if (!grammar_->step(*reading, byte)) break;
    text += static_cast<char>(byte);
  }
  return text;
}

std::string GrammarRule::textOf(std::span<const Token> tokens) const {
  if (!tokens.empty() && endings_.eos.contains(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  std::string text = text_.tokens().decode(tokens);
  if (text.starts_with(' ') && !grammar_->matches(text)) text.erase(0, 1);
  return text;
}

std::uint64_t GrammarRule::keyOf(std::span<const Token> tokens) const {
  std::uint64_t key = 1;
  for (const char byte : grammar_->canonical(textOf(tokens))) key = hashWith(key, static_cast<std::uint8_t>(byte));
  return key;
}

std::string GrammarRule::causeOfFailure(std::size_t maxTokens) const {
  const std::uint32_t shortest = grammar_->distance(grammar_->start());
  if (shortest == Grammar::never) return "The grammar matches no text.";
  const std::string ending = grammar_->shortestEnding(grammar_->start());
  if (ending.empty() && shortest > 0) {
    return "The grammar's not, oneOf, if, uniqueItems or look-ahead may leave it no text; none was found.";
  }
  std::vector<std::uint8_t> reached(ending.size() + 1);
  std::size_t furthest = 0;
  reached[0] = 1;
  for (std::size_t at = 0; at < ending.size(); ++at) {
    if (!reached[at]) continue;
    const auto reach = [&](std::size_t end) { reached[end] = 1, furthest = std::max(furthest, end); };
    const std::string rest = ' ' + ending.substr(at, TokenTexts::longestPiece);
    text_.tokens().forEachPrefix(std::string_view(rest).substr(1),
                                 [&](Token, std::size_t length) { reach(at + length); });
    if (at == 0) text_.tokens().forEachPrefix(rest, [&](Token, std::size_t length) { reach(length - 1); });
  }
  if (furthest < ending.size() && !text_.tokens().marksWordEnds()) {
    while (furthest > 0 && continuesCharacter(ending[furthest])) --furthest;
    const std::string character =
        ending.substr(furthest, firstCharacter(std::string_view(ending).substr(furthest)).size);
    return "The vocabulary cannot write the grammar's \"" + character + "\".";
  }
  if (endings_.stepsLeft > 0) return "";
  if (shortest < maxTokens) return "Every beam ran out of tokens or into a dead end; raise maxTokens or beamWidth.";
  return "Raise maxTokens: the grammar's shortest text has " + std::to_string(shortest) +
         " bytes, and one token more than that is sure to suffice.";
}

}  // namespace beamkit
