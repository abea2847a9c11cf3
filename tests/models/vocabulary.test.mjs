// Vocabulary against the tokenizers of Transformers.js, on six real tokenizer.json files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AutoTokenizer } from '@huggingface/transformers';
import { Vocabulary } from 'beamkit';
import fc from 'fast-check';
import { checkpointFolder, downloadedFolder } from '../../scripts/checkpoints.mjs';

const fromHub = (repository) => downloadedFolder(repository, ['tokenizer.json', 'tokenizer_config.json']);
const FOLDERS = {
  'GPT-2': () => checkpointFolder('distilgpt2'),
  SmolLM2: () => checkpointFolder('smollm2'),
  T5: () => checkpointFolder('t5-small'),
  Whisper: () => checkpointFolder('whisper-tiny'),
  BERT: () => fromHub('google-bert/bert-base-cased'),
  'XLM-R': () => fromHub('FacebookAI/xlm-roberta-base'),
};

const TEXTS = [
  'Hello, world! She said: "it isn\'t levetiracetam."',
  '  two spaces,\ta tab\nand a line break ',
  'Größe, naïve, Ελλάδα, Москва, 東京タワー, 👩‍🔬',
  '{"id": 12345, "tags": ["a", "b"]}',
];

for (const [name, folderOf] of Object.entries(FOLDERS)) {
  test(`${name}'s vocabulary decodes as its tokenizer does`, async () => {
    const folder = await folderOf();
    const tokenizer = await AutoTokenizer.from_pretrained(folder);
    const vocabulary = Vocabulary.fromTokenizerJson(readFileSync(join(folder, 'tokenizer.json'), 'utf8'));
    assert.equal(vocabulary.size, tokenizer.get_vocab().size);
    function check(tokens) {
      const printing = tokens.filter((token) => !(token >= tokenizer.timestamp_begin));
      const options = { skip_special_tokens: true, clean_up_tokenization_spaces: false };
      assert.equal(
        vocabulary.decode(tokens),
        printing.length > 0 ? tokenizer.decode(printing, options) : '',
        `${tokens}`,
      );
    }

    for (const text of TEXTS) check(tokenizer.encode(text));
    const [word] = tokenizer.encode('the', { add_special_tokens: false });
    for (let token = 0; token < vocabulary.size; token++) check([word, token]);
    const anyTokens = fc.array(fc.nat(vocabulary.size - 1), { minLength: 1, maxLength: 8 });
    fc.assert(fc.property(anyTokens, check), { seed: 1, numRuns: 2000 });
    vocabulary.dispose();
  });
}
