#include "grammar/pattern/matcher.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "text/utf8.hpp"

namespace beamkit::grammar {

using Kind = Term::Kind;

bool contains(const CharSet& set, char32_t c) { return (std::ranges::upper_bound(set, c) - set.begin()) % 2 == 1; }

// Follows threads through everything that reads no character, until each waits for one or has ended.
class Matcher::Closure {
 public:
  Closure(const Matcher& matcher, char32_t previous, Closure* outer = nullptr)
      : matcher_(matcher),
        previous_(previous),
        root_(outer ? outer->root_ : *this),
        depth_(outer ? outer->depth_ + 1 : 0) {}

  // `inFreshTurn`: an optional turn of a repeat has begun, and has read nothing yet.
  void add(Ref<Term> thread, bool inFreshTurn = false) { waiting_.push_back({std::move(thread), inFreshTurn}); }
  void addResult(Ref<Term> term) { results_.push_back(std::move(term)); }

  Ref<Term> finish() {
    for (std::size_t count = 0; !waiting_.empty(); ++count) {
      const auto [thread, inFreshTurn] = std::move(waiting_.back());
      waiting_.pop_back();
      if (++root_.work_ > mostWork || depth_ > mostDepth) {
        fail(ErrorCode::limit, "The pattern can be in too many places at once; simplify its repeats or look-ahead");
      }
      // Most closures are too small to be worth a table of what they have seen.
      if (count > 32 && !firstSight(thread->key + (inFreshTurn ? 1 : 0))) continue;
      if (thread->kind == Kind::thread) {
        follow(*thread, inFreshTurn);
      } else if (thread->kind != Kind::turnEnd) {
        addResult(thread);
      } else if (!inFreshTurn) {
        add(thread->next);
      }
    }
    return anyOf(results_);
  }

 private:
  static constexpr std::size_t mostWork = 2'000'000;
  static constexpr std::size_t mostDepth = 250;

  struct Waiting {
    Ref<Term> thread;
    bool inFreshTurn;
  };

  bool firstSight(std::uint64_t key) {
    if (!seen_) seen_.emplace();
    return seen_->try_emplace(key, 0).second;
  }

  Ref<Term> apart(Ref<Term> thread, bool inFreshTurn = false) {
    Closure inner(matcher_, previous_, this);
    inner.add(std::move(thread), inFreshTurn);
    return inner.finish();
  }

  void follow(const Term& thread, bool inFreshTurn) {
    const PatternNode& node = matcher_.table_.nodes[thread.node];
    const Term& next = *thread.next;
    switch (node.kind) {
      case PatternKind::set:
        if (thread.cost.possible()) addResult(&thread);
        return;
      case PatternKind::sequence:
        return add(matcher_.thread(node.a, *matcher_.thread(node.b, next)), inFreshTurn);
      case PatternKind::either:
        add(matcher_.thread(node.a, next), inFreshTurn);
        return add(matcher_.thread(node.b, next), inFreshTurn);
      case PatternKind::repeat:
        return followRepeat(thread, inFreshTurn);
      case PatternKind::start:
        if (previous_ != noChar) return;
        [[fallthrough]];
      case PatternKind::empty:
        return add(&next, inFreshTurn);
      case PatternKind::after:
        if (contains(matcher_.table_.sets[node.a], previous_) == (node.b != 0)) add(&next, inFreshTurn);
        return;
      case PatternKind::end:
        return addResult(next.accepts() ? doneTerm() : allOf({doneTerm(), apart(&next, inFreshTurn)}));
      case PatternKind::ahead:
        return addResult(allOf({apart(matcher_.thread(node.a, *doneTerm())), apart(&next, inFreshTurn)}));
      case PatternKind::anything:
        return addResult(anythingTerm());
      case PatternKind::except:
        return addResult(except(apart(matcher_.thread(node.a, *doneTerm()))));
      case PatternKind::texts:
        return addResult(matcher_.texts(node.a, node.b, 0));
    }
  }

