#include "ctc/align/written_word.hpp"

#include "base/error.hpp"
#include "text/utf8.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {
namespace {

// A number counts once, so that a few long ones do not make a text look foreign.
std::size_t countLetters(std::string_view text) {
  std::size_t letters = 0;
  bool inNumber = false;
  for (const char32_t character : decodeUtf8(text)) {
    if (isPunctuation(character)) continue;
    letters += isDigit(character) && inNumber ? 0 : 1;
    inNumber = isDigit(character);
  }
  return letters;
}

// Divides the frames [start, end) among words, by their lengths.
void share(std::span<Word> words, std::span<const WrittenWord> written, std::uint32_t start, std::uint32_t end) {
  std::uint64_t total = 0;
  for (const WrittenWord& word : written) total += word.characters;
  std::uint64_t before = 0;
  const auto frameReached = [&] { return start + static_cast<std::uint32_t>((end - start) * before / total); };
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i].start = frameReached();
    before += written[i].characters;
    words[i].end = frameReached();
  }
}

// The speech in [start, end) is the end of one word, the start of the next, or half of each. Either may be null.
void stretch(Word* earlier, Word* later, std::uint32_t start, std::uint32_t end, std::span<const std::uint8_t> speaks) {
  while (start < end && !speaks[start]) ++start;
  while (start < end && !speaks[end - 1]) --end;
  if (start == end) return;
  const std::uint32_t middle = start + (end - start) / 2;
  if (earlier) earlier->end = later ? middle : end;
  if (later) later->start = earlier ? middle : start;
}

}  // namespace

std::vector<WrittenWord> spellWrittenWords(const Speller& speller, std::span<const std::string> words) {
  std::vector<WrittenWord> written;
  std::size_t letters = 0;
  std::size_t spelledLetters = 0;
  bool isFirst = true;
  std::string_view example;
  for (const std::string& word : words) {
    const Speller::Part part = speller.spellablePart(word, isFirst, &word == &words.back());
    written.push_back(
        {part.text, decodeUtf8(word).size(), countLetters(part.before) > 0, countLetters(part.after) > 0});
    isFirst = isFirst && part.text.empty();
    const std::size_t count = countLetters(word);
    const std::size_t spelledCount = countLetters(part.text);
    letters += count;
    spelledLetters += spelledCount;
    if (example.empty() && (spelledCount < count || part.text.empty())) example = word;
  }
  if (!words.empty() && (isFirst || 5 * spelledLetters < letters)) {
    speller.require(example, "most of the text, such as");
    fail(ErrorCode::invalidOption, "The labels cannot spell most of the text, such as \"", example, "\"");
  }
  return written;
}

void fillGaps(std::span<Word> words, std::span<const WrittenWord> written, std::span<const std::uint8_t> speaks) {
  // The words [first, next) are a run without tokens, perhaps an empty one.
  for (std::size_t first = 0, next = 0; next <= words.size(); ++next) {
    const bool atEnd = next == words.size();
    if (!atEnd && words[next].text.empty()) continue;
    const std::uint32_t start = first == 0 ? 0 : words[first - 1].end;
    const std::uint32_t end = atEnd ? static_cast<std::uint32_t>(speaks.size()) : words[next].start;
    if (first < next) {
      share(words.subspan(first, next - first), written.subspan(first, next - first), start, end);
    } else {
      stretch(first > 0 && written[first - 1].lacksEnd ? &words[first - 1] : nullptr,
              !atEnd && written[next].lacksStart ? &words[next] : nullptr, start, end, speaks);
    }
    first = next + 1;
  }
}

}  // namespace beamkit
