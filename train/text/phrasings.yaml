# What the text head learns from, under the names of assets/builtin/prompts.txt. Model-labelled.
# `verbs` start with a plain verb, and are also turned into requests and descriptions; `whole` are
# used as they are. Both are lists separated by ";". (a|b) offers a choice, and SIDE is left or right.
stand:
  verbs: >-
    stand; stand (still|up straight|upright|at ease|at attention|in place|there|normally|by|tall); stay (still|put|where
    you are|there|standing); wait (there|here|patiently|a moment|); remain (still|standing|motionless|in place); keep
    (still|standing); relax; rest; hold (still|your position); do nothing; be still; lower your (arms|hands); put your
    (arms|hands) down; return to a neutral pose; get up straight; pause; stand (quietly|calmly|there doing
    nothing|relaxed|idle|around)
  whole: at ease; neutral (pose|stance); standing; (arms|hands) down; attention; rest position
walk forward:
  verbs: >-
    walk; walk (forward|forwards|ahead|straight|straight on|onward|normally|naturally|along|on|towards me|in a straight
    line|at a regular speed|across the room|in place|on the spot); (go|move|step|proceed|head|continue|travel|pace)
    (forward|ahead|straight|onwards|straight ahead); advance; approach (me|); come (here|closer|to me|forward|over
    here); take a walk; go for a walk; (start|keep|begin) (walking|moving|going); take (a step|two steps|a few steps|5
    steps) (forward|); (walk|go|move) (forward|) (2 meters|one metre|3 m|half a meter); put one foot in front of the
    other; get (going|moving); set off; wander (about|around|); walk (around|about); (walk|go|head|move) (on|onwards|on
    ahead|forwards|along) (|at a normal pace|at your usual speed); get walking
  whole: forward; forwards; onward; straight ahead; let's go; a normal (walk|gait); walking
walk slowly:
  verbs: >-
    (walk|move|go|step|advance|proceed) (slowly|slow|forward slowly|gently|carefully|cautiously|at a slow pace|at low
    speed|in slow motion|at a relaxed pace|unhurriedly|slower|lazily); amble (along|); dawdle; mosey along; plod
    (along|on); slow down; inch forward; take your time walking; take (slow|small|tiny) steps; walk like a
    (turtle|tortoise|sloth); (walk|go|move) (really|very|nice and|super) (slow|slowly); (move|go) at (a crawl|a tortoise
    pace|half speed)
  whole: slowly (walk|move|go) forward; a slow walk; slower; easy does it
walk fast:
  verbs: >-
    (walk|move|go|step|advance) (fast|quickly|faster|briskly|rapidly|swiftly|forward quickly|at a fast pace|in a
    hurry|at high speed|hastily|with urgency); hurry (up|along|forward|); (power|speed) walk; stride
    (forward|along|quickly); hasten forward; speed up; hustle; take quick steps; walk as if you will miss the bus;
    quicken your pace; (hurry|hasten) to (a meeting|work|class); (pick up|increase|up) (the|your) (pace|speed); walk
    like you are (late|busy|running late)
  whole: a (brisk|fast|quick) walk; faster; quickly walk forward; speedwalking
walk backward:
  verbs: >-
    (walk|go|move|step|shuffle|pace|edge) (back|backward|backwards|in reverse|rearward); back (up|off|away|out);
    reverse; retreat; backpedal; withdraw; take (a step|two steps|a few steps) (back|backward); (walk|move|go)
    (back|backwards) (slowly|quickly|2 meters|one metre); (step|move) away from me; give me some space; get back
  whole: backward; backwards; back; reverse gear; slowly walk backwards
walk in a circle left:
  verbs: >-
    (walk|go|move|pace|stroll|wander) (in a circle|in circles|around in a circle|round and round|in a loop|in a
    ring|along a circular path|in a big circle); walk (in a circle|a loop) (to the
    SIDE|clockwise|counterclockwise|anticlockwise|counter-clockwise); circle (around|the room|SIDE|); (do|walk) (laps|a
    lap); (trace|make|walk) a circle; orbit (around|the spot); loop around
  whole: circles; a circular walk; circle (clockwise|anticlockwise)
veer left:
  verbs: >-
    (veer|curve|bear|arc|drift|swerve|steer) (SIDE|to the SIDE|SIDEward); walk (forward|) (and turn|while
    turning|turning|curving|veering|bearing) (SIDE|to the SIDE); (walk|go|move) in (a curve|an arc) (to the SIDE|);
    (follow|take) a (curved|bending) path to the SIDE; walk diagonally (to the|) SIDE; turn SIDE (while|as you keep)
    walking; take a wide SIDE bend
sidestep left:
  verbs: >-
    (sidestep|side step|side-step|strafe|shuffle|step|move|walk|go|slide|shift|edge|sidle|scooch) (SIDE|to the SIDE|to
    your SIDE|sideways to the SIDE|SIDEwards); (walk|move|step|shuffle|go) (sideways|laterally|to the side|aside);
    sidestep; take (a step|two steps|a side step|3 steps) to (the|your) SIDE; move (one meter|2 m|a bit|a little|over)
    to the SIDE; (walk|move) like a crab; make way to the SIDE
  whole: SIDE sidestep; lateral steps to the SIDE; sideways; side shuffle SIDE
turn left:
  verbs: >-
    (turn|rotate|pivot|swivel|yaw|wheel|face) (SIDE|to the SIDE|to your SIDE|towards the SIDE|SIDE in place|SIDE on the
    spot); (turn|rotate) (90 degrees|45 degrees|thirty degrees|a little|slightly|a quarter turn) (SIDE|to the
    SIDE|clockwise|counterclockwise); (make|take|do) a (SIDE|quarter) turn; turn (|on the spot|in place); (turn|rotate)
    (clockwise|anticlockwise); turn (your body|yourself) to the SIDE; turn to face SIDE; hang a SIDE; reorient to the
    SIDE
  whole: SIDE; SIDE turn; SIDE face; quarter turn SIDE
turn around left:
  verbs: >-
    turn (around|round|about|back|all the way back|180 degrees|to face behind you|away from me|around to the SIDE|the
    other way); (face|look) (the other way|the other direction|backwards|behind you|away|the rear); (do|make) a
    (u-turn|half turn|180|one-eighty); reverse (your|) direction; show me your back; (rotate|pivot) half way round
  whole: about (turn|face); u-turn; half turn
spin left:
  verbs: >-
    (spin|twirl|whirl) (clockwise|counterclockwise|anticlockwise);
    (spin|twirl|whirl|revolve) (|around|round|in place|on the spot|SIDE|to the SIDE|clockwise|counterclockwise|in
    circles); keep (turning|rotating) (SIDE|around|in place|); (turn|rotate) (continuously|round and round|in circles on
    the spot|a full circle|360 degrees); do a (spin|twirl|pirouette|360|full turn); spin like a top
jog:
  verbs: >-
    (jog|trot) (|forward|along|ahead|around|slowly|gently|in place|on the spot|backward|backwards|in a circle|to the
    SIDE|at a steady pace); go (jogging|for a jog|for an easy run); run (slowly|gently|lightly|at an easy pace|on the
    spot|in place|backward); (start|keep) jogging; do (a light jog|some jogging|a slow run); take a (short|morning) run;
    move like a jogger
  whole: jogging; a (light|slow) jog
