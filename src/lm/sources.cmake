optimise(-O3 arpa_reader binary_format level_builder ngram_model vocabulary)
optimise(-Oz arpa_number file_kind)
