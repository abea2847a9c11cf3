optimise(-O3 grammar)
optimise(-Oz ending frontier text_automaton pattern/costs pattern/samples)