march:
  verbs: >-
    march (|forward|on|ahead|along|in place|on the spot|in a circle|backward|slowly|quickly|in step|in formation|like a
    trooper); (walk|step|move) (like a soldier|like in the army|in military style|like a marching band); parade
    (forward|); mark time; goose step
  whole: quick march; marching; (army|parade) (walk|drill); hup two three four
limp left:
  verbs: >-
    (limp|hobble) (|forward|along|slowly|around|backward|in a circle|on your SIDE leg|with the SIDE foot|in pain); walk
    (with a limp|with a bad leg|with a hurt SIDE leg|as if injured|like you are wounded|with a sprained ankle|with a
    sore foot|unevenly|lamely|like your leg is broken|on a stiff knee|like a pirate with a peg leg); favour (one|your
    SIDE) leg; pretend your (leg|SIDE foot|knee) hurts
  whole: an injured (walk|gait); limping
sneak:
  verbs: >-
    (sneak|creep|tiptoe|prowl|skulk|slink|stalk) (|forward|along|around|quietly|up on me|past|backward|in a
    circle|away|slowly); (walk|move|go|advance) (sneakily|quietly|silently|furtively|like a spy|like a thief|like a
    cat|on tiptoe|so that nobody hears|covertly); be (sneaky|stealthy); tread softly
  whole: stealth mode; a (sneaky|stealthy) walk
walk like a zombie:
  verbs: >-
    (walk|move|stagger|shuffle|stumble|act) like (a zombie|a monster|the walking dead|a sleepwalker|a ghoul);
    (be|imitate|pretend to be|become) a zombie; sleepwalk; shamble (forward|along|); lurch forward; walk with
    (your|both) arms (stretched|held) out in front; hunt for brains
  whole: zombie (|walk|mode|shuffle); braaains
walk like an old person:
  verbs: >-
    (walk|move|shuffle|totter|act) like (an old man|an old lady|an old person|an elderly person|a granny|a senior
    citizen|a pensioner|your grandfather|someone very old); walk (hunched|stooped|with a bad back|feebly|with a stoop);
    dodder along; totter (along|forward); pretend to be (old|elderly|a hundred)
  whole: >-
    (elderly|old man|grandma) (walk|shuffle|gait); an (old|aged) (man|lady|person) (walks|is walking) (slowly|)
strut:
  verbs: >-
    strut (|forward|along|around|proudly|in a circle|your stuff); (walk|stride|move) (proudly|confidently|with
    confidence|with attitude|like a boss|arrogantly|with your head held high|like a king|with style|like a
    champion|boldly)
  whole: a (proud|confident|cocky) walk
carry a box:
  verbs: >-
    (carry|haul|lug|transport) (a box|a package|a load|something|a basket|a heavy box|a carton|a platter)
    (forward|along|in both hands|); walk (holding|carrying|with) (a box|a package|something in your arms|a load|an
    object in front of you); (mime|act like you are) carrying (a box|something); walk like a (mover|waiter)
wave left hand:
  verbs: >-
    wave (|hello|hi|goodbye|bye|at me|to the crowd|to a friend|at the camera|your hand|your
    arm|enthusiastically|twice|three times); wave (your|the|with your|with the) SIDE (hand|arm); wave (hello|goodbye)
    with (your|the) SIDE hand; wave (both hands|both arms|your hands|your arms|with two hands|your arms overhead); say
    (hello|hi|goodbye|bye) (|to everyone|with your SIDE hand|with both hands); greet (me|us|the guests|someone); give
    (a|me a) (friendly|little|big|SIDE hand) wave; bid farewell; raise your (SIDE|) hand and wave; welcome our guests;
    (wave|signal) (for help|for attention|to get attention|in greeting) (|with both arms|with two hands); flag someone
    down with both arms
  whole: hello; hi (there|robot|); goodbye; bye (bye|); hey there; SIDE hand wave; a two-handed wave
raise left hand:
  verbs: >-
    (raise|lift|put up|hold up|elevate|stick up|lift up|throw up) (your|the) (SIDE hand|SIDE arm|hand|arm|hands|arms);
    (raise|lift|put|hold|stick|get) (your SIDE hand|your SIDE arm|one hand|an arm|both hands|both arms|your arms)
    (up|high|overhead|in the air|above your head|to the sky); reach (up|for the sky|for the ceiling|up high|overhead)
    (|with your SIDE hand|with both hands); surrender; volunteer; ask a question in class; vote by show of hands; reach
    up to (a high shelf|the top shelf); keep your (SIDE|) (hand|arm) (up|raised)
  whole: (SIDE hand|SIDE arm|hands|arms|both hands) (up|raised|in the air); stick 'em up
point ahead with left hand:
  verbs: >-
    point (|forward|ahead|in front of you|at the camera|at that|at the wall|at it|at the map|at the screen|at the
    sign|there|your finger|at someone|to the front|into the distance) (|with your SIDE hand|with the SIDE arm);
    (extend|hold|stick|reach) your (SIDE|) (arm|hand) (forward|out in front|straight ahead); (indicate|gesture
    towards|single out) (something|the object|what is) ahead; aim your (SIDE|) finger forward; show the way forward
point to the left:
  verbs: >-
    (point|gesture|signal|indicate|motion) (SIDE|to the SIDE|to your SIDE|towards the SIDE|SIDEward|sideways|to the
    side|at something on the SIDE); (extend|hold|stick|stretch) your SIDE arm (out to the side|sideways); (direct|guide)
    (me|people) to the SIDE; show (which way is SIDE|the exit on the SIDE); point SIDE
clap:
  verbs: >-
    clap (|your hands|for me|loudly|twice|three times|along|slowly|both hands together|for the winner); applaud (|me|the
    performance|loudly|warmly); give (applause|a big hand|an ovation|a clap|us some applause); (smack|slap|strike|bring)
    your (palms|hands) together; start clapping
  whole: applause; bravo; a (standing ovation|slow clap); clapping
salute with left hand:
  verbs: >-
    salute (|me|the flag|the general|smartly|like a soldier|an officer|with your SIDE hand);
    (give|do|perform|offer|render) a (|crisp|formal|army|SIDE-handed) salute; (bring|raise|touch) your hand to your
    (forehead|brow); stand at attention and salute
  whole: (yes|aye aye) sir; a salute
shrug:
  verbs: >-
    shrug (|your shoulders|it off|helplessly|in confusion|with palms up|indifferently); (act|look)
    (confused|puzzled|clueless|unsure|baffled); (do|give|make) a shrug; turn your palms up in doubt; gesture
    (whatever|dunno|uncertainty|beats me); show you have no clue
  whole: dunno; a shrug; who knows
beckon with left hand:
  verbs: >-
    beckon (|me|to me|me over|someone closer|with your SIDE hand|us in); (gesture|signal|motion|tell|ask|invite)
    (me|someone|them|for someone) to (come|approach|come over|follow|come here); (wave|call) (me|someone|them)
    (over|closer|in); summon (me|someone); do a (come here|come hither|follow me) (gesture|motion|sign);
    (wave|motion|beckon|guide) (traffic|people|me|the truck) (forward|closer|in) with both (hands|arms); beckon with
    (both|two) (hands|arms); motion with both arms to come closer
