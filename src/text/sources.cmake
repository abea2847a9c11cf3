optimise(-Oz white_space word_matcher written_words)
