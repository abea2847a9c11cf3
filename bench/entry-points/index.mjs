// The tables of the entry-points benchmark. This folder runs in Node and in a browser, so it is handed beamkit.
import { timeCtcOptions } from './ctc.mjs';
import { timeGenerateOptions } from './generate.mjs';
import { timePreparation } from './preparation.mjs';
import { timeScoreForms } from './scores.mjs';

export const timeEntryPoints = async (kit) => ({
  'Searches and forms of scores, by steps × vocabulary': await timeScoreForms(kit),
  'Options of generate on random logits, a step for each prompt': await timeGenerateOptions(kit),
  'Options of CtcDecoder, by frames × labels': await timeCtcOptions(kit),
  'Vocabularies, grammars and labels': await timePreparation(kit),
});
