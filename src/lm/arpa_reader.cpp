#include "lm/arpa_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "lm/arpa_fields.hpp"
#include "lm/file_kind.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

constexpr std::size_t sliceSize = 1 << 16;  // Stays in cache between being copied and being read.
constexpr std::size_t maxLineSize = 1 << 20;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view damaged = ". The file is damaged: download or export it again.";

// What stands in for <unk> (KenLM's choice), <s> and </s> where a file lacks them.
constexpr float missingUnknownLogProb = -100;
constexpr float missingEndLogProb = 0;

// Some toolkits round a certain word's log-probability to just above 0.
constexpr float roundingError = 1e-3F;

// A header is believed to describe a model too large to load only once this many lines bear it out.
constexpr std::size_t linesBeforeSizeCheck = 1'000'000;
constexpr std::uint64_t maxNgrams = 100'000'000;

}  // namespace

ArpaReader::ArpaReader() : trie_(1) {
  trie_[0].logProbs = {missingUnknownLogProb, sentenceStartLogProb, missingEndLogProb};
  trie_[0].backoffs.resize(Vocabulary::specialWords);
}

void ArpaReader::feed(std::string_view chunk) {
  while (!chunk.empty()) {
    const std::string_view slice = chunk.substr(0, sliceSize);
    chunk.remove_prefix(slice.size());
    std::size_t searched = pending_.size();
    pending_.append(slice);
    if (!startChecked_) {
      if (pending_.size() < signatureSize) continue;
      checkStart();
      searched = 0;
    }
    std::size_t complete = pending_.size();
    while (complete > searched && !ArpaFields::isBreak(pending_[complete - 1])) --complete;
    if (complete > searched) readLines(complete);
    if (pending_.size() > maxLineSize)
      failAtLine("is over a megabyte long", {},
                 ", so the file is damaged or is not ARPA. Download or export it again.");
    if (line_ > linesBeforeSizeCheck) checkSizeLimit();
  }
}

NgramModel ArpaReader::finish() {
  if (!startChecked_) {
    checkStart();
    readLines(pending_.find_last_of("\r\n") + 1);
  }
  // Only \end\ may lack its line break. Anything else was cut, whatever else is wrong with it.
  if (part_ == Part::preamble || pending_.find("\\end\\") != std::string::npos) {
    pending_.push_back('\n');
    readLines(pending_.size());
  }
  if (part_ == Part::preamble) {
    fail(ErrorCode::invalidModel,
         "This is not an ARPA file: it has no \\data\\ line. Give a file's contents, not its name; for plain text, use "
         "NgramModel.fromText.");
  }
  if (part_ != Part::trailer) failTruncated();
  if (order_ == 1) trie_[0].backoffs = {};
  return {std::move(vocabulary_), std::move(trie_)};
}

void ArpaReader::checkStart() {
  startChecked_ = true;
  if (pending_.empty()) fail(ErrorCode::invalidModel, "The ARPA file is empty. Download or export it again.");
  if (pending_.starts_with(binaryMagic)) {
    fail(ErrorCode::invalidModel, "This is a binary model, not an ARPA file. Load it with NgramModel.fromBinary.");
  }
  rejectForeignFile(pending_);
}

// Reads and drops the first `size` pending bytes, which end in a line break.
void ArpaReader::readLines(std::size_t size) {
  const std::size_t rest = pending_.size() - size;
  pending_.append(ArpaFields::padding, '\0');
  const char* end = pending_.data() + size;
  const char* at = pending_.data();
  // A chunk may end inside a CRLF.
  if (size > 0 && std::exchange(afterCarriageReturn_, end[-1] == '\r') && *at == '\n') ++at;
  for (; at < end; ++line_) {
    const ArpaFields fields(at);
    if (fields.atEnd()) {
      at = fields.position();
    } else if (part_ == Part::ngrams && *fields.position() != '\\') [[likely]] {
      at = readNgram(fields);
    } else {
      at = readOtherLine(fields);
    }
    at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
  }
  pending_.erase(0, size).resize(rest);
}

const char* ArpaReader::readOtherLine(ArpaFields fields) {
  if (part_ == Part::preamble || part_ == Part::trailer) {
    while (fields.skip(byteOrderMark)) {
    }
    if (fields.skip("\\data\\") && fields.atEnd()) {
      if (part_ == Part::trailer) failAtLine("starts a second model", {}, ". Keep each in a file of its own.");
      part_ = Part::counts;
    }
    fields.skipRest();
  } else if (part_ == Part::counts && (order_ == 0 || *fields.position() != '\\')) {
    readCount(fields);
  } else {
    readHeading(fields);
  }
  return fields.position();
}

void ArpaReader::readCount(ArpaFields& fields) {
  std::optional<std::uint32_t> count;
  if (fields.skip("ngram") && fields.count() == order_ + 1 && fields.skip("=")) count = fields.count();
  if (!count || !fields.atEnd()) {
    failAtLine("should give the next order's count, as in \"ngram 1=500\", or start the 1-grams", {}, damaged);
  }
  if (order_ == maxNgramOrder) {
    fail(ErrorCode::limit, "The model's order is above the limit of ", maxNgramOrder,
         ". Estimate one of a lower order.");
  }
  declared_[++order_] = *count;
}

