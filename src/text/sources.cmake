optimise(-Oz hotwords white_space word_matcher)
