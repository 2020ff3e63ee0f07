# How one step of a Perform goal ended.

uint16 number    # in the sequence, from 1; the actions of one sentence share it
string name
float64 start    # after the first step started (s)
string outcome
string message
