optimise(-O3 edited_row ranker rules/seen_set sampling_distribution)
optimise(-Oz beam_group required_phrases required_ranker stepper)
