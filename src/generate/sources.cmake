optimise(-O3 edited_row edited_row_whole rules/allowed_next rules/timestamps sampling_ranker ranker rules/seen_set sampling_distribution)
optimise(-Oz beam_group drafter finished_pool text/hotword_prices text/required_words stepper)
