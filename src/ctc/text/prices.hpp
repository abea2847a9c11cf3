#pragma once

// Natural logs of how often text has what a model's vocabulary cannot show. docs/language-models.md lists them.
namespace beamkit::prices {

// A word that the model lacks, before its spelling. The model's <unk> will not do: it is the chance of one such word
// in some files, of all of them in others, and nearly 0 in the rest.
inline constexpr float unknownWord = -8;
inline constexpr float backOff = 1;
inline constexpr float vocabularyGrowth = 0;
inline constexpr float spellingShare = 1;
inline constexpr float letter = 0;
inline constexpr float again = 0;
// A known word with other capitals than its entry.
inline constexpr float otherCase = -2;
// A change of case inside a word, other than after a capital first letter.
inline constexpr float caseChange = -6;
inline constexpr float digit = -2.5;
// A letter beside a digit.
inline constexpr float letterAndDigit = -5;
// No letter or mark costs more, however seldom the model has seen it.
inline constexpr float rarestLetter = -9;
inline constexpr float rarestAsciiMark = -6;
inline constexpr float rarestMark = -12;

}  // namespace beamkit::prices
