#include "ctc/text/word_pricer.hpp"

#include "base/log_add.hpp"
#include "ctc/text/prices.hpp"

namespace beamkit {

float WordPricer::logFrequency(const Marks& marks, char32_t mark) {
  const float rarest = mark < 0x80 ? prices::rarestAsciiMark : prices::rarestMark;
  const auto found = marks.find(static_cast<Token>(mark));
  return found == marks.end() ? rarest : std::max(found->second, rarest);
}

void WordPricer::append(State& state, char32_t character) const {
  const char32_t folded = index_.folder()(character);
  spell(state, character, folded);
  state.capitals.add(character, folded);
  const bool coreIsWhole = state.core == state.whole;
  state.whole = index_.child(state.whole, static_cast<Token>(folded));
  if (state.ending != Ending::mark) {
    state.beforeMarks = TokenTrie::none;
    state.trailing = 0;
  } else if (state.core == TokenTrie::root) {
    state.leading += logFrequency(leadingMarks_, character);
    return;
  } else {
    if (index_.wordAt(state.core) != NgramModel::unknownWord) {
      state.beforeMarks = state.core;
      state.trailing = 0;
    }
    state.trailing += logFrequency(trailingMarks_, character);
  }
  state.core = coreIsWhole ? state.whole : index_.child(state.core, static_cast<Token>(folded));
}

// Only letters meet the spelling model. Digits and capitals are priced by their class, since a vocabulary has too few.
void WordPricer::spell(State& state, char32_t character, char32_t folded) const {
  const Ending before = state.ending;
  const bool afterLetter = before >= Ending::lowerCase;
  if (character == U'\'' && afterLetter) {
    state.spelled += prices::apostrophe;
    spelling_.append(state.letters, character);
    state.ending = Ending::mark;
    return;
  }
  if (isPunctuation(character) || isDigit(character)) {
    state.spelled += static_cast<float>(spelling_.endLogProb(std::exchange(state.letters, SpellingModel::start)));
    state.ending = isDigit(character) ? Ending::digit : Ending::mark;
    if (state.ending == Ending::digit) {
      state.spelled += prices::digit + (afterLetter ? prices::letterAndDigit : 0);
    } else {
      state.spelled += logFrequency(state.core == TokenTrie::root ? leadingMarks_ : trailingMarks_, character);
    }
    return;
  }
  state.spelled += static_cast<float>(spelling_.append(state.letters, folded)) + prices::letter;
  if (before == Ending::digit) state.spelled += prices::letterAndDigit;
  if (character != folded && character != U'ς') {
    if (before == Ending::lowerCase) state.caseChanges += prices::caseChange;
    state.ending = afterLetter && before != Ending::lowerCase ? Ending::capital : Ending::initial;
  } else if (!afterLetter || hasCase(character)) {
    if (before == Ending::capital) state.caseChanges += prices::caseChange;
    state.ending = Ending::lowerCase;
  }
}

// It pays for each word that it may have swallowed, or gluing would be a saving.
double WordPricer::priceUnknown(const State& state, const Context& context) const {
  const double backOff = context.model.logProb(context.history, NgramModel::unknownWord) - unknownUnigram_;
  const double swallowed = state.skippedSpaces * (unknownWord_ + prices::skippedSpace);
  return backOff + unknownWord_ + swallowed + state.spelled + state.caseChanges;
}

// All the ways in which the model writes a word add up. The likeliest here stands for them.
WordPricer::Price WordPricer::priceFamily(TokenTrie::Node node, const Context& context) const {
  constexpr std::size_t mostEntries = 6;
  Price family;
  double best = impossible;
  index_.forEachEntry(node, mostEntries, [&](WordId entry) {
    const double logProb = context.model.logProb(context.history, entry);
    family.logProb = logAdd(family.logProb, logProb);
    if (logProb <= best) return;
    best = logProb;
    family.entry = entry;
  });
  return family;
}

WordPricer::Price WordPricer::priceEntry(TokenTrie::Node node, double marks, const State& state,
                                         const Context& context) const {
  // Labels that have only capitals say nothing of how a word is written.
  if (context.caseCounts || state.capitals == Capitals()) {
    const WordId entry = index_.entrySpelled(node, state.capitals);
    if (entry != NgramModel::unknownWord) return {entry, context.model.logProb(context.history, entry) + marks};
  }
  if (index_.wordAt(node) == NgramModel::unknownWord) return {};
  Price best = families_.get(hashWith(context.history.hash, node), [&] { return priceFamily(node, context); });
  best.logProb += marks + state.caseChanges + (context.caseCounts ? prices::otherCase : 0);
  return best;
}

double WordPricer::estimate(const State& state, const Context& context) const {
  if (state.whole != TokenTrie::none) return bestBelow_[state.whole];
  if (state.beforeMarks != TokenTrie::none) {
    return priceEntry(state.beforeMarks, state.leading + state.trailing, state, context).logProb;
  }
  if (state.core != TokenTrie::none) return bestBelow_[state.core] + state.leading;
  return priceUnknown(state, context);
}

WordPricer::Price WordPricer::price(const State& state, const Context& context) const {
  Price best = priceEntry(state.whole, 0, state, context);
  if (best.entry != NgramModel::unknownWord) return best;
  best = priceEntry(state.core, state.leading, state, context);
  const Price marked = priceEntry(state.beforeMarks, state.leading + state.trailing, state, context);
  if (marked.logProb > best.logProb) best = marked;
  best.logProb = std::max(best.logProb, priceUnknown(state, context) + spelling_.endLogProb(state.letters));
  return best;
}

}  // namespace beamkit
