"""Words whose meaning must be exact, as patterns over lower-case text without punctuation."""

import re

NEGATION = re.compile(
    r"\b(not|never|cannot|without|avoid\w*|refrain\w*|stop\w*|quit\w*|cease\w*|neither|nor|instead"
    r"|(do|does|did|wo|ca|should|must|is|are|would|could)n'?t|refus\w+|forbid\w*|enough)\b"
    r"|\b(skip the|anything but|except|rather than|forget|prohibit\w*)\b"
    r"|\bno(body)?\b(?! (idea|clue|one is|is watch|hears|hurry|rush))"
)
NOT_A_SIDE = re.compile(
    r"\b(all right|that's right|right (now|away|here|there|then)|left (and|to) right"
    r"|right (and|to) left|back and forth|(your|his|her|their|its|a bad) back)\b"
)
LEFT = re.compile(r"\b(left\w*|(counter|anti) ?clockwise)\b")
RIGHT = re.compile(r"\b(right\w*|(?<!counter )(?<!anti )clockwise)\b")
SIDED_LEG = re.compile(r"\b(left|right) (leg|foot|knee|ankle|hip)\b")
BOTH = re.compile(r"\b(both|two hand\w*|hands|arms|surrender\w*|'em up)\b")
BACKWARD = re.compile(r"\b(back|backing|backs|backwards?|reverse|rear\w*)\b")
FORWARD = re.compile(r"\b(forwards?|ahead|onwards?)\b")
CIRCLE = re.compile(r"\b(circles?|laps?|loops?|\w*clockwise)\b")
CURVE = re.compile(r"\b(turn|veer|curv|arc|bear)\w*")
PLAINLY_ASIDE = re.compile(r"\b(walk|go|move)\w* (to (the|your) )?(left|right)$")
AROUND = re.compile(r"\b(turn\w*|spin\w*) a?round\b")
IN_PLACE = re.compile(r"\b(in place|on the spot|marks? time)\b")
SLOW = re.compile(r"\b(slow|slowly|slower|gently|leisurely)\b")
FAST = re.compile(r"\b(fast|faster|quick|quickly|briskly|rapidly|sprint\w*)\b")
CLAUSE_END = re.compile(r"\b(?:and|then|while|after that)\b")
THEN = re.compile(r"\b(then|after that)\b")
ONE_STEP = re.compile(r"^(please |now )?step\b")
DESTINATION = re.compile(
    r"\b(to|into|towards?) (the|my|that) (?!left|right|side|front|rear|back|beat)"
)
SOMEONE = re.compile(
    r"\b(punch|kick|hit|strike|fight|box)\w* (at )?"
    r"(me|him|her(?! (left|right|leg|foot|fist))|them|us|some(one|body)|people"
    r"|(the|that|this|a|my) (person|man|woman|guy|boy|girl|child|kid|dog|cat))\b"
)
STYLES = {
    "jog": re.compile(r"\b(jog\w*|runs?|running)\b"),
    "march": re.compile(r"\bmarch"),
    "limp": re.compile(r"\b(limp|hobbl)"),
    "sneak": re.compile(r"\b(sneak|creep|tiptoe)"),
    "strut": re.compile(r"\b(strut|swagger)"),
    "walk like a zombie": re.compile(r"\bzombie"),
}
WALKING = re.compile(r"\bwalk(s|ing)?\b")

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
TIMES = re.compile(
    rf"\b(?:twice|(\d{{1,9}}|{'|'.join(COUNTS)}) (?:\w+ )?(?:times|squats|kicks|punches|bows))\b"
)
