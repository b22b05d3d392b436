"""The focus of negation (Zou et al. 2015): candidates from semantic roles, ranked by a word-topic graph and by syntax."""
