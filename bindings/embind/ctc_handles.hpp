#pragma once

#include <memory>

#include "ctc/language.hpp"
#include "ctc/transcript.hpp"
#include "ctc/tuner.hpp"

namespace beamkit::bindings {

// What a JavaScript CtcDecoder holds.
struct CtcDecoder {
  std::shared_ptr<Language> language;
};

// One input on its way through a decoder, which it keeps alive.
struct CtcJob {
  CtcJob(const CtcDecoder& decoder, ScoreKind input, std::unique_ptr<Transcriber> transcriber,
         std::unique_ptr<Tuner> tuner = {})
      : language(decoder.language),
        reader(language->alphabet, input),
        transcriber(std::move(transcriber)),
        tuner(std::move(tuner)) {}

  std::shared_ptr<const Language> language;
  FrameReader reader;
  // One of these two.
  std::unique_ptr<Transcriber> transcriber;
  std::unique_ptr<Tuner> tuner;
};

}  // namespace beamkit::bindings
