def longest(sentence):
    return max(sentence.split(), key=len)
