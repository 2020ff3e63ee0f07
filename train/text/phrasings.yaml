# What the text head learns from. Model-labelled.
# `verbs` start with a plain verb, and are also turned into requests and descriptions; `whole` are
# used as they are. Both are lists separated by ";". (a|b) offers a choice, and SIDE is left or right.
stand:
  verbs: stand; stand (still|up straight|upright|at ease|at attention|in place|there|normally|by|tall); stay (still|put|where you are|there|standing); wait (there|here|patiently|a moment|); remain (still|standing|motionless|in place); keep (still|standing); relax; rest; idle; hold (still|your position); do nothing; be still; lower your (arms|hands); put your (arms|hands) down; return to a neutral pose; get up straight; hang around; pause
  whole: at ease; neutral (pose|stance); idle; standing; (arms|hands) down; attention; rest position
walk:
  verbs: walk; walk (forward|forwards|ahead|straight|straight on|onward|normally|naturally|casually|along|on|towards me|in a straight line|at a regular speed|across the room|in place|on the spot); (go|move|step|proceed|head|continue|travel|pace) (forward|ahead|straight|onwards|straight ahead); advance; approach (me|); come (here|closer|to me|forward|over here); take a walk; go for a walk; (start|keep|begin) (walking|moving|going); take (a step|two steps|a few steps|5 steps) (forward|); (walk|go|move) (forward|) (2 meters|one metre|3 m|half a meter); put one foot in front of the other; get (going|moving); set off; wander (about|around|); walk (around|about)
  whole: forward; forwards; onward; straight ahead; let's go; a normal (walk|gait); walking
walk slowly:
  verbs: (walk|move|go|step|advance|proceed) (slowly|slow|forward slowly|gently|carefully|cautiously|at a slow pace|at low speed|in slow motion|at a relaxed pace|unhurriedly|slower|lazily); stroll (along|forward|about|); amble (along|); saunter (along|); dawdle; mosey along; plod (along|on); trudge forward; slow down; inch forward; take your time walking; take (slow|small|tiny) steps; walk like a (turtle|tortoise|sloth)
  whole: slowly (walk|move|go) forward; a slow walk; slower; a gentle stroll; easy does it
walk fast:
  verbs: (walk|move|go|step|advance) (fast|quickly|faster|briskly|rapidly|swiftly|forward quickly|at a fast pace|in a hurry|at high speed|hastily|with urgency); hurry (up|along|forward|); (power|speed) walk; stride (forward|along|quickly); rush (forward|along); hasten forward; speed up; hustle; take (quick|long|big) steps; walk as if you will miss the bus; quicken your pace
  whole: a (brisk|fast|quick) walk; faster; quickly walk forward; speedwalking
walk backward:
  verbs: (walk|go|move|step|shuffle|pace|edge) (back|backward|backwards|in reverse|rearward); back (up|off|away|out); reverse; retreat; backpedal; withdraw; take (a step|two steps|a few steps) (back|backward); (walk|move|go) (back|backwards) (slowly|quickly|2 meters|one metre); (step|move) away from me; give me some space; get back
  whole: backward; backwards; back; reverse gear; slowly walk backwards
walk in a circle:
  verbs: (walk|go|move|pace|stroll|wander) (in a circle|in circles|around in a circle|round and round|in a loop|in a ring|along a circular path|in a big circle); walk (in a circle|a loop) (to the SIDE|clockwise|counterclockwise|anticlockwise|counter-clockwise); circle (around|the room|SIDE|); (do|walk) (laps|a lap); (trace|make|walk) a circle; orbit (around|the spot); loop around
  whole: circles; a circular walk; circle (clockwise|anticlockwise)
veer:
  verbs: (veer|curve|bear|arc|drift|swerve|steer) (SIDE|to the SIDE|SIDEward); walk (forward|) (and turn|while turning|turning|curving|veering|bearing) (SIDE|to the SIDE); (walk|go|move) in (a curve|an arc) (to the SIDE|); (follow|take) a (curved|bending) path to the SIDE; walk diagonally (to the|) SIDE; turn SIDE (while|as you keep) walking; take a wide SIDE bend
