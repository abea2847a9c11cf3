optimise(-O3 matrix_search viterbi)
