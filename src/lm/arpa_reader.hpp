#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lm/arpa_fields.hpp"
#include "lm/level_builder.hpp"
#include "lm/ngram_model.hpp"

namespace beamkit {

// Reads an ARPA file from chunks that may be cut anywhere. After a failure it can only be destroyed.
class ArpaReader {
 public:
  ArpaReader();
  ArpaReader(const ArpaReader&) = delete;
  ArpaReader(ArpaReader&&) = delete;
  ArpaReader& operator=(const ArpaReader&) = delete;
  ArpaReader& operator=(ArpaReader&&) = delete;
  ~ArpaReader() = default;

  void feed(std::string_view chunk);
  [[gnu::cold]] NgramModel finish();

 private:
  enum class Part : std::uint8_t { preamble, counts, ngrams, trailer };

  // What runs once a file is cold, and so compiled for size.
  [[gnu::cold, gnu::noinline]] void checkStart();
  void readLines(std::size_t size);
  [[gnu::cold, gnu::noinline]] const char* readOtherLine(ArpaFields fields);
  [[gnu::cold]] void readCount(ArpaFields& fields);
  [[gnu::cold]] void readHeading(ArpaFields& fields);
  const char* readNgram(ArpaFields fields);
  [[gnu::noinline]] void addUnigram(std::string_view word, float logProb, float backoff);
  WordId findUnlisted(std::string_view word) const;
  void startSection();
  void endSection();
  void checkSizeLimit() const;
  [[noreturn, gnu::cold, gnu::noinline]] void failAtLine(std::string_view problem, std::string_view field,
                                                         std::string_view rest) const;
  [[noreturn, gnu::cold, gnu::noinline]] void failAtField(std::string_view problem, ArpaFields fields,
                                                          std::string_view rest) const;
  [[noreturn, gnu::cold, gnu::noinline]] void failCount() const;
  [[noreturn, gnu::cold, gnu::noinline]] void failTruncated() const;

  std::string pending_;  // The line that the last chunk left unfinished.
  bool startChecked_ = false;
  std::size_t line_ = 1;
  bool afterCarriageReturn_ = false;

  Part part_ = Part::preamble;
  std::size_t order_ = 0;
  std::array<std::uint32_t, maxNgramOrder + 1> declared_{};  // By length.
  std::size_t length_ = 0;                                   // Of the current section's n-grams.
  std::uint64_t listed_ = 0;                                 // In the current section so far.

  Vocabulary vocabulary_;
  std::array<bool, Vocabulary::specialWords> specialListed_{};
  NgramTrie trie_;
  std::optional<LevelBuilder> level_;  // Refers to the vocabulary and the trie.
};

}  // namespace beamkit
