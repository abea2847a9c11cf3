optimise(-O3 block_maxima float_formats log_add score_row sum_exp top_k)
optimise(-Oz error phrase_matcher token_trie)
