optimise(-Oz white_space word_matcher)
