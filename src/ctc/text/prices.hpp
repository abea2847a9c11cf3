#pragma once

// Natural logs of how often text has what a model's vocabulary cannot show. docs/language-models.md lists them.
namespace beamkit::prices {

// A word that the model lacks, before its spelling. The model's <unk> will not do: it is the chance of one such word
// in some files, of all of them in others, and nearly 0 in the rest.
inline constexpr float unknownWord = -8;
// A small model lacks many words. Below this size, an unknown one costs as the fourth power of the vocabulary.
inline constexpr float fullVocabulary = 16000;
inline constexpr float vocabularyPower = 4;
// On top of a letter's probability in the spelling model, which has seen only correct words.
inline constexpr float letter = -1;
inline constexpr float apostrophe = -4;
inline constexpr float digit = -4;
// A letter beside a digit.
inline constexpr float letterAndDigit = -5;
// About what spelling the end of one word and the start of another costs.
inline constexpr float skippedSpace = -6;
// A known word with other capitals than its entry.
inline constexpr float otherCase = -2;
// A change of case inside a word, other than after a capital first letter.
inline constexpr float caseChange = -6;
// No letter or mark costs more, however seldom the model has seen it.
inline constexpr float rarestLetter = -9;
inline constexpr float rarestAsciiMark = -6;
inline constexpr float rarestMark = -12;

}  // namespace beamkit::prices
