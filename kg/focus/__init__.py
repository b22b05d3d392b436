"""The focus of negation (Zou et al. 2015): semantic roles, ranked by a word-topic graph and by syntax."""
