optimise(-O3 frame_reader prefix_beam text_scorer text/word_pricer)
optimise(-Oz alphabet language prefix_search speller transcript tuner
  text/label_words text/model_fit text/word_index)
