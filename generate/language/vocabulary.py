"""The reader's words, as patterns over lower-case text. None of them names a model's action."""

from __future__ import annotations

import re

from .request import Modifier
from .spelling import LIKE_A_SIDE

_WHOSE = "(?:your|ur|his|her|their|its|the)"
_SOMETHING = (
    r"(?:(?:the|my|that|this|those|our) (?!(?:left|right|sides?|front|rear|back|beat|music|rhythm"
    r"|spot|air|sky|ceiling|other|opposite|same|knees?|waist|hips?)\b)\w+"
    r"|me|us|him|them|(?:some|any)(?:one|body)|(?:what|where)ever)"
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{pattern})(?![\w'])")


_AT_ONCE = r"(?<!the )(?<!your )(?<!to )right (?:now|away|here|there|then|where)"
PERHAPS_RIGHT = _words(_AT_ONCE)  # a side after all, in a move that has no other direction

# Phrases that hold a side, a direction or a number without meaning one.
IDIOMS = _words(
    rf"all right|that's right|{_AT_ONCE}|a bad back"
    r"|(?:a|one) (?:while|moment)|(?:every|each) (?:step|stride|pace)"
    r"|(?:shoulders|a straight|stiff) back"
    r"|each other|double(?= (?:biceps?|time|quick))|(?:bent|bends?) double"
    r"|(?<=wave )back|(?:(?<=stand )|(?<=come )|(?<=and )|(?<=get ))back(?= up(?: again)?\W*$)"
    r"|(?:this|that) one|(?:(?<=go )|(?<=sit )|(?<=get ))back(?= into a)"
    r"|two(?= (?:men|women|people|friends)\b)"
    r"|one(?= (?:hand|arm|fist|knee|finger|side)\b)|or so|ever so"
    r"|(?:(?<=left )|(?<=right ))one(?=\W*$)|(?:(?<=keep it )|(?<=hold it )|(?<=keep them ))there"
    r"|a (?:little|tiny)(?= (?:dance|wave|bow|jig))"
    r"|a little(?= (?:run|jog|walk|stroll))|\w+(?= years? old)"
)

JOINED_BY_AND = _words(
    r"back and forth|to and fro|up and down|left and right|right and left|round and round"
    r"|over and over|again and again"
)

# Tried in this order, and each takes the words that it matches.
MODIFIERS = [
    (kind, _words(pattern))
    for kind, pattern in [
        (Modifier.BOTH, r"both|(?:two|2|double)(?=[ -](?:hand|arm|fist))|'em(?= up)"
            r"|(?:left and right|right and left)(?= (?:hand|arm))"),
        (Modifier.TO_AND_FRO, r"back and forth|(?:from )?side to side|to and fro|up and down"
            r"|left (?:and|to) right|right (?:and|to) left|(?:on|to|at) each side"),
        (Modifier.SLOW, r"(?:a (?:little )?(?:bit|little) |slightly )?slow(?:ly|er)?(?: down)?"
            r"|gently|carefully|leisurely|(?:with |in )?no (?:hurry|rush)"),
        (Modifier.FAST, r"(?:a (?:little )?(?:bit|little) |slightly )?(?:fast|quick)(?:er|ly)?"
            r"|briskly|rapidly"),
        (Modifier.SLIGHT, r"a (?:(?:little|tiny|teeny|wee|small) ){0,2}"
            r"(?:bit|tad|touch|smidge|smidgen|hair|fraction)"
            r"|a little(?! (?:old|kid|child|girl|boy))|slight(?:ly)?|somewhat|^(?:nudge|inch)"),
        (Modifier.IN_PLACE, r"in place|(?:on|in) (?:the|one|the same) (?:spot|place)|marks? time"),
        (Modifier.PLACE, rf"(?:to|into|towards?|at|near|behind|from|face) {_SOMETHING}"
            r"|(?:over )?(?:here|there)|closer|nearer|(?:this|that) way|home"
            r"|(?:this|that|my) direction|direction of|to where"
            r"|(?:by|past|beside|a?round) (?:me|us)"
            r"|(?:(?<=walk )|(?<=go )|(?<=run )|(?<=jog ))with (?:me|us)"),
        (Modifier.CIRCLE, r"circles?|laps?|loops?"),
        (Modifier.CURVE, r"(?:veer|curv|bear|drift)(?:e|e?s|ing)?|arc(?:s|ing)?"),
        (Modifier.DIAGONAL, r"diagonal(?:ly)?"),
        (Modifier.LEFT, r"left(?:wards?|y)?|(?:counter|anti)[ -]?clock[ -]?wise|ccw"),
        (Modifier.RIGHT, r"right(?:wards?|y)?|clock[ -]?wise|cw"),
        (Modifier.BACK, rf"behind(?: you| {_WHOSE} back)?|(?<!your )(?<!\bhis )(?<!\bher )"
            r"(?<!their )back(?:s|ing)?(?: up| off| away)?|backwards?|revers(?:es?|ing)"
            r"|retreat|rear(?:wards?)?"),
        (Modifier.FORWARD, r"forwards?|fwd|ahead|onwards?|to (?:the )?front(?! of)"),
        (Modifier.SIDEWAYS, r"sideways?|aside|side|laterally"),
        (Modifier.AROUND, r"a?round"),
        (Modifier.UP, r"up(?:wards?)?|sky|ceiling"),
        (Modifier.DOWN, r"down(?:wards?)?|lower(?:s|ing)?"),
        (Modifier.ON_AND_ON, r"(?:keep(?: on)?|continue|carry on|go on)(?= \w+ing\b)"
            r"|over and over|again and again|repeatedly|continuously"),
        (Modifier.HOLD, r"(?:hold|keep|leave|stay in) (?:that|this|the) (?:pose|position)"
            r"|stay like that|leave (?:it|them)|hold(?! out)"
            rf"|(?:hold|keep)ing(?= (?:{_WHOSE}|both|an?) +(?:arms?|hands?) *$)"
            r"|keep(?= +(?:your|ur|it|them|the|that|hands?|arms?)\b)|on (?:one|1) (?:leg|foot)"
            r"|forever"),
        (Modifier.HAND, r"hands?|handed|arms?|fists?"),
        (Modifier.LEG, r"legs?|foot|feet|knees?|ankles?"),
    ]
]  # fmt: skip

# Words that bear on the motion and that nothing here can honour, with the reason to give.
UNUSABLE = [
    (_words(pattern), reason)
    for pattern, reason in [
        (r"anything but|except|rather than|neither|nor|forget|skip the|nobody|instead"
            r"|(?:avoid|refrain|stopp|quitt|ceas|refus|forbid|prohibit)\w+|stops",
            "says what not to do; ask for an action, or say stop"),
        (r"oops|whoops|i mean[t]?|(?:or )?rather(?! than)|actually|scratch that|correction"
            r"|make (?:that|it)(?= \d)|(?<=, )sorry|^sorry$|e+r+m*|\*\w+",
            "corrects the command; say only what to do"),
        (r"^(?:\w+ ){0,2}?(?<!to )(?<!them )(?:come (?:over |back )?(?:here|closer|to me|with me)"
            r"|follow(?=\W*$)"
            r"|(?:follow|face|find|chase|approach|copy|mirror) (?:me|us|him|her|them|the|that)"
            r"(?! (?:left|right|other|opposite|back|rear))|look at|go away)"
            r"|whoever|whichever|closest|nearest"
            r"|find \w+|stand (?:on|by|beside|next to|in front of) (?:the|that|my|me)(?! spot)"
            r"|pick up (?:the|that|this|my) (?!pace|speed)\w+",
            "needs eyes, and it cannot see; give a goal, or say which way to go"),
        (r"(?:my|our) (?:left|right)|north\w*|south\w*|east|west|o'? ?clock",
            "is not a direction that it knows; say its own left, right, forward or back"),
        (r"(?:other|same|opposite) (?:hand|arm|leg|foot|side)"
            r"|do (?:it|that) again|(?:^|(?<!again )and )again(?! and)"
            r"|^(?:(?:walk|go|move|step|jog|run) )?(?:in )?(?:the )?"
            r"(?:other|opposite) (?:way|direction)",
            "refers to an earlier command; say it in full"),
        (r"(?:less|more|further|farther) than|at (?:least|most)|up to(?= \d)",
            "is not an exact amount"),
        (r"a lot|lots|loads|a (?:long|good) (?:way|distance)"
            r"|all the way(?! (?:down|up|back|a?round))"
            r"|(?<!so )far|(?:m|b|tr|z)illions?|hundreds|thousands|(?:many|countless) times",
            "does not say how much; give a number"),
        (r"(?:come back|return|(?:m|metres?|meters?|steps?),? and back(?: again)?)(?=\W*$)",
            "does not say how far; give a distance"),
        (r"[mk]ph|km/h|c?m/s|per (?:second|minute|hour)",
            "is a speed; say slowly or quickly, or give a velocity"),
        (r"until|unless|whenever|(?<!as )(?<!what )if",
            "is a condition, which it cannot test"),
        (r"square|triangle|rectangle|zig[ -]?zag\w*|spiral|figure (?:of )?(?:eight|8)",
            "is a shape that it cannot walk from words; give a path"),
        (rf"(?:foot|leg|knee) (?:above|over|to|behind) {_WHOSE} head", "is beyond its legs' reach"),
        (r"(?:for|fore|too?|tow|won|tree|free|ate) (?:steps|paces)", "has no number that it knows"),
        (rf"(?:turn|rotate|tilt|nod|shake)s? {_WHOSE} head", "needs a neck, and it has none"),
    ]
]  # fmt: skip

# Words that never name an action. One that is left when all else is read would be dropped.
LEFT_OVER = {
    word: reason
    for words, reason in [
        ("before after prior preceded preceding following between earlier later soon when during "
            "meanwhile simultaneously but or",
            'links actions in a way that it cannot follow; put "then" or "while" between them'),
        ("repeat repeated repeating alternate alternately alternating each every double triple "
            "second third fourth bit",
            "does not say how much or how often; give a number, or say each action"),
        ("same", "refers to an earlier action; say it in full"),
        ("seconds secs minutes mins times metre metres meter meters cm inches yards degree degrees",
            "has no number that it knows"),
    ]
    for word in words.split()
}  # fmt: skip

_LIKE_A_SIDE = "|".join(LIKE_A_SIDE.split())
PERHAPS_A_SIDE = _words(
    rf"(?:(?:turn|walk|go|move|step|steps|m|degrees|to the|your) (?:{_LIKE_A_SIDE})"
    r"|[lr])(?=\W*$| (?:hand|arm|leg|foot|\d))"
)

_FILLERS = """
    a an the to of in on by at for with and please pls plz kindly can could would will you u ur
    your his her their its is are now just hey ok okay thanks thank let's lets i want need like
    person someone somebody man woman he she robot g1 figure do does make makes take takes taking
    start begin first straight very really about exactly me us more it them
    firstly another further farther only again direction style teh gimme give try
    so wow cool um umm uh hmm oh yo omg lol haha ta bro bruh dude buddy mate pal thx
"""
FILLERS = frozenset(_FILLERS.split())

# Verbs of getting about. The plain ones say nothing of how.
PLAIN_TRAVEL = frozenset(
    {"go", "move", "step", "come", "head", "sidestep", "strafe", "scoot", "shift", "slide",
     "shuffle", "advance", "proceed", "travel", "get", "over", "scooch", "budge", "edge", "exit"}
)  # fmt: skip
# These do not mean forward when no direction is given.
WAYLESS = frozenset({"over", "scoot", "scooch", "budge", "shift", "slide", "exit"})
WALKING = PLAIN_TRAVEL | {"walk"}
TRAVEL = WALKING | {"stroll", "jog", "run", "march", "sneak", "limp", "strut", "carry"}
TURNING = frozenset(
    {"turn", "rotate", "rotation", "spin", "pivot", "face", "twirl", "swivel", "yaw"}
)
# With these, a distance or an angle is that of a part of the body.
BODY = frozenset(
    {"head", "torso", "waist", "body", "elbow", "wrist", "shoulder", "shoulders", "hips", "reach",
     "lean", "bend", "point", "stand"}
) - TRAVEL  # fmt: skip


def inflections(verb: str) -> list[str]:
    stems = verb.removesuffix("e"), verb + verb[-1]
    return [verb + "s", verb + "es", *(stem + ending for stem in stems for ending in ("ing", "ed"))]


BASE_FORMS = {form: verb for verb in TRAVEL | TURNING | BODY for form in inflections(verb)}