  void followRepeat(const Term& thread, bool inFreshTurn) {
    const bool optional = thread.low == 0;
    if (optional) add(thread.next, inFreshTurn);
    if (thread.high == 0) return;
    const std::uint32_t body = matcher_.table_.nodes[thread.node].a;
    const std::uint32_t high = thread.high == never ? never : thread.high - 1;
    Ref<Term> rest = matcher_.repeatThread(thread.node, optional ? 0 : thread.low - 1, high, *thread.next);
    // An optional turn that reads nothing gains nothing, and might go round for ever.
    const bool guarded = optional && matcher_.table_.nodes[body].kind != PatternKind::set;
    if (guarded) rest = makeTerm(Kind::turnEnd, rest->cost, 0, 0, 0, rest.get());
    add(matcher_.thread(body, *rest), inFreshTurn || guarded);
  }

  const Matcher& matcher_;
  char32_t previous_;
  Closure& root_;
  std::size_t depth_;
  std::size_t work_ = 0;
  std::vector<Waiting> waiting_;
  Terms results_;
  std::optional<ankerl::unordered_dense::map<std::uint64_t, std::uint32_t>> seen_;
};

Ref<Term> Matcher::start(std::uint32_t node) {
  Closure closure(*this, noChar);
  closure.add(thread(node, *doneTerm()));
  return settled(closure.finish());
}

Ref<Term> Matcher::step(const Term& term, char32_t c) { return settled(derive(term, c)); }

Ref<Term> Matcher::derive(const Term& term, char32_t c) {
  work_ += 1 + term.parts.size();
  if (term.kind == Kind::anything) return &term;
  if (term.kind == Kind::done) return nullptr;
  // A few texts are not worth a place in the cache.
  if (term.kind == Kind::texts && term.high - term.low < 8) return deriveAfresh(term, c);
  if (const auto* entry = cache_.find(term, c)) return static_cast<const Term*>(entry->to.get());
  Ref<Term> derived = deriveAfresh(term, c);
  if (derived.key() == term.key) derived = &term;
  cache_.add(term, c, derived.get());
  return derived;
}

Ref<Term> Matcher::deriveAfresh(const Term& term, char32_t c) {
  if (term.kind == Kind::texts) {
    return texts(firstTextFrom(term, c), firstTextFrom(term, c + 1), term.node + widthOf(c, Encoding::utf8));
  }
  if (term.kind == Kind::except) return except(derive(*term.next, c));
  if (term.kind == Kind::allOf) {
    Terms parts;
    for (const Ref<Term>& part : term.parts) parts.push_back(derive(*part, c));
    return allOf(parts);
  }
  Closure closure(*this, c);
  const auto advance = [&](const Term& part) {
    if (part.kind != Kind::thread) return closure.addResult(derive(part, c));
    if (contains(table_.sets[table_.nodes[part.node].a], c)) closure.add(part.next);
  };
  if (term.kind == Kind::thread) advance(term);
  for (const Ref<Term>& part : term.parts) advance(*part);
  return closure.finish();
}

char32_t Matcher::charAt(std::uint32_t text, std::uint32_t offset) const {
  return firstCharacter(std::string_view(table_.texts[text]).substr(offset)).value;
}

std::uint32_t Matcher::firstTextFrom(const Term& term, char32_t c) const {
  return *std::ranges::partition_point(std::views::iota(term.low, term.high), [&](std::uint32_t text) {
    return table_.texts[text].size() == term.node || charAt(text, term.node) < c;
  });
}

ByteSet Matcher::firstBytes(const Term& term) const {
  ByteSet bytes;
  if (term.kind == Kind::thread) return firstBytesOfSets_[table_.nodes[term.node].a];
  if (term.kind == Kind::texts) {
    for (std::uint32_t at = firstTextFrom(term, 0); at < term.high;
         at = firstTextFrom(term, charAt(at, term.node) + 1)) {
      bytes[static_cast<std::uint8_t>(table_.texts[at][term.node])] = true;
    }
    return bytes;
  }
  if (term.kind != Kind::anyOf && term.kind != Kind::done) bytes.set();
  for (const Ref<Term>& part : term.parts) {
    bytes = term.kind == Kind::anyOf ? bytes | firstBytes(*part) : bytes & firstBytes(*part);
  }
  return bytes;
}

}  // namespace beamkit::grammar
