#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <random>
#include <vector>

#include "base/error.hpp"
#include "base/phrases.hpp"

namespace beamkit::testing {

using Tokens = std::vector<Token>;
using Rows = std::vector<std::vector<float>>;

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }
  float between(float least, float most) { return std::uniform_real_distribution<float>(least, most)(engine_); }

  std::vector<float> row(std::size_t size, float least, float most) {
    std::vector<float> values(size);
    for (float& value : values) value = between(least, most);
    return values;
  }

  Rows rows(std::size_t count, std::size_t size, float least, float most) {
    Rows all(count);
    for (auto& values : all) values = row(size, least, most);
    return all;
  }

  Tokens tokens(std::size_t length, std::size_t vocabSize) {
    Tokens all(length);
    for (Token& token : all) token = static_cast<Token>(below(vocabSize));
    return all;
  }

 private:
  std::mt19937 engine_;
};

inline Phrases phrasesOf(const std::vector<Tokens>& lists) {
  Phrases phrases;
  for (const Tokens& list : lists) phrases.add(list);
  return phrases;
}

inline std::vector<Tokens> allSequences(std::size_t length, std::size_t vocabSize) {
  if (length == 0) return {{}};
  std::vector<Tokens> all;
  for (const Tokens& head : allSequences(length - 1, vocabSize)) {
    for (std::size_t token = 0; token < vocabSize; ++token) all.emplace_back(head).push_back(static_cast<Token>(token));
  }
  return all;
}

inline bool endsWith(const Tokens& tokens, const Tokens& end) {
  return tokens.size() >= end.size() && std::equal(end.rbegin(), end.rend(), tokens.rbegin());
}

inline bool near(double actual, double expected, double tolerance = 1e-9) {
  return actual == expected || std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected));
}

template <class Call>
bool failsWith(ErrorCode code, Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code() == code;
  }
  return false;
}

}  // namespace beamkit::testing
