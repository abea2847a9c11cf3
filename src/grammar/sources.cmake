optimise(-O3 grammar)
optimise(-Oz ending frontier text_automaton pattern/costs pattern/samples json/decimal json/number json/shape_costs)