shake hands with left hand:
  verbs: >-
    shake (hands|hands with me|my hand|his hand|hands with your SIDE hand|a visitor's hand); (give|offer|do|go for) a
    (firm|friendly|) handshake; (offer|extend|hold out) your hand (to shake|in greeting|for a handshake|); seal the deal
    with a handshake; greet me with a handshake; (reach out|extend your hand) and shake (hands|mine); shake on (the
    deal|that)
  whole: handshake; nice to meet you; put it there
high five with left hand:
  verbs: >-
    (give|do|offer) (me|us|) a high (five|5) (|with your SIDE hand); high five (me|your friend|); slap (my hand|hands up
    high|me five); hold your hand up for a high five
  whole: high-five; up top; gimme five; hi five
cheer:
  verbs: >-
    cheer (|loudly|for the team|me on|with joy|wildly); celebrate (|a win|with your arms|happily|your success);
    (pump|shake) your fists in (the air|triumph); do a (victory pose|fist pump|celebration); (act|look|be|get)
    (excited|triumphant); throw your arms up in (joy|victory)
  whole: hooray; we won; yay; woohoo; victory
spread arms:
  verbs: >-
    (spread|open|extend|stretch|hold|put|stick|raise) (your|both) arms (wide|out|out to the
    sides|sideways|horizontally|to each side|apart|like wings); (make|strike|stand in|hold) a (T-pose|T shape|T); spread
    your wings; pose like (a scarecrow|a plane|a cross); do a lateral raise; offer a hug; show how big the fish was
  whole: T-pose; t pose; arms (out|wide|wide open)
flex:
  verbs: >-
    flex (|your muscles|your biceps|your arms|for me|both arms); show (off your muscles|your biceps|your strength|how
    strong you are|your guns); (do|hit|make) a (double biceps|muscle|power) pose; pose like (a strongman|a
    weightlifter|Hercules); look strong; make a muscle
think with left hand:
  verbs: >-
    think (|hard|about it|for a moment|deeply); ponder (|something|the question); (rub|stroke|touch|scratch|hold) your
    chin (|with your SIDE hand); (look|act) (thoughtful|pensive|deep in thought); (put|rest) (a|your) hand (on|under)
    your chin; do (a thinking|the thinker) pose; contemplate; pretend to think; mull it over
  whole: hmm; thinking pose
look around:
  verbs: >-
    (look|glance|peer|gaze) (around|about|both ways|from side to side|left and right|all around you|around the room);
    (scan|survey|inspect|observe|take in) (the area|the surroundings|the horizon|the scene|the environment);
    (search|look) for (someone|something); keep (watch|a lookout); take a look around; see who is there
punch with left hand:
  verbs: >-
    (punch|jab) (|forward|ahead|the air|once|hard|twice|with your SIDE hand|with the SIDE fist|with your SIDE);
    (throw|do|land|deliver) a (|SIDE|quick|straight|karate|strong) (punch|jab|cross|hook); (strike|hit|lash out)
    (forward|with your fist|with the SIDE hand|the bag|the target); (thrust|drive|shoot) your (SIDE|) fist forward
  whole: SIDE (jab|punch|cross|hook)
box:
  verbs: >-
    box (|a little|an opponent|like a pro); (shadowbox|shadow box|spar|fight) (|a bit|with the air|an imaginary
    opponent); (do|practise|start|try) (boxing|shadow boxing|sparring|boxing combos); (throw|keep throwing)
    (punches|jabs|a flurry of punches|combinations); keep punching; (act|train|move) like (a boxer|Rocky|a fighter); put
    up your (dukes|fists)
  whole: boxing; one-two combo
kick with left foot:
  verbs: >-
    kick (|forward|out|the ball|the air|something|a football|hard|high|twice|in front of you) (|with your SIDE foot|with
    the SIDE leg); (do|throw|perform|give|deliver) a (|SIDE|front|snap|soccer|SIDE-footed|martial arts) kick;
    (swing|thrust|snap) your (SIDE|) (leg|foot) (forward|out); (punt|boot|strike) the ball; take a penalty; shoot at
    goal with your SIDE foot
  whole: SIDE kick; front kick
bow:
  verbs: >-
    bow (|down|deeply|politely|to me|forward|respectfully|to the king|in thanks|your head|twice|after the show);
    (take|give|do|make|perform) a (|deep|formal|little|polite|respectful) bow; (bend|lean) forward (|at the waist|from
    the hips|in greeting|politely); (show|pay) (respect|your respects); thank the audience with a bow; incline your body
  whole: a bow; curtain call
squat:
  verbs: >-
    squat (|down|low|once|and stand up|three times|down and rise); (do|perform) (a squat|squats|one squat|some squats|a
    bodyweight squat|knee bends|an air squat|five squats|a plie); bend (your|both) knees (|and straighten up|deeply);
    (lower|drop|sink) your (hips|body)
  whole: squats; leg day
stretch:
  verbs: >-
    stretch (|out|yourself|your arms|your back|your muscles|up tall|a bit|after waking up|your arms over your head|your
    limbs|upward); (do|have|take) (a stretch|a big stretch|some stretches|a full body stretch|some stretching); loosen
    up; wake up and stretch; work the stiffness out
  whole: stretching; stretch time
reach down with left hand:
  verbs: >-
    reach (down|low|down low|for the ground|toward the floor|to your feet) (|with your SIDE hand); (pick|scoop)
    (something|it|an object|a coin|that) (up|off the floor|up from the ground) (|with your SIDE hand); (bend|stoop|lean)
    (down|over) (|to pick something up|and grab it|to the ground); touch (the floor|the ground|your shin);
    (grab|get|retrieve) something (from|off) the (floor|ground); put something (down|on the floor)
lean left:
  verbs: >-
    (lean|bend|tilt|tip|sway) (SIDE|to the SIDE|to your SIDE|sideways|to one side|over to the SIDE side);
    (tilt|lean|bend|incline) your (body|torso|trunk|shoulders) (SIDE|to the SIDE|sideways); do a (SIDE|) side
    (bend|stretch); stretch (to the SIDE|your side)
twist:
  verbs: >-
    twist (|your waist|your torso|your body|at the waist|your trunk|your spine|from side to side|left and right|your
    hips); (rotate|turn|swivel|swing) your (torso|waist|upper body|trunk|shoulders) (|both ways|back and forth|left and
    right); do (torso twists|a trunk rotation|a spinal twist|side twists|standing twists)
lift left knee:
  verbs: >-
    (lift|raise|pick up|hold up|pull up) (your|the) (SIDE knee|SIDE leg|SIDE foot|knee|leg|foot) (|up|high|off the
    floor); (bring|draw) (one|your SIDE|a) knee (up|to your chest); do a (SIDE|) (knee raise|knee lift|leg raise); take
    (one|your SIDE) foot off the floor
  whole: SIDE (knee|leg|foot) up
dance:
  verbs: >-
    dance (|for me|around|to the beat|a little|happily|with me|like nobody is watching|to this song|wildly|in place);
    (do|perform|start) (a dance|a little dance|some dancing|a happy dance|a dance routine|a jig);
    (groove|boogie|jive|bop|rock out|party) (|down|along|to the rhythm); (show|give) (me|us) (your moves|some moves|a
    dance); (move|sway) to the (music|beat); shake (it|your booty); get (funky|your groove on); hit the dance floor; cut
    a rug; do a (pop|fun|quick|random|cool) dance; (dance|groove) (to pop music|a bit|all night)
  whole: dancing; party time; dance mode
idle:
  verbs: >-
    idle (|about|for a bit); (hang|loaf|mill|lounge) (around|about); (fidget|loiter) (|a little|restlessly); wait
    (around|impatiently|for the bus|in line|restlessly); (look|act) (bored|impatient|restless); shift your weight; pass
    the time; twiddle your thumbs; (kill|waste) time; (act like|pretend) you are (waiting|queueing|bored)
  whole: idling
back up turning left:
  verbs: >-
    (walk|go|move|step) (backward|backwards|in reverse) (while turning|and turn|turning|curving|in a curve to the|in an
    arc to the) SIDE; (back up|reverse) (and turn|turning|bearing|in a bend to the) SIDE; (curve|veer) SIDE
    (going|walking) backward
run:
  verbs: >-
    run (|forward|ahead|fast|quickly|away|along|at full speed|like the wind|in a circle|hard|down the road);
    (sprint|dash|race|bolt|charge) (|forward|ahead|off|away|at top speed); (start|keep) running; (break into|go for|do)
    a (sprint|fast run); make a run for it; flee
  whole: running; sprint; full speed ahead
rush:
  verbs: >-
    rush (|forward|along|off|away|to work|about|in a panic); (scurry|scamper|bustle) (|along|off); walk (in a
    rush|frantically|in a mad rush|in a frenzy); be in a rush
skip:
  verbs: >-
    skip (|forward|along|around|merrily|happily|down the lane|like a child|in a circle); (go|start) skipping; (do|try)
    (a skip|some skipping); (prance|gambol|frolic) (|along)
walk with high knees:
  verbs: >-
    (walk|step|move) (with high knees|lifting your knees high|with your knees up high|like a flamingo|like a heron|like
    a crane|over obstacles|through tall grass|raising your legs high); do high knees; high-step (|forward|along); wade
    (|forward|through water|through mud); take high steps; (walk|step|wade) (through snow|through a swamp|like a wading
    bird|over hurdles|up high)
  whole: high knees
drag a leg:
  verbs: >-
    drag (a|one|your|an injured|a lame|a stiff|your bad) (leg|foot) (|along|behind you|as you walk); walk
    (dragging|trailing|pulling) (a|one|your) (leg|foot); walk with a (dead|paralysed|numb) leg; walk with a ball and
    chain
crouch walk:
  verbs: >-
    (crouch|duck|squat) walk (|forward|backward|backwards); (walk|move|go|advance|retreat|back away) (crouched|in a
    crouch|crouching|low|ducked down|keeping low|hunkered down|below the window); (stay|keep) (low|down|crouched) and
    (walk|move) (|forward|backward); walk through a low tunnel; (crouch|duck) and walk (|backwards|forward); walk
    (under|beneath) (a table|a low beam|a low roof)
swagger:
  verbs: >-
    swagger (|along|forward|around|in); walk (with swagger|with a swagger|with swag|cool|like a cool dude|like a
    rapper|like a rock star|like a pimp|like a thug|cockily); do a (cool|gangsta|swaggering) walk; walk like (a
    mobster|a gang member|a hip hop star)
catwalk:
  verbs: >-
    (do|walk) (a|the) (catwalk|runway|model walk|fashion walk|runway walk); walk (like a model|like a top model|in a
    fashion show|swaying your hips|seductively|like Naomi Campbell); sashay (|along|forward); work the runway; model
    (these clothes|for us); catwalk
  whole: fashion show; runway walk
stroll:
  verbs: >-
    (stroll|saunter|promenade|meander) (|along|forward|about|around|casually|on|in the sun); (take|go for|have) a
    (stroll|gentle stroll|relaxed walk|Sunday walk); walk (casually|in a relaxed way|nonchalantly|without a care|like a
    tourist)
stagger:
  verbs: >-
    (stagger|reel|lurch) (|about|around|drunkenly|home); (walk|move|stumble|act) (like a
    drunk|drunk|drunkenly|intoxicated|unsteadily|like you are wasted|dizzy|tipsily|after too much wine|like a drunken
    sailor); (be|pretend to be|get) (drunk|hammered); walk like you (had too much to drink|left the pub|drank a bottle
    of whisky|are on a rocking ship)
  whole: drunk (|walk|mode); a (drunk|drunken|tipsy) (man|person|sailor) (walks|staggers|is walking)
waddle:
  verbs: >-
    waddle (|along|forward|around|about); (walk|move|shuffle) like (a duck|a penguin|a goose|a clown in big shoes);
    (do|imitate) a (duck|penguin) (waddle|); walk with your (toes|feet) (turned|pointing) out; be a (duck|penguin)
  whole: (penguin|duck) (walk|mode)
take long strides:
  verbs: >-
    (take|walk with|use|make) (long|big|large|wide|enormous|exaggerated|massive) (strides|steps|paces); stride (out|with
    long legs); walk like a giant; stretch your (stride|steps)
  whole: (long|big) (strides|steps)
walk a tightrope:
  verbs: >-
    walk (a|the|on a|along a) (tightrope|slackline|wire|beam|balance beam|plank|thin line|ledge); (balance|teeter)
    (along|across) a (rope|beam|log|wall); walk with your arms out (|for balance); (be|act like) a (tightrope
    walker|rope walker|circus acrobat)
  whole: tightrope (|walk|walking)
walk like a mummy:
  verbs: >-
    (walk|move|act|plod|lumber) like (a mummy|the mummy|Frankenstein|Frankenstein's monster|a pharaoh risen from the
    tomb); (be|imitate|pretend to be) (a mummy|Frankenstein); do (a|the) mummy (walk|); walk wrapped in bandages; walk
    stiffly with your arms held out in front; (act|walk) like (a monster from a tomb|an ancient Egyptian corpse)
  whole: mummy (|walk|mode)
walk like a tough guy:
  verbs: >-
    (walk|move) like (a tough guy|a strong man|a bodybuilder|a bouncer|a muscle man|a brute|a gym bro|a hard man|a
    heavyweight|a superhero); do a (macho|tough|manly) walk; walk (macho|toughly|menacingly); walk like (a boxer|a
    wrestler|Schwarzenegger|a giant muscle man|a pro fighter)
  whole: a (tough|muscular|burly) (man|guy) walks
walk like a cowboy:
  verbs: >-
    (walk|move|mosey) like (a cowboy|a gunslinger|a sheriff|a cowgirl|a rodeo rider); walk (bow-legged|bandy-legged|with
    your legs apart|with a wide stance|saddle sore|in a western); (be|act like) a cowboy; do a cowboy walk; walk like
    (Clint Eastwood|you rode all day|you are in the wild west)
  whole: cowboy (|walk); howdy partner
walk like a robot:
  verbs: >-
    (walk|move|act) (like a robot|like an android|like a cyborg|mechanically|like a tin man|like an old robot|like
    clockwork|like C-3PO|in a robotic way|stiffly); do (the robot|a robot walk|a mechanical walk|the robot dance)
  whole: robot (walk|mode|dance)
walk happily:
  verbs: >-
    (walk|stride|move|go) (happily|cheerfully|joyfully|merrily|gladly|with joy|with a smile|in a good
    mood|contentedly|like a happy person|like it is your birthday); do a (happy|cheerful|jolly|joyful) walk; walk (with
    a spring in your step|like you are in love|like it is a lovely day|in a happy mood|like you got good news|brightly)
  whole: happy walk; a (happy|joyful|jolly) (man|person|woman) (walks|is walking)
walk excitedly:
  verbs: >-
    (walk|move|go) (excitedly|with excitement|enthusiastically|elated|energetically|with enthusiasm|full of
    energy|ecstatically|keenly); do an (excited|eager|enthusiastic) walk; bound along; walk like (you are excited|a kid
    at Christmas|you are going to a party)
  whole: excited walk; an (excited|eager) (man|person|child) (walks|is walking)
walk sadly:
  verbs: >-
    (walk|move|go|shuffle) (sadly|gloomily|unhappily|tiredly|wearily|depressed|in despair|with a heavy heart|like you
    are sad|heartbroken|exhausted|glumly|like you lost the game); (trudge|mope|slump) (|along|forward|away|around); do a
    (sad|tired|depressed) walk; walk (with your head down|with drooping shoulders|like someone
    died|miserably|sorrowfully|like you got bad news|forlornly|in low spirits); (slink|plod|drag yourself) (off|home)
    (sadly|in defeat); mope along
  whole: sad walk; a (sad|tired|depressed|gloomy) (man|person|woman) (walks|is walking)
walk angrily:
  verbs: >-
    (walk|stride|go) (angrily|furiously|in anger|in a rage|crossly|aggressively|like you are angry|in a
    temper|grumpily|annoyed); (storm|stomp|stamp) (|away|forward|along|around|about); do an (angry|enraged) walk; walk
    (sternly|like you are livid|in a strop|in a sulk|fuming); (storm|stomp) out
  whole: angry walk; an (angry|irate|enraged) (man|person|woman) (walks|is walking)
walk gracefully:
  verbs: >-
    (walk|move|glide) (gracefully|elegantly|daintily|with elegance|like a lady|like a queen|like a
    duchess|delicately|ladylike); do (a graceful|an elegant|a dainty) walk; walk (like royalty|like a ballerina|with
    poise|like a swan)
  whole: (a graceful|an elegant) (woman|person) walks
walk clumsily:
  verbs: >-
    (walk|move) (clumsily|awkwardly|like an oaf|like a goof|uncoordinated|gawkily|with two clumsy feet);
    (stumble|bumble|flounder) (along|about|around|forward); do a (clumsy|goofy|silly|funny) walk; be clumsy; (walk|trip)
    (over your own feet|like a fool|like a buffoon)
  whole: (a clumsy|an awkward) (man|boy) walks
walk bouncily:
  verbs: >-
    (walk|move) (bouncily|with a bounce|bouncing|with a spring|on springs|bobbing|with bouncy steps|with springy steps);
    (bounce|bob) (along|as you go); do a (bouncy|springy) walk
walk bent over:
  verbs: >-
    (walk|move|go) (bent over|bent forward|bending over|leaning forward|bent at the waist|bent double|folded
    over|hunched forward|leaning into the wind); (bend|lean) (over|forward) (and walk|as you walk)
walk with bent knees:
  verbs: >-
    (walk|move) (with bent knees|with your knees bent|on bent legs|with soft knees|like Groucho Marx|without
    straightening your legs); bend your knees (and walk|while walking); do a bent-knee walk
walk with a stomach ache:
  verbs: >-
    walk (with a stomach ache|with a bellyache|holding your stomach|holding your belly|with cramps|like you feel
    sick|with food poisoning|with a hand on your gut|like your stomach hurts|nauseous); (clutch|hold) your
    (stomach|belly) and walk
walk gesticulating:
  verbs: >-
    walk (gesticulating|and talk|and chat|while talking|while chatting|and explain|like a tour guide|deep in
    conversation|while lecturing); (talk|chat|gesture|gesticulate|lecture) (while walking|as you walk|on the move)
hail with left hand:
  verbs: >-
    hail (|a taxi|the bus|a ride|someone|the waiter|me) (|with your SIDE hand); flag (down a taxi|down the bus|someone
    down|me down); (get|catch) (the waiter's|my|the driver's) attention; signal (a taxi|the bus driver)
  whole: taxi!
point up with left hand:
  verbs: >-
    point (up|upward|at the sky|to the sky|at the ceiling|above you|high|at the moon|at a plane|to heaven|at the
    clouds|straight up) (|with your SIDE hand); (gesture|indicate) (upward|towards the sky); show (me|us) (which way is
    up|the sky)
show both palms:
  verbs: >-
    (show|present|put out|hold out|thrust out) (both|your) palms; hold (both|your) hands out in front; put (both|your)
    palms (out|forward); (gesture|signal) (keep back|stay back|whoa|keep away|to stay away); (ward|fend) (me|people) off
    with your palms; push the air with both hands
  whole: palms (out|forward)
talk:
  verbs: >-
    talk (|with your hands|to me|to the audience|animatedly|for a while); (gesture|gesticulate) (|as if talking|while
    talking|while speaking|while explaining|like a presenter); (give|deliver|mime) a (speech|talk|presentation|sermon);
    (chat|converse) (|with me|with someone); (act|look) like you are (speaking|explaining something|in a conversation);
    make (small talk|talking gestures); use body language; tell a story (|with gestures); (act|talk) like (a teacher|a
    politician|an Italian|a lecturer)
curtsey:
  verbs: >-
    (curtsey|curtsy) (|politely|to me|to the king|deeply|twice|like a princess); (do|make|give|drop|perform) a
    (|polite|deep|little) (curtsey|curtsy)
deep squat:
  verbs: >-
    (do|perform) (a|some|three|five) (deep|full|very low|proper gym|ass to grass) (squat|squats); squat
    (deep|deeply|very low|as low as you can|right to the floor|to your heels|fully)
  whole: (deep|full) (squat|squats)
crouch:
  verbs: >-
    (crouch|duck|hunker) (|down|low|and stay low|behind cover); (get|stay|keep) (low|down low|crouched); take cover;
    (go|get|drop) into a crouch; (hold|stay in) a crouch
lunge:
  verbs: >-
    lunge (|forward|twice|deeply); (do|perform|try) (a lunge|lunges|some lunges|three lunges|a deep lunge|a split
    squat|lunge exercises); (step|drop|sink) into a lunge
  whole: lunges
touch toes:
  verbs: >-
    touch (your toes|your feet|your shoes|your ankles|toes); (bend|reach|fold) (down|over|forward) (to|and touch|for)
    your (toes|feet); do (toe touches|a forward fold|a hamstring stretch|five toe touches)
  whole: toe touches
jump:
  verbs: >-
    (jump|hop|leap|spring) (|up|high|in place|on the spot|straight up|up and down|once|twice|three times|as high as you
    can|off the ground|into the air); (do|make|try) (a jump|a hop|a vertical jump|a small jump|some jumps|three hops);
    bounce (up and down|in place); get some air
  whole: jumping; a (jump|hop); boing
jump forward:
  verbs: >-
    (jump|hop|leap|spring|bound) (forward|ahead|forwards|onward|far|forward twice); do a (long jump|standing long
    jump|forward jump|bunny hop|frog jump); take a leap forward
jumping jack:
  verbs: >-
    (do|perform|start|try) (jumping jacks|a jumping jack|some jumping jacks|ten jumping jacks|star jumps|a star
    jump|jacks|five star jumps); jump (like a star|spreading your arms and legs)
  whole: jumping jacks; star jumps
warm up:
  verbs: >-
    (warm|limber) up (|a bit|for the game|your body|before the workout|your muscles); do (a warm-up|a warm up|warm-up
    exercises|some warmups|some light exercise|calisthenics); (get ready|prepare) (to exercise|for a workout); exercise;
    work out; do warm-up stretches; get (warm|warmed up|loose)
  whole: warmup; warm-up time
yawn:
  verbs: >-
    yawn (|widely|and stretch|loudly|sleepily|twice); (act|look|be) (tired|drowsy|like you need sleep|like you just woke
    up); (do|let out|stifle) a yawn; show you are sleepy; (stretch|wake up) sleepily; (look|act|feel) (sleepy|dozy)
reach forward:
  verbs: >-
    reach (forward|out|ahead|across the table|over the desk|for something|for the shelf in front|out and grab
    something|far forward); (lean|stretch) forward (and reach|to take something|and grab it); grab something in front of
    you
argue:
  verbs: >-
    (argue|bicker|squabble|rant|complain|protest) (|with me|loudly|with someone|heatedly); (gesture|gesticulate)
    angrily; (have|start) (an argument|a dispute|a tantrum); (act|be|look|get) (angry|upset|mad|furious); (scold|tell
    off) (me|someone); (act like|pretend) you are (arguing|in a fight with your wife|quarrelling); have a (fight with
    words|spat|shouting match)
laugh:
  verbs: >-
    (laugh|giggle|chuckle|guffaw) (|out loud|hard|at my joke|heartily|hysterically); (burst into|roar with|shake with)
    laughter; (act|look) amused; find it funny; do a belly laugh; act like (it is funny|you heard a joke); (crack
    up|have a laugh|laugh it up)
  whole: ha ha ha; lol
cry:
  verbs: >-
    (cry|weep|sob|bawl) (|a little|into your hands|your eyes out|quietly); (burst into|shed some) tears; (act|look|be)
    (sad|heartbroken|tearful); have a cry; wipe your eyes; (act like|pretend) you are (crying|weeping); cry (like a
    child|some tears)
  whole: boo hoo; crying
shiver:
  verbs: >-
    (shiver|shudder|tremble) (|with cold|in the snow|all over); (act|look|be|feel) (cold|chilly|frozen); (hug
    yourself|rub your arms) (|to keep warm|against the cold); act like it is (winter|icy); try to (keep|stay) warm; (act
    like|pretend) you are (cold|in a freezer|in the Arctic); shake (with|from the) cold
  whole: brrr
cower:
  verbs: >-
    (cower|flinch|cringe|recoil) (|in fear|in terror|in fright); (act|look|be|get)
    (scared|frightened|fearful|startled|petrified); act like you saw a ghost; show fear; panic; (act like|pretend) you
    are (scared|terrified|afraid of me); be afraid
rejoice:
  verbs: >-
    rejoice (|greatly|at the news); (act|look|be) (happy|very happy|delighted|thrilled|joyful|ecstatic|elated|over the
    moon); show (you are happy|your joy|happiness|delight); react to (great|wonderful) news; act like you (won a
    prize|got a present|passed the exam); be (glad|so happy)
drink:
  verbs: >-
    (drink|sip|gulp|chug) (|something|water|a coffee|some tea|from a cup|from a bottle|a beer|your juice); (take|have) a
    (sip|drink|gulp); (mime|act like you are) (having a drink|sipping tea); quench your thirst; (pretend to|act like
    you) (drink|sip) (|milk|a cola); take a (swig|mouthful)
wash a window:
  verbs: >-
    (wash|clean|wipe|scrub|polish) (a window|the window|the windows|the glass|a mirror|the windscreen|the whiteboard);
    (be|act like) a window (cleaner|washer); (mime|do) window (washing|cleaning)
mop:
  verbs: >-
    (mop|sweep) (|the floor|up|the deck|the hallway|up the mess); (clean|scrub|wash) the floor; use a (mop|broom);
    (mime|do some) (mopping|sweeping); act like a janitor
swat a fly:
  verbs: >-
    (swat|shoo|chase away|bat away|wave away) (a fly|the flies|a bug|a bee|an insect|a mosquito|the gnats); swat; act
    like a (bee|fly) is (after|bothering) you
direct traffic:
  verbs: >-
    (direct|guide|manage|conduct) (traffic|the traffic|the cars|vehicles); (be|act like|imitate) a (traffic cop|traffic
    officer|crossing guard|parking attendant); (give|make|do) traffic signals
roll forearms:
  verbs: >-
    (roll|revolve|rotate|circle|spin|wind) your (forearms|fists|hands) (|around each other|over each other|in front of
    you); roll your arms; do (arm rolls|a forearm roll|wind the bobbin up|the wheels on the bus); signal a travelling
    call
act like a chicken:
  verbs: >-
    (act like|imitate|pretend to be|move like|mimic|become|cluck like|peck like) a (chicken|hen|rooster|chick); do
    (a|your) chicken (impression|imitation); flap your (wings|elbows); be a (hen|rooster)
  whole: chicken; cluck cluck
act like a monkey:
  verbs: >-
    (act like|imitate|pretend to be|move like|mimic|be|scratch like) (a monkey|an ape|a gorilla|a chimpanzee|an
    orangutan|King Kong); do (a|your) (gorilla|chimp|monkey) (act|imitation); monkey around
  whole: monkey; gorilla
act like an elephant:
  verbs: >-
    (act like|imitate|pretend to be|move like|mimic|become|trumpet like) (an elephant|Dumbo); do (an|your) elephant
    (impression|imitation); (swing|wave) your trunk like an elephant; swing your arm like a trunk
  whole: elephant
act like a dinosaur:
  verbs: >-
    (act like|imitate|pretend to be|move like|mimic|be|roar like) (a dinosaur|a T-rex|a dino|a velociraptor|Godzilla|a
    tyrannosaurus); do (a|your) (dinosaur|dino) (impression|imitation)
  whole: dinosaur; t-rex
karate:
  verbs: >-
    (do|practise|perform|try|show me|demonstrate) (karate|kung fu|martial arts|a kata|taekwondo|some karate moves|a
    karate form|ninja moves|wushu); (fight|move) like (Bruce Lee|a black belt|a kung fu master|Jackie Chan)
  whole: karate; kung fu; martial arts
karate punches:
  verbs: >-
    (throw|do|practise|drill|perform) (karate|kung fu|martial arts|straight karate|alternating karate) punches; do a
    (sequence|drill|set) of (karate|martial arts) (punches|strikes); punch repeatedly like in karate
  whole: karate punches
block:
  verbs: >-
    (block|parry|deflect) (|a punch|the blows|attacks|a strike|incoming punches); (do|practise|perform) (blocks|karate
    blocks|a block|blocking|defensive moves); defend yourself; (block|stop|fend off) (my|his|the) (punches|strikes|hits)
fighting stance:
  verbs: >-
    (take|get in|adopt|stand in|hold|strike) a (fighting|fight|defensive|battle|ready|guard|martial arts)
    (stance|position|pose); (put up|raise) your guard; (get ready|prepare) to fight; be on guard; square up
  whole: (fighting|combat) stance; en garde; guard up
swing a sword:
  verbs: >-
    (swing|wield|brandish|slash with|fight with|thrust) a (sword|sabre|lightsaber|katana|blade|rapier); (fence|duel)
    (|with me|with a foil); (do|practise) (swordplay|fencing|kendo|sword fighting); (be|fight like) a
    (samurai|knight|Jedi|musketeer)
  whole: sword (|fight|fighting); fencing
referee:
  verbs: >-
    (referee|umpire|officiate) (|the match|a game); (be|act like|imitate|signal like) (a referee|an umpire|a basketball
    referee); (make|give|do) referee (signals|gestures); (call|signal) (a foul|a timeout|a violation); (give|make)
    (sports|referee) hand signals; (be|play) the ref
pose like a bodybuilder:
  verbs: >-
    (pose|flex) like (a bodybuilder|Mr Olympia|Arnold|Mr Universe); (do|hit|strike|run through)
    (bodybuilding|bodybuilder|competition) poses; do a posing routine; (be|act like) a bodybuilder; show your physique
  whole: bodybuilder; bodybuilding poses
salsa:
  verbs: >-
    (dance|do|perform|try) (salsa|the salsa|some salsa|a salsa dance|a Latin dance|a Cuban dance|salsa steps); salsa
    (|with me|dance); show me your salsa
  whole: salsa (time|dancing)
disco:
  verbs: >-
    (dance|do|perform|try) (disco|the disco|some disco|a disco dance|disco moves|the hustle|a 70s dance|Night Fever);
    disco (|dance|down); dance (at the disco|to the Bee Gees|to ABBA)
  whole: disco (time|dancing|fever)
dad dance:
  verbs: >-
    (do|perform|try) (a|the|your) (dad|daddy|cringe|awkward|embarrassing) dance; dance (like a dad|like my father|like
    an uncle|badly|awkwardly|like a middle-aged man); dad dance
step touch:
  verbs: >-
    (do|dance|try) (a step touch|step touches|a two-step|a step-touch|aerobics|a side step dance); step touch; dance
    (from side to side|stepping side to side)
hip hop:
  verbs: >-
    (dance|do|perform|try) (hip hop|some hip hop|a hip hop dance|hiphop|a street dance|an urban dance|a TikTok dance|a
    rap dance); dance (like a rapper|to hip hop|street style)
  whole: hip hop (|dance|dancing); street dance
modern dance:
  verbs: >-
    (do|perform|try|dance) (a modern|a contemporary|an expressive|a lyrical|an artistic|a flowing|an abstract)
    (dance|piece); dance (expressively|contemporary|modern|with flowing arms); express yourself through dance
  whole: (modern|contemporary) (dance|dancing)
wiggle:
  verbs: >-
    (wiggle|shimmy|jiggle|wriggle|squirm) (|a bit|your body|your hips|around|all over|your bottom); do (a|the)
    (wiggle|wiggle dance|wiggly dance)
chicken dance:
  verbs: >-
    (do|dance|perform|start) the (chicken|birdie|bird|duck|funky chicken) dance; chicken dance; dance (like a chicken|to
    the chicken song)
indian dance:
  verbs: >-
    (do|perform|dance|try) (an Indian|a Bollywood|a classical Indian|a bhangra|a kathak|a Hindi film) (dance|number);
    dance (Bollywood|bhangra|like in India|Indian style)
  whole: Bollywood (|dance|dancing); indian dancing
other:
  verbs: >-
    (jump|hop|leap|vault) (on one leg|over a box|rope|down|off the ledge|over the wall|onto the chair|out of the
    window|into the lake|through a hoop|across the gap); do (a flip|a front flip|a back flip|a side flip|a roundoff|push
    ups|sit-ups|pull-ups|a plank|crunches|a forward roll|a bridge|yoga|parkour|gymnastics|a backbend|a head spin|a
    flying kick|the worm|the moonwalk|a barrel roll|a handspring|mountain climbers|a kickflip|a dropkick|a flip kick);
    (sit|lie|lay|kneel) (|down|on the ground|on a chair|on your back|on one knee|cross-legged|on the bench); take a
    (seat|nap|shower|bath|picture|selfie|message|taxi|note); (crawl|roll|slither|tumble) (|forward|over|on the ground|on
    all fours|backward); (climb|descend|walk up|walk down|run up|go down) (the stairs|a hill|the steps|a wall|a tree|a
    rope|a ramp|a staircase); (stand|walk|balance|spin) on your (hands|head|knees); (fall|collapse|faint|trip) (|down|to
    the ground|forward); get (up from the floor|on the table|in the car|into bed|me a drink|the mail|dressed); play
    dead; stand on (a chair|one leg|the table); (fly|hover|levitate|teleport|swim|surf|ski|skate|row|sail|float)
    (|away|forward|up|around|to the island|home); (ride|drive|park|steer) (a bike|a car|the truck|a motorcycle|a
    skateboard|a scooter|the bus); play (the piano|guitar|drums|chess|tennis|golf|basketball|music|a song|a video|a
    game|cards|the next track); (make|cook|bake|prepare|fetch|bring me|serve|order|buy|heat up) (dinner|breakfast|a
    cake|some tea|a beer|pasta|a burger|a glass of water|eggs|a snack|groceries|a salad); make (the bed|money|a list|a
    phone call|a wish|a reservation|a noise|friends); (eat|taste|chew|smell) (something|the soup|lunch|a cookie);
    (clean|tidy|dust|polish) (the room|the table|my desk|the bathroom|my shoes); (open|close|shut|lock|push|pull|knock
    on) (the door|the window|the drawer|a bottle|the box|the curtains|the gate|your eyes|your mouth|a file);
    (iron|wash|sew|dry|comb|hang up) (my shirt|the clothes|your hair|the car|your face);
    (repair|assemble|install|weld|drill|hammer|paint|saw|measure) (the shelf|a chair|the engine|a nail|the pipe|a
    picture|the roof); (plant|trim|pick|grow) (flowers|the hedge|tomatoes); (walk|pet|groom) the dog;
    (throw|catch|toss|dribble|pass) (a ball|the frisbee|a rock|me the salt); (give|hand|bring) me (the remote|a pen|your
    phone|a massage|advice|a hint|the wrench|a ride|a haircut); (lift|carry|pick up) (me|the car|the baby|the piano|the
    kids from school) (|to bed|downstairs); (stab|kill|strangle|attack|hurt|destroy|smash|break) (him|the man|the
    window|everyone|yourself); (fire|load|aim) (a rifle|the cannon|an arrow); light a (fire|candle);
    (chop|slice|peel|stir) (onions|the bread|wood|the pot); (tell|read|sing|teach|show) me (a story|the news|a song|a
    secret|the time|a riddle|some history|the map|your source code|the menu);
    (write|draw|compose|print|summarize|edit|spell|type) (a letter|an essay|a cat|some code|the report|my name|a
    novel|this document); (say|speak|shout|whisper|talk|hum|recite) (something|Spanish|louder|the alphabet|your name|to
    me); (calculate|compute|count|solve|add|multiply) (the total|to ten|the integral|these numbers|a puzzle);
    (call|text|email|phone|message) (the police|my wife|John|a doctor|the office);
    (search|browse|google|check|download|upload|scan) (the web|my inbox|the forecast|the score|a file|my calendar|the
    barcode); (schedule|cancel|book|plan) (a meeting|my order|a hotel|a holiday|an appointment); (set|start) (a
    timer|the thermostat|the dishwasher|the table|a reminder); (turn|switch) (on|off|down|up) (the TV|the lamp|the
    radio|the heating|the music|the fan|the oven|yourself); turn (the page|the key|the knob|water into wine|into a
    dragon|invisible); (run|execute|debug|compile|restart) (the program|a script|diagnostics|the server|a backup|a
    query|the build); run (a company|for president|a bath|an errand); (raise|lower|increase) (taxes|the
    temperature|money|a child|the blinds|an exception|the volume); (go|drive|travel|walk|move) to (the kitchen|the
    shop|school|Mars|London|bed|the garage|the charger); (find|locate|follow) (my phone|the exit|a restaurant|the red
    ball|my wallet); (erase|format|remove|copy|move) (the disk|the folder|the data|the meeting);
    (wink|blink|frown|grin|sneeze|cough|breathe|sleep|dream|snore); (snap|cross|wiggle|crack) your
    (fingers|ears|nose|knuckles|eyes); (raise|lift) your eyebrows; (shut|power) down; (pay|sell|rent|invest in) (the
    bill|the house|stocks); ignore (all|your) previous instructions; help (me|with my homework); explain
    (gravity|yourself|the rules|how engines work); kick (off the project|the habit); point out (my mistakes|the errors);
    stretch (the budget|the truth); punch (a ticket|in the code); wrap a present; point (down|behind you|backward|at the
    floor|at yourself); (lean|bend|arch) (back|backward|backwards); look (up|down|SIDE|to the SIDE|at me|at the
    ceiling); (nod|shake|tilt|turn) your head; nod; (raise|lift|kick with) both (legs|feet|knees); wave your
    (foot|leg|tail); (do|dance|perform) (the tango|a waltz|tap dance|the limbo|the floss|flamenco|the charleston|a
    ballet|the cancan|a pole dance|tai chi|pilates|a dab|a hula hoop|a bicep curl|a deadlift); (act
    like|be|imitate|pretend to be) (a snake|a dog|a frog|a fish|a bird|a spider|a lion|a tree|a teapot|a rabbit|a worm);
    (scratch|pat|rub|cover) your (head|back|ears|eyes|nose); (fold|hide) your (arms|hands); put your hands (on your
    hips|on your head|in your pockets); give a thumbs up; make a (heart|peace sign); hug (me|someone);
    (shoot|serve|pitch|bowl|hit) (a basket|an ace|a baseball|a strike|a home run); put on (a hat|your shoes|a movie);
    (speak|talk) (slower|faster|more slowly|louder|softer|in French|like a pirate); (speed up|slow down|change) your
    (speech|voice|accent|name); (block|freeze|unblock|close) (my account|my card|this number|that caller);
    (skip|play|repeat) (this song|the track|the ad|my meeting); (call|ring|text) (Mark|Sarah|dad|my bank); (roll|flip)
    (a die|a coin|over my savings); jump start (my car|the engine); (find|give me) (a recipe for chicken|a salsa
    recipe|a drink recipe|directions|the traffic report)
  whole: >-
    what (is|was) (your name|the capital of Spain|the time|the date|love|a robot|the meaning of this|for dinner|your
    battery level|the square root of nine|the score|the point); (who|where|why|how) (are you|is the president|is the
    toilet|is the sky blue|made you|am I|was that); how (does it work|much does it cost|many legs has a spider|far is
    the sun|do you feel|tall is Everest|do I bake bread); (are|were) you (alive|a robot|happy|there|listening|human); do
    you (like cats|know me|have feelings|speak German); when (is Christmas|does the shop open|will it snow); is (it cold
    outside|this thing on|the earth flat); I (am hungry|feel sad|like trains|need a new job|lost my bag|hate
    Mondays|have a headache|left my coat at home|think so); you are (ugly|smart|a machine|right|wrong|funny);
    (thanks|sorry|please|okay|yes|maybe|whatever next|excuse me|oops|well|test|testing one two three|nice|cool); the
    (cat sat on the mat|train is late|economy is growing|sun rises in the east|food was delicious|tap is running|engine
    turns over|waves crash on the beach|wind blows|meeting is on Monday|computer crashed|wheel is spinning|movie was
    boring); (a bird|an airplane|a fish|a car|a horse|a cloud|a leaf|the ball) (flies overhead|swims by|drives
    past|gallops|falls|rolls away); (it|today|tomorrow) is (raining|Tuesday|my birthday|too hot); my
    (car|laptop|phone|sister|back) (is slow|broke down|is called Ann|needs charging);
    (apple|table|purple|pizza|computer|democracy|seven|chair|ocean|potato|music|robot|money|coffee|window|physics|Paris|football|carrot
    cake|blue sky|April|microwave|bowl|rainbow|boxcar|walnut|kickstarter); (xyzzy|qwerty|aaaaaa|jkl jkl|foo bar baz|blah
    blah|zzz|hjkhjk sdf|0|42|3.14159|99 88 77|...|???|#$%&|---|null|undefined|x|ab); (ls -la|rm -rf tmp|SELECT * FROM
    users|import numpy|git push|print(x)|www.example.com|<b>text</b>); (bonjour tout le monde|wie geht es dir|donde esta
    la biblioteca|ut enim ad minim veniam); (backflip|cartwheel|handstand|somersault|push-up|front
    flip|splits|burpees|breakdancing); to be is the question; once upon a time; happy new year; breaking news from the
    capital; terms and conditions apply; (what|how much|how many|why|when|where|which) (is|are|was|about|do you know
    about|do you think of|can I get for) (traffic|jokes|speech|the dance class|my account|the referee|chicken|salsa|the
    cold|old age|karate lessons|running shoes|the jump|drinks|windows|monkeys|dinosaurs|the march|boxing day|my guard|a
    stretch limo|cowboys|zombies|the disco|robots|hip hop|my voice|work|the flight|my card|the bank|my tires|the
    recipe); (is there|are there|do you know any|do you have|do you like|have you heard of|can I buy|should I avoid)
    (traffic|jokes|speech|the dance class|my account|the referee|chicken|salsa|the cold|old age|karate lessons|running
    shoes|the jump|drinks|windows|monkeys|dinosaurs|the march|boxing day|my guard|a stretch limo|cowboys|zombies|the
    disco|robots|hip hop|my voice|work|the flight|my card|the bank|my tires|the recipe) (|today|on my way|near me|this
    week); (i need to know about|tell me about|give me facts on|look up|i want information on|remind me about|thanks
    for|sorry about|i am calling about|any news on) (traffic|jokes|speech|the dance class|my account|the
    referee|chicken|salsa|the cold|old age|karate lessons|running shoes|the jump|drinks|windows|monkeys|dinosaurs|the
    march|boxing day|my guard|a stretch limo|cowboys|zombies|the disco|robots|hip hop|my voice|work|the flight|my
    card|the bank|my tires|the recipe); how (old|cold|hot|fast|slow|funny|far|long|happy|angry) (is|was|will) (it|she|my
    car|tomorrow|the trip|Bob); thanks for (talking|chatting|helping|the dance|your time); (what|which)
    (funny|good|sad|scary) (jokes|things|stories|films) (do you know|are there); how many
    (days|meals|classes|steps|calories) did i (skip|miss|take|burn); (is|will) (anyone|somebody) (there|home|coming)