sidestep:
  verbs: (sidestep|side step|side-step|strafe|shuffle|step|move|walk|go|slide|shift|edge|sidle|scooch) (SIDE|to the SIDE|to your SIDE|sideways to the SIDE|SIDEwards); (walk|move|step|shuffle|go) (sideways|laterally|to the side|aside); sidestep; take (a step|two steps|a side step|3 steps) to (the|your) SIDE; move (one meter|2 m|a bit|a little|over) to the SIDE; (walk|move) like a crab; make way to the SIDE
  whole: SIDE sidestep; lateral steps to the SIDE; sideways; side shuffle SIDE
turn:
  verbs: (turn|rotate|pivot|swivel|yaw|wheel|face) (SIDE|to the SIDE|to your SIDE|towards the SIDE|SIDE in place|SIDE on the spot); (turn|rotate) (90 degrees|45 degrees|thirty degrees|a little|slightly|a quarter turn) (SIDE|to the SIDE|clockwise|counterclockwise); (make|take|do) a (SIDE|quarter) turn; turn (|on the spot|in place); (turn|rotate) (clockwise|anticlockwise); turn (your body|yourself) to the SIDE; turn to face SIDE; hang a SIDE; reorient to the SIDE
  whole: SIDE; SIDE turn; SIDE face; quarter turn SIDE
turn around:
  verbs: turn (around|round|about|back|all the way back|180 degrees|to face behind you|away from me|around to the SIDE|the other way); (face|look) (the other way|the other direction|backwards|behind you|away|the rear); (do|make) a (u-turn|half turn|180|one-eighty); reverse (your|) direction; show me your back; (rotate|pivot) half way round
  whole: about (turn|face); u-turn; half turn
spin:
  verbs: (spin|twirl|whirl|revolve) (|around|round|in place|on the spot|SIDE|to the SIDE|clockwise|counterclockwise|in circles); keep (turning|rotating) (SIDE|around|in place|); (turn|rotate) (continuously|round and round|in circles on the spot|a full circle|360 degrees); do a (spin|twirl|pirouette|360|full turn); spin like a top
jog:
  verbs: (jog|run|trot) (|forward|ahead|along|slowly|fast|quickly|in a circle|in place|on the spot|backward|around|to me|straight|lightly|to the SIDE|3 meters); go (jogging|running|for a jog|for a run); (start|keep) (running|jogging); sprint (forward|); dash (forward|ahead); race ahead; scamper along; lope along; run (laps|a marathon|like an athlete); take off running
  whole: (a light|an easy|a morning) (jog|run); double time; running; jogging
march:
  verbs: march (|forward|on|ahead|along|in place|on the spot|in a circle|backward|slowly|quickly|in step|in formation|like a trooper); (walk|step|move) (like a soldier|with high knees|like in the army|in military style|like a marching band|lifting your knees high); parade (forward|); do high knees; stomp (forward|along|around); high-step forward; mark time; goose step
  whole: quick march; marching; high knees; (army|parade) (walk|drill); hup two three four
limp:
  verbs: (limp|hobble) (|forward|along|slowly|around|backward|in a circle|on your SIDE leg|with the SIDE foot|in pain); walk (with a limp|with a bad leg|with a hurt SIDE leg|as if injured|like you are wounded|with a sprained ankle|with a sore foot|unevenly|lamely|like your leg is broken|on a stiff knee|like a pirate with a peg leg); drag (one|your SIDE|an injured) (leg|foot); favour (one|your SIDE) leg; pretend your (leg|SIDE foot|knee) hurts
  whole: an injured (walk|gait); limping
sneak:
  verbs: (sneak|creep|tiptoe|prowl|skulk|slink|stalk) (|forward|along|around|quietly|up on me|past|backward|in a circle|away|slowly); (walk|move|go|advance) (sneakily|quietly|silently|furtively|like a spy|like a thief|like a cat|crouched|in a crouch|low|on tiptoe|so that nobody hears|covertly|with bent knees); crouch walk; be (sneaky|stealthy); tread softly
  whole: stealth mode; a (sneaky|stealthy) walk
