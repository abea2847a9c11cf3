optimise(-O3 frame_reader prefix_beam recombiner text_scorer align/trellis text/word_pricer)
optimise(-Oz alphabet language speller tuner align/band align/graph align/written_word
  text/hotwords text/label_words text/model_fit text/shared_model text/word_index text/word_pricer_setup)