// Moves on to "\N-grams:" or "\end\". A section with no n-grams may be left out.
void ArpaReader::readHeading(ArpaFields& fields) {
  const std::string_view heading = ArpaFields(fields).word();
  std::size_t next = 0;
  if (fields.skip("\\end\\")) {
    next = order_ + 1;
  } else if (fields.skip("\\")) {
    next = fields.count().value_or(0);
    if (next > order_ || !fields.skip("-grams:")) next = 0;
  }
  if (next <= length_ || !fields.atEnd()) {
    failAtLine("has the heading ", heading,
               ", which is out of order or has no count under \\data\\. Correct the file.");
  }
  while (length_ < next) {
    if (length_ > 0) endSection();
    if (++length_ <= order_) startSection();
  }
  part_ = next > order_ ? Part::trailer : Part::ngrams;
}

void ArpaReader::startSection() {
  listed_ = 0;
  if (length_ > 1) level_.emplace(trie_, vocabulary_, declared_[length_], length_ < order_);
}

void ArpaReader::endSection() {
  if (listed_ != declared_[length_]) failCount();
  if (length_ == 1 && listed_ == 0) failAtLine("ends a model with no words", {}, ". Estimate it again from more text.");
  if (level_) level_->finish();
  level_.reset();
}

const char* ArpaReader::readNgram(ArpaFields fields) {
  const float written = fields.number();
  if (std::isnan(written))
    failAtField("starts with ", fields, " where a number such as -1.5 belongs. Correct the line.");
  if (written > roundingError)
    failAtLine("has a log-probability above 0", {}, ", which is impossible. Correct the line.");
  const float logProb = std::min(written, 0.0F);

  std::array<WordId, maxNgramOrder> words;  // Newest first.
  std::string_view word;
  for (std::size_t i = length_; i-- > 0;) {
    word = fields.word();
    if (word.empty()) failAtLine("has too few words for its section", {}, damaged);
    if (length_ == 1) break;
    words[i] = vocabulary_.findPadded(word);
    if (words[i] == Vocabulary::absent) words[i] = findUnlisted(word);
  }

  const float backoff = fields.atEnd() ? 0 : fields.number();
  if (std::isnan(backoff) || !fields.atEnd()) {
    failAtField("has ", fields, " where a back-off weight such as -0.5 or the line's end belongs. Correct the line.");
  }
  if (backoff == std::numeric_limits<float>::infinity()) failAtLine("has an infinite back-off weight", {}, damaged);

  // Surplus n-grams are only counted, so that the error can give the right count.
  if (listed_++ >= declared_[length_]) return fields.position();
  if (level_) {
    level_->add(std::span(words).first(length_), logProb, backoff);
  } else {
    addUnigram(word, logProb, backoff);
  }
  return fields.position();
}

void ArpaReader::addUnigram(std::string_view word, float logProb, float backoff) {
  if (!isUtf8(word)) failAtLine("is not UTF-8", {}, ". Convert the file, for example with iconv -f latin1 -t utf8.");
  NgramLevel& unigrams = trie_[0];
  const WordId id = word == "<UNK>" ? Vocabulary::unknownWord : vocabulary_.add(word);
  if (id == unigrams.size()) {
    unigrams.logProbs.push_back(logProb);
    unigrams.backoffs.push_back(backoff);
    return;
  }
  if (id >= Vocabulary::specialWords)
    failAtLine("lists ", word, " a second time. Remove one, or estimate the model again.");
  // Scripts that patch in a special word often repeat it. KenLM keeps the last <unk>, else the first.
  if (std::exchange(specialListed_[id], true) && id != Vocabulary::unknownWord) return;
  unigrams.logProbs[id] = logProb;
  unigrams.backoffs[id] = backoff;
}

WordId ArpaReader::findUnlisted(std::string_view word) const {
  if (word != "<UNK>")
    failAtLine("has the word ", word, ", which is not among the 1-grams. Add it there, or remove the line.");
  return Vocabulary::unknownWord;
}

void ArpaReader::checkSizeLimit() const {
  std::uint64_t total = 0;
  for (const std::uint32_t count : declared_) total += count;
  if (total > maxNgrams) {
    fail(ErrorCode::limit, "The model has ", total, " n-grams, and the limit is ", maxNgrams,
         ". Prune it, as with lmplz --prune.");
  }
}

void ArpaReader::failAtLine(std::string_view problem, std::string_view field, std::string_view rest) const {
  // A message must be UTF-8 and short, and a damaged file's field may be neither.
  if (field.size() > 100 || !isUtf8(field)) field = "…";
  const char* quote = field.empty() ? "" : "\"";
  fail(ErrorCode::invalidModel, "Line ", line_, " of the ARPA file ", problem, quote, field, quote, rest);
}

void ArpaReader::failAtField(std::string_view problem, ArpaFields fields, std::string_view rest) const {
  failAtLine(problem, fields.word(), rest);
}

void ArpaReader::failCount() const {
  fail(ErrorCode::invalidModel, "The ARPA file's header declares ", declared_[length_], " ", length_, "-grams, but ",
       listed_, " come before line ", line_, ". If you edited the file, correct \"ngram ", length_,
       "=\"; if not, download it again.");
}

void ArpaReader::failTruncated() const {
  fail(ErrorCode::invalidModel, "The ARPA file is truncated: it stops at line ", line_,
       " with no \\end\\. Download or export it again.");
}

}  // namespace beamkit