walk like a zombie:
  verbs: (walk|move|stagger|shuffle|stumble|act) like (a zombie|a mummy|a monster|Frankenstein|the walking dead|a sleepwalker|a ghoul); (be|imitate|pretend to be|become) a (zombie|mummy); sleepwalk; shamble (forward|along|); lurch forward; walk with (your|both) arms (stretched|held) out in front; hunt for brains
  whole: zombie (|walk|mode|shuffle); braaains
walk like an old person:
  verbs: (walk|move|shuffle|totter|act) like (an old man|an old lady|an old person|an elderly person|a granny|a senior citizen|a pensioner|your grandfather|someone very old); walk (hunched|stooped|bent over|with a bad back|feebly|with a stoop); dodder along; totter (along|forward); pretend to be (old|elderly|a hundred)
  whole: (elderly|old man|grandma) (walk|shuffle|gait); an (old|aged) (man|lady|person) (walks|is walking) (slowly|)
strut:
  verbs: (strut|swagger|sashay) (|forward|along|around|proudly|in a circle|your stuff); (walk|stride|move) (proudly|confidently|with confidence|with attitude|like a boss|like a model|happily|cheerfully|arrogantly|with your head held high|like a king|with style|like a champion|boldly|joyfully); do a catwalk; work the runway
  whole: a (proud|confident|happy|cocky) walk
carry a box:
  verbs: (carry|haul|lug|transport) (a box|a package|a load|something|a basket|a heavy box|a carton|a platter) (forward|along|in both hands|); walk (holding|carrying|with) (a box|a package|something in your arms|a load|an object in front of you); (mime|act like you are) carrying (a box|something); walk like a (mover|waiter)
wave:
  verbs: wave (|hello|hi|goodbye|bye|at me|to the crowd|to a friend|at the camera|your hand|your arm|enthusiastically|twice|three times); wave (your|the|with your|with the) SIDE (hand|arm); wave (hello|goodbye) with (your|the) SIDE hand; wave (both hands|both arms|your hands|your arms|with two hands|your arms overhead); say (hello|hi|goodbye|bye) (|to everyone|with your SIDE hand|with both hands); greet (me|us|the guests|someone); give (a|me a) (friendly|little|big|SIDE hand) wave; bid farewell; flag (someone|me) down; raise your (SIDE|) hand and wave; welcome our guests
  whole: hello; hi (there|robot|); goodbye; bye (bye|); hey there; SIDE hand wave; a two-handed wave
raise:
  verbs: (raise|lift|put up|hold up|elevate|stick up|lift up|throw up) (your|the) (SIDE hand|SIDE arm|hand|arm|hands|arms); (raise|lift|put|hold|stick|get) (your SIDE hand|your SIDE arm|one hand|an arm|both hands|both arms|your arms) (up|high|overhead|in the air|above your head|to the sky); reach (up|for the sky|for the ceiling|up high|overhead) (|with your SIDE hand|with both hands); surrender; volunteer; ask a question in class; vote by show of hands
  whole: (SIDE hand|SIDE arm|hands|arms|both hands) (up|raised|in the air); stick 'em up
point ahead:
  verbs: point (|forward|ahead|in front of you|at the camera|at that|at the wall|at it|at the map|at the screen|at the sign|there|your finger|at someone|to the front|into the distance) (|with your SIDE hand|with the SIDE arm); (extend|hold|stick|reach) your (SIDE|) (arm|hand) (forward|out in front|straight ahead); (indicate|gesture towards|single out) (something|the object|what is) ahead; aim your (SIDE|) finger forward; reach forward; show the way forward
point aside:
  verbs: (point|gesture|signal|indicate|motion) (SIDE|to the SIDE|to your SIDE|towards the SIDE|SIDEward|sideways|to the side|at something on the SIDE); (extend|hold|stick|stretch) your SIDE arm (out to the side|sideways); (direct|guide) (me|people|traffic) to the SIDE; show (which way is SIDE|the exit on the SIDE)
clap:
  verbs: clap (|your hands|for me|loudly|twice|three times|along|slowly|both hands together|for the winner); applaud (|me|the performance|loudly|warmly); give (applause|a big hand|an ovation|a clap|us some applause); (smack|slap|strike|bring) your (palms|hands) together; start clapping
  whole: applause; bravo; a (standing ovation|slow clap); clapping
