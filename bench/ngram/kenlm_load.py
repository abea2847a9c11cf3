"""Loads the ARPA file into native KenLM once for each line of input, and answers each with a line."""

import sys

import kenlm

config = kenlm.Config()
config.show_progress = False
config.arpa_complain = kenlm.ARPALoadComplain.NONE
for _ in sys.stdin:
    print(kenlm.Model(sys.argv[1], config).order, flush=True)