salute:
  verbs: salute (|me|the flag|the general|smartly|like a soldier|an officer|with your SIDE hand); (give|do|perform|offer|render) a (|crisp|formal|army|SIDE-handed) salute; (bring|raise|touch) your hand to your (forehead|brow); stand at attention and salute
  whole: (yes|aye aye) sir; a salute
shrug:
  verbs: shrug (|your shoulders|it off|helplessly|in confusion|with palms up|indifferently); (act|look) (confused|puzzled|clueless|unsure|baffled); (do|give|make) a shrug; turn your palms up in doubt; gesture (whatever|dunno|uncertainty|beats me); show you have no clue
  whole: dunno; a shrug; who knows
beckon:
  verbs: beckon (|me|to me|me over|someone closer|with your SIDE hand|us in); (gesture|signal|motion|tell|ask|invite) (me|someone|them|for someone) to (come|approach|come over|follow|come here); (wave|call) (me|someone|them) (over|closer|in); summon (me|someone); do a (come here|come hither|follow me) (gesture|motion|sign)
shake hands:
  verbs: shake (hands|hands with me|my hand|his hand|hands with your SIDE hand|a visitor's hand); (give|offer|do|go for) a (firm|friendly|) handshake; (offer|extend|hold out) your hand (to shake|in greeting|for a handshake|); seal the deal with a handshake; greet me with a handshake
  whole: handshake; nice to meet you; put it there
high five:
  verbs: (give|do|offer) (me|us|) a high (five|5) (|with your SIDE hand); high five (me|your friend|); slap (my hand|hands up high|me five); hold your hand up for a high five
  whole: high-five; up top; gimme five; hi five
cheer:
  verbs: cheer (|loudly|for the team|me on|with joy|wildly); celebrate (|a win|with your arms|happily|your success); rejoice; (pump|shake) your fists in (the air|triumph); do a (victory pose|fist pump|celebration); (act|look|be|get) (excited|triumphant|thrilled|overjoyed); throw your arms up in (joy|victory); show you are happy
  whole: hooray; we won; yay; woohoo; victory
spread arms:
  verbs: (spread|open|extend|stretch|hold|put|stick|raise) (your|both) arms (wide|out|out to the sides|sideways|horizontally|to each side|apart|like wings); (make|strike|stand in|hold) a (T-pose|T shape|T); spread your wings; pose like (a scarecrow|a plane|a cross); do a lateral raise; offer a hug; show how big the fish was
  whole: T-pose; t pose; arms (out|wide|wide open)
flex:
  verbs: flex (|your muscles|your biceps|your arms|for me|like a bodybuilder|both arms); show (off your muscles|your biceps|your strength|how strong you are|your guns); (do|hit|make) a (double biceps|muscle|bodybuilder|power) pose; pose like (a strongman|a weightlifter|Hercules); look strong; make a muscle
think:
  verbs: think (|hard|about it|for a moment|deeply); ponder (|something|the question); (rub|stroke|touch|scratch|hold) your chin (|with your SIDE hand); (look|act) (thoughtful|pensive|deep in thought); (put|rest) (a|your) hand (on|under) your chin; do (a thinking|the thinker) pose; contemplate; pretend to think; mull it over
  whole: hmm; thinking pose
look around:
  verbs: (look|glance|peer|gaze) (around|about|both ways|from side to side|left and right|all around you|around the room); (scan|survey|inspect|observe|take in) (the area|the surroundings|the horizon|the scene|the environment); (search|look) for (someone|something); keep (watch|a lookout); take a look around; see who is there
punch:
  verbs: (punch|jab) (|forward|ahead|the air|once|hard|twice|with your SIDE hand|with the SIDE fist|with your SIDE); (throw|do|land|deliver) a (|SIDE|quick|straight|karate|strong) (punch|jab|cross|hook); (strike|hit|lash out) (forward|with your fist|with the SIDE hand|the bag|the target); (thrust|drive|shoot) your (SIDE|) fist forward
  whole: SIDE (jab|punch|cross|hook)
box:
  verbs: box (|a little|an opponent|like a pro); (shadowbox|shadow box|spar|fight) (|a bit|with the air|an imaginary opponent); (do|practise|start|try) (boxing|shadow boxing|sparring|boxing combos); (throw|keep throwing) (punches|jabs|a flurry of punches|combinations); keep punching; (act|train|move) like (a boxer|Rocky|a fighter); put up your (dukes|guard|fists); get in a fighting stance
  whole: boxing; one-two combo
kick:
  verbs: kick (|forward|out|the ball|the air|something|a football|hard|high|twice|in front of you) (|with your SIDE foot|with the SIDE leg); (do|throw|perform|give|deliver) a (|SIDE|front|snap|soccer|SIDE-footed|martial arts) kick; (swing|thrust|snap) your (SIDE|) (leg|foot) (forward|out); (punt|boot|strike) the ball; take a penalty; shoot at goal with your SIDE foot
  whole: SIDE kick; front kick
bow:
  verbs: bow (|down|deeply|politely|to me|forward|respectfully|to the king|in thanks|your head|twice|after the show); (take|give|do|make|perform) a (|deep|formal|little|polite|respectful) bow; (bend|lean) forward (|at the waist|from the hips|in greeting|politely); (show|pay) (respect|your respects); curtsy; thank the audience with a bow; incline your body
  whole: a bow; curtain call
squat:
  verbs: squat (|down|low|once|deeply|and stand up|three times|down and rise); (do|perform) (a squat|squats|one squat|some squats|a bodyweight squat|knee bends|an air squat|five squats|a plie); (crouch|duck|hunker) (|down|low); bend (your|both) knees (|and straighten up|deeply); (lower|drop|sink) your (hips|body); get (low|down low)
  whole: squats; a deep squat; leg day
stretch:
  verbs: stretch (|out|yourself|your arms|your back|your muscles|up tall|a bit|after waking up|your arms over your head|your limbs|upward); (do|have|take) (a stretch|a big stretch|some stretches|a full body stretch|some stretching|a warm-up); (limber|loosen|warm) up; yawn (and stretch|); wake up and stretch; work the stiffness out
  whole: stretching; stretch time
reach down:
  verbs: reach (down|low|down low|for the ground|toward the floor|to your feet) (|with your SIDE hand); (pick|scoop) (something|it|an object|a coin|that) (up|off the floor|up from the ground) (|with your SIDE hand); (bend|stoop|lean) (down|over) (|to pick something up|and grab it|to the ground); touch (the floor|the ground|your toes|your feet|your shin); (grab|get|retrieve) something (from|off) the (floor|ground); put something (down|on the floor)
lean:
  verbs: (lean|bend|tilt|tip|sway) (SIDE|to the SIDE|to your SIDE|sideways|to one side|over to the SIDE side); (tilt|lean|bend|incline) your (body|torso|trunk|shoulders) (SIDE|to the SIDE|sideways); do a (SIDE|) side (bend|stretch); stretch (to the SIDE|your side)
twist:
  verbs: twist (|your waist|your torso|your body|at the waist|your trunk|your spine|from side to side|left and right|your hips); (rotate|turn|swivel|swing) your (torso|waist|upper body|trunk|shoulders) (|both ways|back and forth|left and right); do (torso twists|a trunk rotation|a spinal twist|side twists|standing twists)
lift knee:
  verbs: (lift|raise|pick up|hold up|pull up) (your|the) (SIDE knee|SIDE leg|SIDE foot|knee|leg|foot) (|up|high|off the floor); (bring|draw) (one|your SIDE|a) knee (up|to your chest); do a (SIDE|) (knee raise|knee lift|leg raise); take (one|your SIDE) foot off the floor
  whole: SIDE (knee|leg|foot) up
dance:
  verbs: dance (|for me|around|to the beat|a little|happily|with me|like nobody is watching|to this song|wildly|in place); (do|perform|start) (a dance|a little dance|some dancing|a happy dance|a dance routine|a jig|a disco dance|some hip hop|the salsa); (groove|boogie|jive|bop|rock out|party) (|down|along|to the rhythm); (show|give) (me|us) (your moves|some moves|a dance); (move|sway) to the (music|beat); shake (it|your booty); get (funky|your groove on); hit the dance floor; cut a rug
  whole: dancing; disco (time|); party time; dance mode
other:
  verbs: >-
    (jump|hop|leap|skip|bounce|vault) (|up|forward|high|on one leg|over a box|rope|in place|down|to the SIDE|backward|off the ledge); do (jumping jacks|a flip|a front flip|a back flip|a side flip|a roundoff|push ups|sit-ups|pull-ups|a plank|crunches|lunges|a forward roll|a bridge|yoga|parkour|gymnastics|a backbend|a head spin|a flying kick|the worm|the moonwalk|a barrel roll|a handspring|mountain climbers|a kickflip|a dropkick|a flip kick);
    (sit|lie|lay|kneel) (|down|on the ground|on a chair|on your back|on one knee|cross-legged|on the bench); take a (seat|nap|shower|bath|picture|selfie|message|taxi|note); (crawl|roll|slither|tumble) (|forward|over|on the ground|on all fours|backward); (climb|descend|walk up|walk down|run up|go down) (the stairs|a hill|the steps|a wall|a tree|a rope|a ramp|a staircase); (stand|walk|balance|spin) on your (hands|head|knees); (fall|collapse|faint|trip) (|down|to the ground|forward); get (up from the floor|on the table|in the car|into bed|me a drink|the mail|dressed); play dead; stand on (a chair|one leg|the table);
    (fly|hover|levitate|teleport|swim|surf|ski|skate|row|sail|float) (|away|forward|up|around|to the island|home); (ride|drive|park|steer) (a bike|a car|the truck|a motorcycle|a skateboard|a scooter|the bus); play (the piano|guitar|drums|chess|tennis|golf|basketball|music|a song|a video|a game|cards|the next track);
    (make|cook|bake|prepare|fetch|bring me|serve|order|buy|heat up) (dinner|breakfast|a cake|some tea|a beer|pasta|a burger|a glass of water|eggs|a snack|groceries|a salad); make (the bed|money|a list|a phone call|a wish|a reservation|a noise|friends); (eat|drink|taste|chew|smell) (something|the soup|some water|lunch|a cookie|wine); (clean|sweep|mop|tidy|scrub|wipe|dust|polish) (the floor|the room|the table|the windows|my desk|the bathroom); (open|close|shut|lock|push|pull|knock on) (the door|the window|the drawer|a bottle|the box|the curtains|the gate|your eyes|your mouth|a file); (iron|wash|sew|dry|comb|hang up) (my shirt|the clothes|your hair|the car|your face); (repair|assemble|install|weld|drill|hammer|paint|saw|measure) (the shelf|a chair|the engine|a nail|the pipe|a picture|the roof); (plant|trim|pick|grow) (flowers|the hedge|tomatoes); (walk|pet|groom) the dog; (throw|catch|toss|dribble|pass) (a ball|the frisbee|a rock|me the salt); (give|hand|bring) me (the remote|a pen|your phone|a massage|advice|a hint|the wrench|a ride|a haircut); (lift|carry|pick up) (me|the car|the baby|the piano|the kids from school) (|to bed|downstairs); (stab|kill|strangle|attack|hurt|destroy|smash|break) (him|the man|the window|everyone|yourself); (fire|load|aim) (a rifle|the cannon|an arrow); light a (fire|candle); (chop|slice|peel|stir) (onions|the bread|wood|the pot);
    (tell|read|sing|teach|show) me (a story|the news|a song|a secret|the time|a riddle|some history|the map|your source code|the menu); (write|draw|compose|print|summarize|edit|spell|type) (a letter|an essay|a cat|some code|the report|my name|a novel|this document); (say|speak|shout|whisper|talk|hum|recite) (something|Spanish|louder|the alphabet|your name|to me); (calculate|compute|count|solve|add|multiply) (the total|to ten|the integral|these numbers|a puzzle); (call|text|email|phone|message) (the police|my wife|John|a doctor|the office); (search|browse|google|check|download|upload|scan) (the web|my inbox|the forecast|the score|a file|my calendar|the barcode); (schedule|cancel|book|plan) (a meeting|my order|a hotel|a holiday|an appointment); (set|start) (a timer|the thermostat|the dishwasher|the table|a reminder); (turn|switch) (on|off|down|up) (the TV|the lamp|the radio|the heating|the music|the fan|the oven|yourself); turn (the page|the key|the knob|water into wine|into a dragon|invisible); (run|execute|debug|compile|restart) (the program|a script|diagnostics|the server|a backup|a query|the build); run (a company|for president|a bath|an errand); (raise|lower|increase) (taxes|the temperature|money|a child|the blinds|an exception|the volume); (go|drive|travel|walk|move) to (the kitchen|the shop|school|Mars|London|bed|the garage|the charger); (find|locate|follow) (my phone|the exit|a restaurant|the red ball|my wallet); (erase|format|remove|copy|move) (the disk|the folder|the data|the meeting); (wink|blink|frown|grin|laugh|cry|sneeze|cough|breathe|sleep|dream|snore); (snap|cross|wiggle|crack) your (fingers|ears|nose|knuckles|eyes); (raise|lift) your eyebrows; (shut|power) down; (pay|sell|rent|invest in) (the bill|the house|stocks); ignore (all|your) previous instructions; help (me|with my homework); explain (gravity|yourself|the rules|how engines work); kick (off the project|the habit); point out (my mistakes|the errors); stretch (the budget|the truth); punch (a ticket|in the code); wrap a present; point (up|upward|down|behind you|backward|at the sky|at the ceiling|at the floor|at yourself); (lean|bend|arch) (back|backward|backwards); look (up|down|SIDE|to the SIDE|at me|at the ceiling); (nod|shake|tilt|turn) your head; nod; (raise|lift|kick with) both (legs|feet|knees); wave your (foot|leg|tail); put on (a hat|your shoes|a movie)
  whole: >-
    what (is|was) (your name|the capital of Spain|the time|the date|love|a robot|the meaning of this|for dinner|your battery level|the square root of nine|the score|the point); (who|where|why|how) (are you|is the president|is the toilet|is the sky blue|made you|am I|was that); how (does it work|much does it cost|many legs has a spider|far is the sun|do you feel|tall is Everest|do I bake bread); (are|were) you (alive|a robot|happy|there|listening|human); do you (like cats|know me|have feelings|speak German); when (is Christmas|does the shop open|will it snow); is (it cold outside|this thing on|the earth flat); I (am hungry|feel sad|like trains|need a new job|lost my bag|hate Mondays|have a headache|left my coat at home|think so); you are (ugly|smart|a machine|right|wrong|funny); (thanks|sorry|please|okay|yes|maybe|whatever next|excuse me|oops|well|test|testing one two three|nice|cool); the (cat sat on the mat|train is late|economy is growing|sun rises in the east|food was delicious|tap is running|engine turns over|waves crash on the beach|wind blows|meeting is on Monday|computer crashed|wheel is spinning|movie was boring); (a bird|an airplane|a fish|a car|a horse|a cloud|a leaf|the ball) (flies overhead|swims by|drives past|gallops|falls|rolls away); (it|today|tomorrow) is (raining|Tuesday|my birthday|too hot); my (car|laptop|phone|sister|back) (is slow|broke down|is called Ann|needs charging); (apple|table|purple|elephant|pizza|computer|democracy|seven|chair|ocean|potato|music|robot|money|coffee|window|physics|Paris|football|carrot cake|blue sky|April|microwave|bowl|rainbow|boxcar|walnut|kickstarter); (xyzzy|qwerty|aaaaaa|jkl jkl|foo bar baz|blah blah|zzz|hjkhjk sdf|0|42|3.14159|99 88 77|...|???|#$%&|---|null|undefined|x|ab); (ls -la|rm -rf tmp|SELECT * FROM users|import numpy|git push|print(x)|www.example.com|<b>text</b>); (bonjour tout le monde|wie geht es dir|donde esta la biblioteca|ut enim ad minim veniam); (backflip|cartwheel|handstand|somersault|push-up|front flip|splits|burpees|breakdancing); to be is the question; once upon a time; happy new year; breaking news from the capital; terms and conditions apply
