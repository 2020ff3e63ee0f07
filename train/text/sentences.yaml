# Whole sentences for the text head, under the names of assets/builtin/prompts.txt. Model-labelled.
# They are separated by ";", and SIDE is left or right.
walk forward: >-
  walk straight ahead; go forwards; could you start walking please; move on ahead; get walking, mate; head straight
  on; proceed at a normal pace; a person walks in a straight line; ordinary forward gait; advance on foot; come
  forward please; just walk normally; travel in the direction you are facing; the figure steps steadily onward;
  proceed straight ahead; go on and walk the way you're facing; put those feet to work and walk ahead; walk it out at
  your normal pace; cross forward at an ordinary walk; please to go in front by foot; make walking to the straight; a
  person walks ahead in a straight line; a man takes ordinary steps forwards; forward gait, nominal speed; head
  onward; follow your nose and keep walking; hoof it straight on; The person takes several steps forward.; walk over
  this way; make your way forward; A woman is out for a walk.; keep on moving straight; take a walk; do a normal walk;
  show me how you walk; move forward; go straight; start moving ahead; walk the way people usually do; step forward
  and keep going; act like a pedestrian; Someone is walking.; He walks straight on.; The woman is walking forward.;
  use your legs to go forward; do some regular walking
walk slowly: >-
  walk at a snail's pace; go forward nice and slow; would you mind walking slowly; inch ahead; take slow steps; a man
  moves forward very slowly; slow walking; edge forwards gently; advance at low speed; walk in slow motion; easy does
  it going forward; proceed at a reduced pace; someone takes their time over each step; slowly make your way ahead; go
  at a snail's pace; walk as slow as a tortoise; do teeny slow baby steps; bring it down to a slow recovery walk;
  advance with slow, measured steps; please walk with small speed; go slowly slowly to the front; a person moves ahead
  at a very slow walk; someone slowly takes steps forward; forward gait, low speed; inch your way ahead; ease forward
  a little at a time; walk as slow as molasses; take your time over every step; walk really slowly please; A man moves
  ahead at a crawl.; no rush just wander forward gently; The robot takes slow deliberate steps.; do a slow walk; move
  like a turtle; go slow; walk slower; slow your steps down; walk at a low speed; show me slow walking; pretend you're
  a sloth out walking; move your feet slowly and go forward; keep the walking nice and slow; She walks slowly.; A
  person is walking at a slow pace.; The man is slowly stepping forward.; take it slow as you walk
walk fast: >-
  walk briskly; pick up the pace of your walk; power walk; please walk quickly; a woman walks at a rapid clip; speed
  walking; take quick steps forward; a brisk pace on foot; walk faster than usual; go ahead at a smart walking pace;
  can you do a speedy walk; the person steps along swiftly; up-tempo walking; walk at a fair lick; walk at a good
  clip; do really speedy walking; power walk, let's go; pick up the pace to a brisk walk; cross briskly; please walk
  with big speed; make the walking more quick; a person walks ahead at a rapid pace; a woman speed walks in a straight
  line; walking gait, high speed; step lively; quicken your step; walk swiftly onward; keep up a smart walking pace;
  walk as quickly as you can; A commuter hurries down the street.; get a move on; He walks at a good speed.; do a fast
  walk; walk quicker; speed up your walking; go for a brisk walk; move like a race walker; show me your fastest walk;
  walk at high speed; walk with rapid steps; pretend you're power walking for exercise; move your legs quickly as you
  walk; She walks fast.; A person is walking quickly.; The man is walking briskly forward.; walk at a quick pace
walk backward: >-
  back up; go backwards; reverse; please step back; retreat in a straight line; a person backs away; backpedal;
  walking in reverse; move rearward while facing front; could you back off a bit; take some steps to the rear; scoot
  back; the man paces backwards; shift yourself straight back; retreat on foot; go backwards like a reversing truck;
  walk the way your bum is pointing; backpedal at a walk; withdraw, still facing front; please go to behind with
  steps; make walking in reverse direction; a person takes steps backwards in a straight line; a man backs away;
  reverse gait; move rearward; give ground step by step; back it up; walk toe to heel in reverse; A man takes steps
  backwards.; reverse slowly away from the table; walk the other way without turning; She backs up carefully.; do a
  backwards walk; move back; go in reverse; step backward; back away from me; show me how you walk backwards; move
  like a video of walking being rewound; put each foot behind the other and keep going; get further back; walk back
  while looking forward; He is walking backwards.; A person steps back.; The woman is moving backward.; take a few
  steps back
walk in a circle left: >-
  circle to the SIDE; walk a loop to your SIDE; go round in circles to the SIDE; please do laps bearing SIDE; a person
  walks a circular path to the SIDE; trace a ring on the floor going SIDE; SIDE circle walk; loop around SIDE; orbit
  to the SIDE on foot; walk round and round towards your SIDE; could you make a big circle going SIDE; the figure
  paces a round circuit to its SIDE; keep circling SIDE; follow a full loop on the SIDE side; walk a loop to the SIDE;
  go round and round in a big ring to the SIDE; walk round to the SIDE like a merry-go-round pony; walk circular laps
  bearing SIDE; circle round to your SIDE at a walk; please make a round by walking to SIDE; go in circle shape on
  SIDE side; a man paces in circles toward his SIDE; circular trajectory, SIDE; trace a ring with your steps going
  SIDE; loop the whole way round to the SIDE as you walk; walk in the shape of an O to the SIDE; The person walks a
  full circle.; go round in a ring; A man paces in a circular pattern.; do a circle to the SIDE; walk around in
  circles going SIDE; make a loop on your SIDE; move in a circle to the SIDE; go around in a SIDE loop; draw a circle
  with your path to the SIDE; pretend you're walking round a pole to the SIDE; show me a circular walk to the SIDE; do
  a lap going SIDE; keep walking SIDE in a big round shape; He walks in circles to the SIDE.; A person is circling to
  their SIDE.; The woman is walking around a loop to her SIDE.; move like a car circling a roundabout to the SIDE
veer left: >-
  bear SIDE; drift to the SIDE as you walk; curve gently SIDE; please angle off to your SIDE; a person walks forward
  arcing to the SIDE; go ahead and slightly SIDE; a gradual SIDE bend while walking; steer a little SIDE on the move;
  peel off to the SIDE; take a wide sweeping curve SIDE; could you veer towards the SIDE; the walker's path bends
  SIDE; swerve softly SIDE; ease over to the SIDE while going forward; bear SIDE as you walk; keep walking but go a
  bit bendy to the SIDE; drift off to the SIDE as you go; keep moving and curve gently SIDE; cross on a shallow arc to
  the SIDE; please walk front and little bit to SIDE; go ahead with small curve at SIDE; a person walks forward,
  gradually curving SIDE; a man's path bends slightly to the SIDE; forward gait, slight SIDE yaw; steer gently SIDE
  while walking; angle off toward the SIDE; swerve softly to the SIDE; take a wide SIDE bend; drift a bit to the left
  as you go; The walker curves off to the right.; bear right while walking; walk a bit towards the SIDE; go forward
  and curve SIDE; do a gentle curve to the SIDE; walk diagonally SIDE; head slightly SIDE; walk in an arc to the SIDE;
  let your path drift SIDE; move like a car drifting SIDE out of its lane; pretend the path bends gently SIDE; walk
  ahead at an angle to the SIDE; He veers to the SIDE.; A person drifts SIDE while walking.; The woman is walking
  along a slight SIDE curve.; keep walking and bear a little SIDE
back up turning left: >-
  reverse to the SIDE; back up while steering SIDE; walk backwards curving SIDE; please retreat in an arc to your
  SIDE; a person backs away while turning SIDE; backpedal bearing SIDE; a backward curve to the SIDE; go in reverse
  and veer SIDE; swing SIDE as you back off; could you step backwards on a SIDE bend; reversing SIDE turn; the figure
  moves rearward, arcing SIDE; back round to the SIDE; angle SIDE while walking backward; reverse in an arc to the
  SIDE; go backwards and curvy to the SIDE; back round to the SIDE like a car parking; backpedal on a SIDE curve;
  retreat in a sweep to your SIDE; please go behind with turning to SIDE; walk reverse and same time curve SIDE; a
  person walks backwards while curving SIDE; a man backs away along a path that bends SIDE; reverse gait with SIDE
  yaw; steer SIDE while backing up; veer SIDE in reverse; bear SIDE as you step backwards; swing round to the SIDE as
  you back off; go backwards and to the SIDE; do a reverse turn to the SIDE; back away on a curve to the SIDE; move
  back while turning SIDE; walk backward and bend your path SIDE; step back in a SIDE arc; pretend you're reversing
  round a corner to the SIDE; move like a truck backing round to the SIDE; show me a backwards walk that curves SIDE;
  keep turning SIDE as you move back; He backs up and curves SIDE.; A person is reversing in an arc to the SIDE.; The
  woman is stepping backwards while veering SIDE.; drift SIDE as you walk in reverse
sidestep left: >-
  step sideways to the SIDE; shuffle SIDE; strafe SIDE; scoot over to your SIDE; budge up to the SIDE; a person moves
  laterally to the SIDE; please step aside to the SIDE; side steps going SIDE; sidle SIDE; shift across to the SIDE
  while facing front; crab sideways to your SIDE; could you scooch SIDE; lateral walk SIDE; the woman edges sideways
  towards her SIDE; sidle to the SIDE; go sideways like a crab to the SIDE; scooch over to the SIDE; lateral steps to
  your SIDE; edge SIDE while facing front; please move by side steps to SIDE; make steps of the side, direction SIDE;
  a person steps sideways to the SIDE; a man shuffles laterally toward his SIDE; translate SIDE, same heading; budge
  over to the SIDE; shift across to your SIDE; scoot along sideways to the SIDE; The woman moves laterally to her
  left.; budge over to the right; step to your left side; He shuffles sideways.; move over to the SIDE; walk sideways
  to your SIDE; do a side step to the SIDE; slide to the SIDE; take a step to the SIDE; move like a crab going SIDE;
  make room by stepping SIDE; get out of the way to your SIDE; pretend you're squeezing along a row of seats to the
  SIDE; face forward and move your feet SIDE; He sidesteps to the SIDE.; A person is walking sideways to the SIDE.;
  The woman is shuffling over to her SIDE.; move aside to the SIDE
jog: >-
  go for a jog; trot along; break into a gentle run; could you jog please; a person jogs forward; light jogging; run
  at an easy pace; move like a morning jogger; lope along comfortably; a slow steady run; have a little trot; the man
  is out jogging; do a relaxed recovery run; get your jog on; do a little gentle run; go jogging like mom does in the
  morning; easy run, conversational pace; come on at a light trot; please make the jogging; run softly with small
  speed; a person jogs ahead in a straight line; a woman moves forward at a light run; jogging gait; break into a
  trot; lope along easily; go for a relaxed run; take it up to a steady jog; jog along at an easy pace; She goes
  running.; do a jog; start jogging; run slowly; do a light run; show me how you jog; pretend you're out on your
  morning jog; act like a jogger; run gently to keep fit; move like a marathon runner pacing himself; take an easy
  run; He jogs.; A person is jogging along.; The woman is running at a gentle pace.; go at a jogging speed
run: >-
  sprint; leg it; run as fast as you can; please start running; a person dashes forward; a flat-out run; bolt; race
  ahead; run for your life; go full tilt; could you show me a sprint; the athlete runs at top speed; book it; take off
  running; run as fast as a cheetah; zoom like it's a race; all-out sprint, give me everything; tear across at full
  tilt; please make running very fast; go with strong running; a person sprints straight ahead; a man dashes forward
  at a run; running gait, max speed; run like the wind; bolt forward; The athlete runs down the track.; run run run;
  do a sprint; run fast; go at a full run; show me how fast you can run; pretend you're in a race; move like a
  sprinter; run like something is chasing you; make a run for it; dash ahead; pump your arms and legs and run hard; He
  runs.; A person is running fast.; The woman is sprinting.; run at full speed
rush: >-
  hurry up; walk like you're late; get a move on; hustle; a person hurries along; a hasty, flustered walk; please make
  haste; scurry like a late commuter; bustle along urgently; move like you're in a big hurry; chop chop; the woman
  rushes ahead, pressed for time; walk with frantic urgency; rushing along; hurry along; walk like you're late for
  school; hurry hurry, we'll miss the bus; hustle, walk with real urgency; bustle across in a terrible hurry; please
  walk like you have much hurry; go hasty because you are late; a person hurries forward as if late; a man walks in
  great haste; hurried gait; scurry along like a late commuter; make haste; get a move on, you're late; hasten ahead
  in a flap; be in a hurry; act like you're running late; pretend you're late for work; move like you have a train to
  catch; do a rushed walk; show me someone in a rush; walk in a hurry; rush forward; walk like it's an emergency;
  hurry over; He is in a hurry.; A person is rushing to an appointment.; The woman is hurrying along.; walk like
  you're short of time
skip: >-
  skip along; go skipping; move with a step and a hop; can you skip like a child; a girl skips forward; a playground
  skip; travel with little hopping steps; skip merrily ahead; hop and step on alternate feet; show us your skipping;
  the person bounds along in a skipping gait; have a skip about; skip like a schoolkid; hippity hop along; go hoppity
  skippity; skip like a kid at playtime; skipping drill, travel forward; come on skipping like Little Red Riding Hood;
  please go with skipping as a child; make step-hop step-hop to the front; a person skips forward; a girl travels
  ahead with a step and hop on each foot; skipping gait; gambol along; frolic forward in skips; skip to my lou; go
  tra-la-la skipping; The kids skip to school.; skip over here; do a skip; start skipping; skip around; show me how
  children skip; pretend you're a little girl skipping; move like a child skipping home; skip happily; go forward with
  a hop in each step; do the skipping that kids do at recess; hop from foot to foot as you travel; He skips.; A person
  is skipping along.; The woman is skipping merrily.; act like a kid and skip
march: >-
  march like a soldier; forward march; do a military walk; please parade ahead; a cadet marches in step; an army drill
  gait; step out like a palace guard; troop along in cadence; walk like you're in a marching band; get marching; could
  you do a parade march; the recruit steps in rhythm with stiff swinging arms; move out like infantry on parade;
  soldier walk; parade like a soldier; be a toy soldier going hup hup; march it out, pump those arms; troop across in
  military step; please walk as army man; make the step of military parade; a person marches ahead swinging their
  arms; a man walks like a soldier on drill; marching gait; step out in cadence like a cadet; walk like a guard on
  parade; do a drill sergeant's walk; Troops march in a parade.; march to the beat of the drum; walk like you're in
  boot camp; do a march; start marching; act like a soldier on parade; pretend you're in the army; move like a
  soldier; show me how troops walk; march in time; walk military style; swing your arms stiffly and step in time; do
  an army walk; He marches.; A soldier is marching.; The woman is marching forward.; pretend you're leading a military
  parade
walk with high knees: >-
  lift your knees high as you walk; high-knee walk; bring your knees up on every step; please do some high stepping; a
  person advances raising each knee to the waist; walk like you're in deep snow; knees up as you go forward; walking
  knee lifts; pick your feet way up while walking; can you step along with your thighs coming up level; an exaggerated
  knee-raising gait; the man high-steps forward; drive the knees upward with each pace; walk as though stepping over
  hurdles; high-step along; walk with your knees way up to your tummy; walk like you're stepping over big logs; drive
  those knees up as you walk; cross lifting each knee to the waist; please walk with the knees very up; go front and
  put knees high each step; a person walks forward raising their knees high; a man takes exaggerated high steps; gait
  with high knee lift; step high like a stork; walking high knees; pick your knees right up as you go; walk as if
  stepping through deep snow; do a high knee walk; raise your knees with each step; walk with your knees up; show me
  high stepping; pretend you're wading through tall grass; move like a prancing horse lifting its knees; step over
  imaginary obstacles as you go; lift your legs high while walking; bring each knee toward your chest as you walk; act
  like you're walking through deep mud; He lifts his knees high as he walks.; A person is walking with high knees.;
  The woman is taking high steps.; walk with your thighs coming up high
limp left: >-
  hobble on your SIDE leg; walk like your SIDE foot hurts; limp on the SIDE side; please act like you've sprained your
  SIDE ankle; a person limps with an injured SIDE leg; a SIDE-sided limp; walk with a gammy SIDE leg; you've got a bum
  SIDE knee, walk it off; go lame in the SIDE foot; could you hobble as if your SIDE heel is sore; an uneven gait from
  a bad SIDE hip; the man walks gingerly on his hurt SIDE ankle; walk with a hitch in your SIDE leg; limp along on a
  wounded SIDE foot; hobble on a bad SIDE leg; walk like you've got an owie on your SIDE foot; walk like you stubbed
  your SIDE toe; walk as if you pulled your SIDE hamstring; enter lame in the SIDE leg; please walk like SIDE leg has
  pain; go as injured in the SIDE foot; a person walks with a limp on the SIDE side; a man hobbles forward nursing his
  SIDE knee; antalgic gait, SIDE leg; walk on a sprained SIDE ankle; hobble like there's a stone in your SIDE shoe; go
  along with a gammy SIDE leg; limp along with a sore SIDE heel; The injured man walks unevenly.; act like your foot
  hurts when you walk; He limps along painfully.; walk like you stubbed your toe; do a limp on your SIDE leg; act like
  your SIDE leg is injured; pretend you twisted your SIDE ankle; move like your SIDE knee is sore; show me a SIDE leg
  limp; walk with a bad SIDE foot; fake a limp on the SIDE; keep the weight off your SIDE foot as you walk; walk like
  you hurt your SIDE leg; hobble with a painful SIDE ankle; He limps on his SIDE leg.; A person is hobbling on a hurt
  SIDE foot.; The woman is limping because her SIDE leg hurts.; walk like you have a blister on your SIDE foot
drag a leg: >-
  drag your foot behind you; walk with a dead leg trailing; haul a stiff leg along; please scrape a foot along the
  floor as you go; a person pulls a lifeless leg after them; a leg-dragging gait; walk like you have a ball and chain;
  let your back foot trail on the ground; lug a numb leg forward; can you walk dragging a leg; the wounded man trails
  his leg behind; foot-drag walk; tow a useless leg along; move ahead with a foot sliding behind you; trail a leg
  behind you; walk like your foot is stuck to a heavy ball and chain; pull your sleepy leg along the floor; walk
  hauling a dead leg; cross with a foot scraping behind you; please walk and pull the leg on the ground; go with a leg
  sliding behind like paralysed; a person walks dragging a foot; a man moves forward pulling a stiff leg after him;
  gait with foot drag; lug a numb leg along; walk like Igor with his trailing foot; let a leg scrape along as you go;
  tow your useless leg behind you; drag your leg; do a foot-dragging walk; act like your leg has gone dead and pull it
  along; pretend your leg is too heavy to lift; move like a prisoner with a weight chained to his ankle; show me a
  walk with a dragging leg; slide your bad foot along behind you; pull your leg behind you as you walk; walk with a
  foot scraping the ground; walk like your leg is paralyzed; He drags his leg.; A person is dragging a foot along the
  ground.; The woman is pulling her stiff leg behind her.; leave a leg trailing as you go
sneak: >-
  tiptoe; creep along quietly; go into stealth mode; could you sneak like a burglar; a thief steals forward on tiptoe;
  a furtive walk; slink ahead; prowl like a cartoon villain; walk as if the baby is asleep; be sneaky; skulk about;
  the person moves stealthily; pad along silently like a spy; sneaking on tippy toes; creep along; tiptoe like you're
  stealing cookies; be a sneaky burglar; light silent feet, move like a ninja; steal across like a pantomime villain;
  please walk secretly as a thief; go very silent like spy; a person creeps forward stealthily; a man tiptoes ahead
  furtively; stealth gait; slink along; skulk forward; prowl like a cat burglar; pussyfoot along quiet as a mouse; The
  spy creeps down the corridor.; walk so quietly that I can't hear you; tip toe forward; He sneaks past the guard.;
  sneak around; do a sneaky walk; walk quietly; walk on your tiptoes; act like a thief in the night; pretend you're
  sneaking out; move like a spy; show me how you creep up on people; move in secret; step softly like everyone is
  sleeping; He is sneaking.; A person tiptoes quietly.; The woman is creeping along.; try to slip by unnoticed
crouch walk: >-
  walk in a crouch; stay low and move forward; advance hunkered down; please keep down as you go ahead; a soldier
  moves forward crouching; a low crouched advance; duck down and keep walking; move like you're under a low ceiling;
  go forward behind low cover; can you travel in a squat; crouched walking; the person proceeds low to the ground; get
  low and push ahead; walk along squatting down; move ahead in a crouch; get down small and walk; walk all ducked down
  like in a tunnel; stay low and travel forward in a squat; cross hunkered down as if under fire; please walk in low
  crouched position; go to front with body very down; a person walks forward while crouching; a man ducks down and
  moves ahead; crouched gait, forward; keep low and advance; walk as if under a very low ceiling; advance on your
  haunches; do a low commando walk; do a crouched walk; walk low; crouch and move forward; walk while squatting;
  pretend you're going through a low tunnel; move like a soldier staying under cover; show me how you walk ducked
  down; keep your body low and go forward; walk close to the ground; act like you're passing under low branches; He
  walks in a crouch.; A person is moving forward while crouched.; The woman is squatting low as she walks.; stay
  ducked and keep moving
crouch walk backward: >-
  back up in a crouch; stay low and retreat; reverse while hunkered down; please crouch and move backwards; a person
  backs away crouching; a low crouched retreat; keep down as you fall back; duck and backpedal; withdraw low to the
  ground; can you walk backwards in a squat; reverse crouch walk; the soldier steps rearward, keeping low; back off
  while ducking; go back squatting down; retreat in a crouch; get down small and go backwards; back out of a tunnel
  all ducked down; stay low and backpedal; withdraw hunkered down, facing front; please walk to behind in crouched
  position; go reverse with body very down; a person walks backwards while crouching; a man ducks low and backs away;
  crouched gait, reverse; keep low and back off; back up as if under a very low ceiling; reverse on your haunches;
  fall back in a low commando crouch; do a backwards crouch walk; walk low in reverse; crouch and back away; walk
  backward while squatting; pretend you're backing out of a low cave; move like a soldier retreating low under cover;
  show me a crouched walk going backwards; keep your body low and step back; back up close to the ground; stay ducked
  and move back; He backs up in a crouch.; A person is moving backward while crouched.; The woman is squatting low as
  she backs away.; go backwards keeping down low
strut: >-
  strut your stuff; walk proudly; walk tall with your chest out; please show me a confident walk; a person struts with
  head held high; a proud, upright gait; walk like you own the place; peacock along; step out like a boss; could you
  walk with confidence; the winner walks with chin up and shoulders back; give us a strut; walk full of pride;
  strutting like a big shot; walk like a show-off peacock; walk like you're so proud of yourself; chest out, chin up,
  walk proud; make a proud, preening entrance; please walk with much pride; go with chest out like a rooster; a person
  struts forward with their head high; a man walks proudly with his chest puffed out; strutting gait; parade about
  proud as a peacock; walk tall and confident; walk with your nose in the air; stride on like a pompous lord; show me
  a confident walk; do a strut; do a proud walk; walk confidently; act proud as you walk; pretend you're the champion
  and walk proudly; move like a proud peacock; show off with a strut; hold your head high and walk; puff out your
  chest and walk; walk like a winner; He struts.; A person is walking with great confidence.; The woman is strutting
  proudly.; strut around
swagger: >-
  walk with swag; do a cocky walk; roll your shoulders as you stride; please put some swagger in it; a lad swaggers
  along; an arrogant rolling gait; walk like you're too cool for school; do a gangsta walk; walk with attitude; can
  you walk like a rock star; the man sways along looking smug; swaggering; walk like a cool dude; give it some brash
  bravado as you walk; walk like the coolest kid in school; walk like you think you're all that; roll those shoulders
  and walk with attitude; enter with a cocky, rolling gait; please walk like very cool guy; go with arrogant style of
  rapper; a person swaggers forward; a man walks cockily with swaying shoulders; swagger gait; walk like you own the
  place; walk like a big shot; roll along full of bravado; walk like a rock star; He swaggers into the room.; do a
  swagger; walk cool; act cocky as you walk; pretend you're the coolest guy around and walk; move like a rapper making
  an entrance; show me your swag; walk arrogantly; swing your shoulders and walk with swagger; do a cool guy walk;
  walk like a gangster; He swaggers.; A person is walking with a cocky attitude.; The woman is swaggering along.;
  swagger around
catwalk: >-
  walk like a supermodel; work the runway; sashay; could you do a fashion show walk; a model walks with swaying hips;
  runway walk; show off your outfit like a model; give us your best catwalk; walk like it's fashion week; place each
  foot in front of the other and swing your hips; the woman glides along modelling clothes; high fashion walking;
  serve a fierce model walk; do the top model stomp; sashay like a supermodel; walk like you're in a fashion show; do
  the pretty model walk; work it, hips swinging, runway style; give me a haute couture entrance; please walk as top
  model; make the walk of fashion defile; a person walks like a runway model; a woman walks crossing her feet and
  swaying her hips like a model; runway gait; model that outfit as you walk; serve a fierce fashion week walk; do a
  beauty pageant walk; sashay forward; show off your outfit on the runway; do a catwalk; do a model walk; act like a
  fashion model; pretend you're on the runway; move like a supermodel; show me your runway walk; walk like a model;
  sway your hips like a model as you walk; model some new clothes; walk the catwalk; She walks like a fashion model.;
  A person is walking in a fashion show.; The woman is modelling on a runway.; pretend you're showing off a designer
  dress
stroll: >-
  amble along; take a leisurely walk; saunter; please have a wander; a person strolls casually; a relaxed Sunday walk;
  mosey on; walk like you have all day; go for a laid-back walk; would you like to take a stroll; the man ambles at
  his leisure; promenade; meander along, carefree; a chilled-out walk; go for a nice lazy wander; walk like it's a
  sunny Sunday; loose, casual walk, just relax; saunter on, all at ease; please make a relaxed promenade; walk
  tranquil like on holiday; a person walks along leisurely; a man casually saunters forward; casual gait; mosey along;
  take a leisurely constitutional; meander at your leisure; pootle along; go for a stroll; do a casual walk; walk in a
  relaxed way; act like you're out enjoying the sunshine on foot; pretend you're on an evening stroll; move like a
  tourist wandering about; show me a leisurely walk; wander around; take an easygoing walk; walk casually with loose
  arms; He strolls.; A person is taking a relaxing walk.; The woman is strolling along.; stroll around
stagger: >-
  walk like you're drunk; reel about; act wasted while you walk; could you walk as if tipsy; a drunk man lurches from
  side to side; a drunken weave; walk like you're hammered; stagger along plastered; totter as if you've had too much
  beer; sway along all woozy; the person walks intoxicated; do a sloshed walk; careen along dizzily; staggering like a
  drunkard; reel like a drunk; walk all dizzy and woozy; walk like a pirate who drank all the rum; walk like you're
  punch-drunk; lurch on, roaring drunk; please walk as after much alcohol; go like drunken man zigzag; a person
  staggers forward drunkenly; a man sways and weaves as if intoxicated; inebriated gait; totter along tipsily; walk
  like you're wasted; weave about as if sloshed; walk like you've had a few too many; He has had a few too many and
  sways down the road.; walk like you're plastered; act drunk; do a drunk walk; pretend you've had too much to drink;
  move like a drunk person; show me a drunken stagger; stagger around; walk like you're dizzy from drink; sway all
  over the place as you walk; stumble about drunkenly; pretend to be tipsy; He is drunk.; A person staggers from side
  to side.; The woman is walking drunkenly.; walk like you've been drinking all night
waddle: >-
  walk like a penguin; waddle along; walk like a duck; please do a penguin shuffle; a person rocks side to side on
  short steps; a duck-like gait; toddle with your feet turned out; move like a goose; wobble along flat-footed like a
  duckling; can you waddle for us; the figure waddles forward; be a penguin; take short splay-footed steps; waddling;
  be a little duckling going for a walk; toes out and rock side to side as you walk; cross with a goose's waddle;
  please walk same as duck; go like the penguin is going; a person waddles forward; a man walks with short rocking
  steps like a duck; waddling gait; toddle along like a plump duck; do the penguin shuffle; walk as if you had webbed
  feet; wibble-wobble along like a mother duck; The penguin waddles.; walk like a pregnant duck; do a waddle; do a
  duck walk; act like a penguin; pretend you're a duck; move like a penguin; show me how a duck walks; waddle around;
  do the penguin walk; rock from foot to foot with your toes pointing out; walk like a goose; He waddles.; A person is
  walking like a penguin.; The woman is waddling along.; imitate a duck walking
carry a box: >-
  walk holding a crate; pretend to carry a parcel; lug a carton along; please mime delivering a package; a person
  walks with a box in both arms; box carrying; act like a removal man with a load; haul an imaginary case in front of
  you; walk as if your arms are full; could you tote a pretend box; the mover transports a container; carry something
  bulky; walk with a load held at your waist; mime carrying cargo; lug a crate along; pretend you're carrying a big
  present; walk like a delivery man with a parcel; front carry, walk with the load in both arms; cross bearing an
  imaginary carton; please transport a box with the hands; walk with package in the arms; a person walks forward
  holding a box; a man carries something in front of him with both hands; box carry gait; haul a package; tote a case
  in your arms; walk like a mover holding a crate; mime walking with a laundry basket held in front; The courier
  carries a parcel.; walk like you're moving house with a box; carry this imaginary package; carry something; pretend
  to carry a heavy box; act like you're delivering a parcel; move like a mover with a carton; show me how you carry a
  crate; do a box carry; hold a box and walk; walk with both arms around a package; carry a load in front of you;
  pretend it's moving day and carry boxes; He carries a box.; A person is carrying a large package.; The woman is
  walking with a crate in her arms.; act like you're carrying something heavy
take long strides: >-
  take giant steps; lengthen your stride; stride out; please walk with big steps; a person covers ground in huge
  paces; a long-striding gait; reach far with every step; walk like a giant; make your steps as large as possible; can
  you take great big strides; the man paces with extended steps; oversized steps forward; go ahead with lengthy paces;
  striding with legs reaching far ahead; do great big daddy steps; lengthen that stride, cover ground; cross in huge
  sweeping paces; please walk with very long steps; make the steps more large; a person walks with big strides; a man
  takes oversized steps forward; gait with max step length; eat up the ground with each step; stretch your legs out
  far with every pace; walk like you're pacing out yards; stride like a giant; take big steps; do a long stride walk;
  walk with long steps; make your steps longer; pretend you're a giant taking huge steps; move like someone with very
  long legs; show me your biggest steps; stride forward; put your feet far ahead with each step; take large steps; He
  takes long strides.; A person is walking with huge steps.; The woman is striding with big paces.; cover lots of
  ground with every step
walk a tightrope: >-
  walk the high wire; balance along a beam; walk with your arms out for balance; please pretend you're on a slackline;
  a person inches along a rope with arms outstretched; tightrope walking; do a circus wire act; walk heel to toe with
  arms wide; tread an imaginary narrow ledge; could you be a tightrope walker; the acrobat balances along a thin line;
  balance beam walk; edge along a plank with your arms spread; act like a funambulist; pretend you're on a circus
  rope; walk along a pretend wall with your arms out so you balance; balance beam walk, arms wide; cross like a wire
  walker high above the crowd; please walk like equilibrist on the cord; go on thin line with open arms for balance; a
  person balances along a narrow beam; a man walks carefully with his arms out to the sides; balance gait, arms
  abducted; be a funambulist; walk a slackline; teeter along an imaginary wire; tread heel to toe with arms
  outstretched for balance; do a tightrope walk; act like a tightrope walker; pretend you're balancing on a rope; move
  like a gymnast on a balance beam; show me your high wire act; balance on a thin line as you walk; hold your arms out
  and walk carefully along a line; walk on a rope; pretend you're crossing a narrow log; keep your balance on an
  imaginary wire; He walks a tightrope.; A person is balancing along a wire.; The woman is walking with her arms out
  to keep her balance.; walk like you're on a narrow plank
walk like a zombie: >-
  do the zombie shuffle; shamble like the undead; be a zombie; please walk like the living dead; a zombie lurches
  forward; an undead gait; go hunting for brains; move like a walking corpse; zombie mode; can you shuffle like a
  ghoul; the infected man shambles along, arms dangling ahead; act zombified; lumber like you rose from the grave;
  give us a walking dead impression; be a zombie coming to get me; walk like you want to eat brains; zombie walk,
  slump and shuffle; lurch on like a risen corpse; please walk as living dead; go like dead man from horror film; a
  person shambles forward like a zombie; a man shuffles hunched with his arms out like the undead; zombie gait; do the
  walking dead; shuffle like a ghoul; come lurching back from the grave; walk like you've been bitten and infected;
  give me your best zombie impression; The monster staggers with its arms out.; walk like the living dead; act like a
  zombie; do a zombie walk; pretend you're undead; move like a zombie; show me how zombies walk; turn into a zombie;
  imitate a zombie; lurch about looking for brains; pretend it's the zombie apocalypse and you've turned; slump and
  shamble with limp arms out; He walks like a zombie.; A person is shuffling like the undead.; The woman is pretending
  to be a zombie.; walk like a dead person come back to life
walk like a mummy: >-
  be an Egyptian mummy; do the mummy walk; walk as if wrapped in bandages; please move like a mummy from a horror
  film; a mummy plods forward with rigid arms; a bandaged monster's gait; walk like a cursed pharaoh; act mummified;
  lumber like you just climbed out of a sarcophagus; can you do a mummy impression; the person walks stiffly with both
  arms straight ahead; mummy mode; stalk forward like an embalmed king; trudge like a Halloween mummy; walk like a
  bandaged pharaoh; be a spooky Egyptian mummy; walk like you're all wrapped in bandages; arms straight out front,
  mummy walk; advance like a mummy fresh from its tomb; please walk as the mummy of Egypt; go like monster with
  bandage from pyramid; a person walks like a mummy with arms held out; a man walks stiffly with both arms straight in
  front; mummy gait; plod like an embalmed king; do the curse of the mummy walk; walk like Tutankhamun back from the
  sarcophagus; stalk forward mummified; act like a mummy; do a mummy walk; pretend you're an ancient mummy; move like
  a mummy; show me how a mummy walks; be a mummy; imitate a mummy; pretend you're bandaged from head to toe and walk;
  hold your arms stiff in front like a mummy; walk like a mummy that just woke up; He walks like a mummy.; A person is
  plodding like a wrapped mummy.; The woman is pretending to be a mummy.; turn into a mummy
walk like an old person: >-
  walk like a grandpa; shuffle like a pensioner; move like a senior citizen; please do a granny walk; an elderly man
  dodders along; a frail, aged gait; walk like you're ancient; totter like an old lady; walk like an old geezer; could
  you walk like my nan; the old woman takes feeble little steps; geriatric shuffle; act elderly as you walk; potter
  along like an old codger; dodder along; walk like my grandpa; be a little old granny going for a walk; walk like a
  frail senior; enter aged and infirm, with tiny shuffling steps; please walk as very aged man; go like grandmother
  with many years; a person shuffles forward like an elderly man; an old woman walks slowly with a stoop; geriatric
  gait; totter like a pensioner; creak along on old bones; walk like an old-timer who needs a cane; walk like a very
  old grandmother; The pensioner hobbles along bent over.; imitate an elderly gentleman walking; act old; do an old
  man walk; pretend you're very elderly; move like an old lady; show me how grandpa walks; walk like a senior; act
  like a grandmother; pretend you need a walking stick; take small shaky steps like an old man; walk as if old age has
  caught up with you; He walks like an old man.; An elderly person is walking.; The old woman is shuffling along.; be
  an old man
walk like a tough guy: >-
  walk like a bouncer; do a macho walk; move like a hard man; please walk like a strongman; a burly man walks with
  arms held wide; a hulking gait; walk like you're all muscle; lumber along like a wrestler; act tough as you walk;
  can you walk like a thug; the brute advances with squared shoulders; heavyweight's walk; walk like a big bruiser;
  come on like a beefy bodyguard; walk like the big strong Hulk; walk like you've got giant muscles; lats wide, walk
  like a heavyweight; enter like the mob's enforcer; please walk as strong macho man; go like dangerous big bodyguard;
  a person walks like a muscular strongman; a man walks with broad shoulders, acting tough; macho gait; walk like a
  hard man; lumber along like a bruiser; walk like a burly wrestler; walk like a thug; act tough; do a tough guy walk;
  pretend you're a big strong man walking; move like a bouncer; show me a macho walk; walk like a bodyguard; walk in
  an intimidating way; square your shoulders and walk with your arms wide; walk like a bodybuilder; be a tough guy; He
  walks like a tough guy.; A muscular person is walking heavily.; The woman is walking like a wrestler.; do a manly
  walk
walk like a cowboy: >-
  walk bow-legged; do a wild west walk; walk like you just got off a horse; please move like a gunslinger; a cowboy
  walks with his legs wide apart; a bandy-legged gait; walk like a sheriff; do the John Wayne walk; walk saddle sore;
  could you walk like a rodeo rider; the person steps along with feet spread wide; western style walk; walk like a
  cowgirl in spurs; yeehaw, walk like a ranch hand; be a cowboy walking, yeehaw; keep your legs wide apart as you
  walk; enter like a gunslinger at high noon; please walk as man of western film; go with open legs like rider; a
  person walks with their legs spread wide; a man walks bandy-legged like a cowboy; wide-stance gait; walk like a
  sheriff in spurs; walk saddle-sore; mosey like a ranch hand in chaps; act like a cowboy; do a cowboy walk; pretend
  you're a sheriff in a western; move like a cowboy; show me how a gunslinger walks; be a cowboy; walk with your feet
  far apart; walk with bowed legs; pretend you've been riding a horse all day and walk; walk like you're heading for a
  showdown; He walks like a cowboy.; A person is walking bow-legged.; The woman is walking like a cowgirl.; imitate a
  cowboy
walk like a robot: >-
  walk mechanically; do a robotic walk; move like an android; please take stiff, jerky machine steps; a person walks
  like an automaton; a clockwork gait; walk like a wind-up toy; clank along like a tin man; beep boop walk; can you
  walk like a droid; the figure advances with rigid motorised movements; cyborg walk; move like an old sci-fi robot;
  step along like a machine; go beep boop and walk all stiff; walk like a wind-up tin toy; rigid joints, robotic
  steps; cross like a clockwork automaton; please walk as a machine; go with robotic style of steps; a person walks
  stiffly like a robot; a man moves ahead with jerky mechanical steps; robotic gait; clank along like an android; walk
  like a cyborg; do a droid walk; walk like you're made of gears and metal; walk like a typical movie robot; act like
  a robot; do a robot walk; pretend you're a machine; move like a robot; show me a mechanical walk; be robotic; walk
  with stiff joints; imitate an android; move in a stiff and jerky way; walk like a toy robot; He walks like a robot.;
  A person is moving mechanically.; The woman is walking robotically.; pretend you run on clockwork
walk happily: >-
  walk cheerfully; walk like you're in a great mood; do a jolly walk; please walk with joy; a happy person walks
  along; a merry gait; walk like you are full of cheer; go along all chirpy; walk like life is good; could you do a
  sunny, upbeat walk; the woman walks contentedly; light-hearted walking; walk like you're well chuffed; step along
  with a smile; walk like it's the best day ever; do a smiley happy walk; big smile, feel-good walk; enter in a sunny
  mood; please walk with happiness; go walking very glad; a person walks along joyfully; a man walks forward in good
  spirits; gait style happy; walk on sunshine; go merrily on your way; walk like you're on top of the world; breeze
  along happy as a lark; A cheerful man walks with a spring in his step.; do a happy walk; act cheerful as you walk;
  pretend you're having a lovely day and walk; move along like a happy person; show me a joyful walk; walk in a good
  mood; walk like you got good news; walk merrily; swing your arms happily as you go; be happy and walk; He walks
  happily.; A person is walking cheerfully.; The woman is walking along in a happy mood.; walk like you're in love
  with life
walk excitedly: >-
  walk like you're thrilled; do an eager walk; walk all hyped up; please walk with enthusiasm; an excited child walks
  ahead; a keyed-up gait; walk like you're buzzing; go along bursting with anticipation; walk like you're super
  stoked; can you walk full of excitement; the fan heads forward eagerly; pumped-up walking; walk like a kid at
  Christmas; step along giddy and raring to go; walk eagerly; walk like you're about to get presents; walk all hyper
  and excited; get pumped and walk with that buzz; enter bursting with anticipation; please walk with big excitement;
  go walking very enthusiastic; a person walks forward excitedly; a man walks along looking thrilled; gait style
  excited; walk like you're raring to go; walk giddy with excitement; walk like a fan about to meet their idol; do an
  excited walk; act excited as you walk; pretend you're on your way to a surprise party; move along like an excited
  kid; show me an enthusiastic walk; walk with lots of energy and excitement; walk like you're dying to get there;
  walk enthusiastically; be excited and walk; take eager steps; He walks excitedly.; A person is walking with
  excitement.; The woman is walking along eagerly.; walk like something amazing is about to happen
walk sadly: >-
  mope along; walk with your head hung low; trudge miserably; please walk as if heartbroken; a dejected person plods
  forward; a gloomy gait; walk like you just got dumped; walk like you're gutted; slump along in sorrow; could you do
  a depressed walk; the man walks away downcast; melancholy walking; walk all bummed out; go along glumly with
  drooping shoulders; trudge along glumly; walk like you dropped your ice cream; do a sad droopy walk; walk like you
  just lost the final; exit heartbroken, head hanging; please walk with sadness; go walking very depressed; a person
  walks dejectedly with their head down; a man mopes forward with slumped shoulders; gait style sad; walk with a heavy
  heart; plod along in misery; walk like you're down in the dumps; walk forlornly like Eeyore; She walks away feeling
  blue.; walk like it's the worst day ever; do a sad walk; act depressed as you walk; pretend you got bad news and
  walk away; move along like an unhappy person; show me a miserable walk; walk with your shoulders slumped; hang your
  head and walk; walk like you're disappointed; be sad and walk; walk like you lost your best friend; He walks sadly.;
  A person is trudging along unhappily.; The woman is walking with her head down in sorrow.; mope around
walk angrily: >-
  storm off; stomp along in a rage; walk like you're furious; please walk as if you are fuming; an angry man stamps
  forward; an irate gait; walk off in a huff; walk like you're mad as hell; stalk ahead with clenched fists; can you
  walk in a temper; the person strides along seething; stroppy stomping; walk like you're ticked off; barge along,
  livid; stomp along like you're really cross; do a grumpy mad walk; walk like you're furious about that call; exit in
  a towering rage; please walk with anger; go walking very furious; a person stomps forward angrily; a man walks
  fuming with clenched fists; gait style angry; stalk off in a huff; walk like you're on the warpath; walk with steam
  coming out of your ears; stamp along in a temper; He marches off in a fury.; walk like you want to speak to the
  manager; do an angry walk; act mad as you walk; pretend you're furious and storm away; move along like an angry
  person; show me a furious walk; stomp around; clench your fists and stomp forward; walk like you're annoyed; be
  angry and walk; walk in a bad mood; He walks angrily.; A person is storming off.; The woman is stomping away in
  anger.; walk like you just lost your temper
walk gracefully: >-
  glide along elegantly; walk with poise; walk like a ballerina; please take refined, flowing steps; a lady walks with
  grace; an elegant gait; float along like a swan; walk like a princess; move forward smoothly and daintily; could you
  walk with elegance; the dancer steps lightly and fluidly ahead; poised walking; walk in a genteel manner; drift
  forward with delicate steps; glide along; walk like a lovely princess; walk pretty like a swan; smooth and poised,
  flow as you walk; sweep across with elegance; please walk with grace; go walking very elegant; a person walks
  forward elegantly; a woman moves ahead with light, flowing steps; gait style graceful; float along daintily; walk
  with a dancer's poise; walk with refined deportment; walk as if drifting on a cloud; do a graceful walk; act elegant
  as you walk; pretend you're a queen gliding along; move like a ballerina walking; show me an elegant walk; walk
  beautifully; walk with smooth and light steps; walk like a lady; be graceful and walk; walk in a classy way; She
  walks gracefully.; A person is walking with elegance.; The woman is gliding along with poise.; take soft flowing
  steps
walk clumsily: >-
  walk like a klutz; bumble along; trip over your own feet as you go; please do an awkward walk; a clumsy person
  blunders forward; an ungainly gait; walk all uncoordinated; galumph ahead; walk like an oaf; can you walk in a gawky
  way; the man keeps tripping as he walks; bungling walk; clomp along ineptly; walk like you're accident-prone; walk
  like a silly klutz; walk like your shoelaces keep tripping you; walk with sloppy, uncoordinated feet; blunder on
  like a slapstick oaf; please walk in awkward manner; go walking very clumsy; a person stumbles along awkwardly; a
  man walks forward tripping over his own feet; gait style clumsy; galumph along; walk like a bull in a china shop;
  walk all gawky and ungainly; walk like a newborn giraffe; do a clumsy walk; act clumsy; pretend you keep tripping as
  you walk; move like a klutz; show me an awkward walk; walk awkwardly; catch your feet on things as you go; walk like
  your shoes are too big; be clumsy and walk; walk with poor coordination; He walks clumsily.; A person is tripping
  and bumbling along.; The woman is walking in an awkward way.; bumble around
walk bouncily: >-
  walk with a spring in your step; bob up and down as you walk; do a bouncy walk; please bounce along; a person walks
  with springy steps; a buoyant, bobbing gait; walk like your shoes have springs; put some bounce in your stride;
  boing along as you walk; could you walk with elastic steps; the figure bobs forward on the balls of its feet;
  springy walking; walk like the floor is a trampoline; rise and dip with every step; go boing boing as you walk; do a
  bouncy Tigger walk; add some bounce to every step; cross with a buoyant, bobbing gait; please walk like with springs
  in shoes; go walking elastic up and down; a person bobs up and down while walking; a man walks forward with springy
  steps; gait with vertical bounce; bob along; walk like the floor is rubber; bop along on springy legs; walk like
  your knees are springs; do a springy walk; act bouncy as you walk; pretend you have springs on your feet; move along
  like a bouncing ball; show me a bouncy walk; bounce as you walk; walk with a bounce; let your body bob with each
  step; take bouncy steps; bounce off your toes while walking; He walks with a bounce in his step.; A person is
  bouncing along as they walk.; The woman is walking with a springy stride.; make your walk go up and down
walk bent over: >-
  walk hunched forward; stoop as you walk; walk doubled over at the waist; please lean your torso down while walking;
  a person walks with a bent back; a stooped gait; walk like a hunchback; go along with your chest facing the floor;
  bend at the hips and keep walking; can you walk all hunched up; the man moves ahead with his upper body tipped
  forward; hunched walking; walk with a rounded spine; move along folded forwards; walk stooped; walk all folded over
  looking at your shoes; hinge at the hips and walk; cross with your back bowed low; please walk with the back bended;
  go with upper body inclined to front; a person walks while bent at the waist; a man moves forward hunched over; gait
  with trunk flexed; walk doubled over; stoop as you go; walk with your chest toward the floor; walk like Quasimodo;
  do a hunched walk; act like a hunchback; pretend your back is stuck bent and walk; move along stooped over; show me
  a stooped walk; bend over and walk; lean forward as you walk; walk with your back bent; walk with your upper body
  low and forward; hunch your back and go forward; He walks bent over.; A person is walking hunched over.; The woman
  is stooping as she walks.; walk bending at the waist
walk with bent knees: >-
  keep your knees bent as you walk; do the Groucho walk; walk on flexed legs; please walk with soft knees; a person
  walks upright with knees bent; a bent-knee gait; walk with your knees slightly buckled; go along with a bend in your
  legs; sink at the knees a little while walking; could you walk with flexed knees; the figure advances on bent legs
  with a straight back; saggy-kneed walking; step along with your knees unlocked; walk with crooked knees; walk on
  flexed knees; walk with your legs all bendy; keep your knees bendy while you walk; soft knees, tall back, keep
  walking; do a Groucho Marx walk; please walk with knees little folded; go with the knees always bended; a person
  walks keeping their knees bent; a man moves forward upright on slightly bent legs; gait with knee flexion; sink into
  your knees as you walk; walk in a demi-plie; walk with sagging knees; keep a bend in both knees as you go; do a bent
  knee walk; bend your knees and walk; walk with your legs bent; pretend your knees are stuck bent and walk; move like
  Groucho Marx; show me walking on bent legs; keep your back straight and knees bent as you go; walk with your knees
  flexed; go forward with a slight bend in the knees; take steps with soft bent knees; He walks with bent knees.; A
  person is walking on bent legs.; The woman is keeping her knees bent as she walks.; move along with your knees
  partly bent
walk with a stomach ache: >-
  walk clutching your belly; walk like your tummy hurts; hold your gut as you go; please walk as if you have cramps; a
  person walks gripping their abdomen in pain; a bellyache walk; walk like you ate something bad; go along with your
  hands on your sore stomach; walk like you have food poisoning; can you walk with a poorly tummy; the sick man moves
  forward holding his middle; walking with indigestion; walk like you've got a dodgy stomach; stumble on with
  abdominal pain; walk like you ate too many sweets; walk holding your gut like you've got a cramp; cross gripping
  your stomach in pain; please walk like having pain of stomach; go with hands on the sick belly; a person walks while
  holding their abdomen; a man moves forward clutching his stomach; gait with abdominal pain; walk like you've got
  food poisoning; walk with a bellyache; walk nursing an upset stomach; walk like you have terrible indigestion; act
  like your stomach hurts; do a tummy ache walk; pretend you have a bellyache; move like you have stomach cramps; show
  me someone walking with stomach pain; hold your belly and walk; walk like you feel sick to your stomach; walk with
  your hands pressed to your tummy; pretend you ate too much and walk holding your belly; walk like you're nauseous;
  He walks holding his stomach.; A person is walking with belly pain.; The woman is clutching her tummy as she walks.;
  grab your stomach and keep walking
walk gesticulating: >-
  walk and talk; gesture as you walk; chat with your hands while walking; please explain something on the move; a
  person walks along gesturing in conversation; a walking lecture; pace ahead like you're giving a speech; natter away
  as you go along; walk like a tour guide explaining things; could you gesticulate while you walk; the professor walks
  while making his points by hand; conversational walking; stroll along chatting animatedly; tell a story as you walk;
  walk along being a chatterbox with your hands; pretend to tell a story while you walk; keep walking and explain it
  with your hands; cross deep in animated conversation; please walk and same time speak with hands; go walking with
  many gestures; a person gestures as they walk and speak; a man walks forward talking with his hands; gait with
  speech gestures; chat as you go; lecture on the move; pace along holding forth; do a walk and talk; talk while you
  walk; act like you're chatting with a friend as you walk; pretend to give a tour while walking; move like a teacher
  pacing and explaining; show me someone talking as they walk; use your hands to talk while walking; walk while making
  hand gestures; have a conversation on the move; walk and explain something; He talks as he walks.; A person is
  walking and gesturing.; The woman is chatting with her hands while she walks.; give a talk while walking along
turn left: >-
  turn to your SIDE; face SIDE; hang a SIDE; please make a SIDE turn; a person pivots to face SIDE; a quarter turn
  SIDE; rotate to the SIDE; SIDE face; swivel yourself to face the SIDE; could you take a SIDE; the man turns SIDE on
  the spot; square up to your SIDE; orient your body SIDE; chuck a SIDE; turn so you're looking the SIDE way; point
  your whole self to the SIDE; quarter turn to your SIDE; turn into profile, facing SIDE; please make a turning to
  SIDE; rotate yourself for facing SIDE; a person turns to face their SIDE; a man pivots to the SIDE on the spot; yaw
  SIDE in place; SIDE face, soldier; swivel to your SIDE; reorient toward the SIDE; change your heading to the SIDE;
  The man makes a right turn.; swing round to face left; turn a quarter to your right; rotate leftward; do a SIDE
  turn; turn towards the SIDE; face to your SIDE; turn your body SIDE; pivot SIDE; show me a turn to the SIDE; act
  like a soldier doing a SIDE face; pretend someone on your SIDE called and turn to face them; move your feet so you
  face SIDE; change direction to the SIDE; He turns SIDE.; A person is turning to the SIDE.; The woman is turning to
  face her SIDE.; get yourself facing SIDE
turn around left: >-
  turn round to the SIDE; about face to the SIDE; face the other way, turning SIDE; please do a U-turn to the SIDE; a
  person turns SIDE to face behind them; a half turn over the SIDE shoulder; about turn SIDE; show me your back by
  turning SIDE; pull a uey to the SIDE; could you pivot SIDE to face the opposite direction; the woman wheels SIDE to
  face the rear; flip your heading via the SIDE; rotate SIDE to face backwards; turn your back, going SIDE; about-face
  to the SIDE; turn SIDE and show me your back; face the other way by turning SIDE; pivot SIDE to face the rear; turn
  your back on us, going SIDE; please turn to opposite direction by SIDE; make turning for face behind, from SIDE
  side; a person turns around to the SIDE; a man pivots over his SIDE shoulder to face backwards; reverse heading via
  SIDE; about turn, SIDE; do a U-turn on the spot to the SIDE; wheel SIDE to face the opposite way; swing round SIDE
  to face what's behind you; He turns to face the other direction.; spin around and face backwards; do a one eighty;
  do an about turn to the SIDE; turn all the way to the back going SIDE; face behind you by turning SIDE; turn
  yourself around to the SIDE; turn SIDE to face away from me; show me an about face on the SIDE; pretend someone
  behind you called and turn around SIDE; switch to the opposite direction turning SIDE; make a U-turn going SIDE;
  turn back the way you came over your SIDE shoulder; He turns around to his SIDE.; A person is turning SIDE to face
  the other way.; The woman is turning her back by way of her SIDE.; go SIDE and face backwards on the spot
spin left: >-
  twirl to the SIDE; keep rotating SIDE; spin round and round to your SIDE; please whirl SIDE on the spot; a person
  revolves continuously to the SIDE; a SIDE spin; go round like a top to the SIDE; turn SIDE over and over in place;
  give us a twirl to the SIDE; could you keep turning SIDE where you stand; the figure spins about its axis to the
  SIDE; continuous SIDE rotation; pirouette SIDE; rotate SIDE like a turntable; go round and round to the SIDE and get
  dizzy; be a spinning top going SIDE; keep rotating SIDE on the spot; whirl round and round to your SIDE; please turn
  and turn always to SIDE; make rotations on yourself to SIDE; a person spins in place to the SIDE; a man keeps
  turning on the spot toward his SIDE; continuous yaw SIDE; revolve to the SIDE; turn on your own axis endlessly to
  the SIDE; whirl SIDE like a dervish; The dancer twirls.; go round and round on the spot; He keeps revolving.; do a
  spin to the SIDE; spin in circles to the SIDE; do a twirl going SIDE; keep turning to the SIDE; act like a top
  spinning SIDE; pretend you're on a turntable going SIDE; move like a figure skater spinning SIDE; show me a spin to
  your SIDE; spin SIDE to make yourself dizzy; rotate your whole body round and round to the SIDE; He spins to the
  SIDE.; A person is twirling SIDE on the spot.; The woman is spinning round and round to her SIDE.; whirl in place
  going SIDE
wave left hand: >-
  wave with your SIDE hand; give us a SIDE-handed wave; say hi with your SIDE hand; please wave goodbye with your SIDE
  arm; a person waves hello with the SIDE hand; a friendly SIDE hand wave; wag your raised SIDE hand in greeting; wave
  bye-bye using the SIDE hand; greet everyone with a wave of your SIDE; could you wave your SIDE arm; the child waves
  her SIDE hand side to side; SIDE hand waving; wave cheerio with the SIDE hand; do a hiya with your SIDE hand; give a
  wave with your SIDE hand; do bye-bye with your SIDE hand; say hiya with your SIDE hand; SIDE hand up and wave hello;
  wave farewell with the SIDE hand; please make hello with SIDE hand; move SIDE hand for say goodbye; a person waves
  in greeting with their SIDE hand; a man swings his raised SIDE hand from side to side; SIDE hand wave; waggle your
  SIDE hand hello; greet us with a SIDE-handed wave; toodle-oo with the SIDE hand; give a friendly flutter of the SIDE
  hand; The child waves at the train.; give everyone a wave; say hello to our guest; wave that hand; She waves
  farewell.; do a wave with your SIDE hand; say goodbye with your SIDE hand; wave hi with the SIDE; act like you
  spotted a friend and wave your SIDE hand; pretend you're leaving and wave your SIDE hand; show me a SIDE hand wave;
  move your SIDE hand from side to side in greeting; greet people with your SIDE hand; welcome us with a wave of the
  SIDE hand; see someone off with your SIDE hand; He waves his SIDE hand.; A person is waving goodbye with the SIDE
  hand.; The woman is waving hello with her SIDE arm.; give a little wave on the SIDE
wave both hands: >-
  wave with both arms; give a double wave; say hello with both hands; please wave goodbye with each hand together; a
  person waves both arms overhead; a big double-handed wave; wag both raised hands side to side; wave your arms in the
  air; greet the crowd with both hands; could you wave your hands; the castaway waves both arms back and forth; both
  hands waving; bye-bye with both hands; do a huge hello using both arms; do a great big bye-bye with both hands; say
  hiya with both your hands; both hands up and wave them; wave both arms like a castaway sighting a ship; please make
  hello with both the hands; move both hands for say goodbye; a person waves both hands in the air; a man swings both
  raised arms from side to side; bilateral wave; waggle both hands hello; give a double-handed wave; greet everybody
  with both hands waving; wave your hands in the air; do a wave with both hands; say goodbye with both arms; wave hi
  using both hands; act like you spotted old friends and wave both arms; pretend you're stranded and wave both arms
  for help; show me a big wave with both arms; move both hands from side to side in greeting; welcome us by waving
  both hands; see someone off with both hands waving; wave your arms about; He waves both hands.; A person is waving
  with both arms.; The woman is waving her hands above her head.; use both hands to wave
hail with left hand: >-
  hail a taxi with your SIDE hand; flag down a cab with your SIDE arm; stick your SIDE arm out for the bus; please
  signal the waiter with your SIDE hand; a person hails a ride with the SIDE hand; a SIDE-armed taxi hail; catch the
  driver's attention with your SIDE arm; flag someone down SIDE-handed; call a cab using your SIDE hand; could you
  hail with your SIDE arm; the commuter flags a passing car with her SIDE hand; SIDE hand hailing; throw up your SIDE
  hand to get a taxi; attract attention from afar with your SIDE arm; flag down a cab with your SIDE hand; go yoo-hoo,
  over here with your SIDE arm; call a taxi with your SIDE hand; SIDE arm up and flag me down; hail a passing carriage
  with your SIDE arm; please make sign to taxi with SIDE hand; call attention of waiter by SIDE hand; a person hails a
  taxi with their SIDE hand; a man throws up his SIDE arm to attract attention; SIDE arm hail; flag the bus with your
  SIDE arm; catch someone's eye from afar with your SIDE hand; signal ahoy with the SIDE arm; wave down a driver with
  your SIDE hand; get a taxi with your SIDE hand; do a taxi hail with your SIDE arm; act like you need a cab and
  signal with your SIDE hand; pretend to flag down a car with your SIDE arm; show me how you hail a cab with your SIDE
  hand; get the waiter's attention with your SIDE hand; signal the bus driver with your SIDE arm; put your SIDE arm
  out to catch a ride; call someone far away with your SIDE arm; flag a ride using the SIDE hand; He hails a cab with
  his SIDE hand.; A person is flagging down a bus with the SIDE arm.; The woman is signalling for a taxi with her SIDE
  hand.; wave down a taxi with your SIDE arm
raise left hand: >-
  put your SIDE hand up; lift your SIDE arm; SIDE arm in the air; please raise your SIDE hand like in class; a student
  puts up their SIDE hand; a raised SIDE arm; stick your SIDE hand up to volunteer; elevate the SIDE arm overhead;
  SIDE hand up high; could you hold your SIDE arm aloft; the person lifts the SIDE hand above the head; vote with your
  SIDE hand; get that SIDE arm up; put up your SIDE hand as if you have a question; stick your SIDE hand up like you
  know the answer; SIDE hand up like asking the teacher; SIDE arm up overhead; lift the SIDE hand aloft; please put in
  high the SIDE hand; make up your SIDE arm; a person lifts their SIDE arm into the air; a man holds his SIDE hand
  above his head; elevate SIDE arm; volunteer with your SIDE hand; vote with your SIDE hand in the air; hoist your
  SIDE arm; up with your SIDE hand; stick your hand in the air; The pupil raises a hand.; arms to the sky; lift both
  of your arms high; He holds one arm straight up.; do a SIDE hand raise; lift up your SIDE hand; put your SIDE arm in
  the air; act like a student with a question and raise your SIDE hand; pretend you want to volunteer with your SIDE
  hand up; show me your SIDE hand up high; move your SIDE arm above your head; hold up your SIDE hand; ask to speak by
  putting up your SIDE hand; bring your SIDE arm all the way up; He raises his SIDE hand.; A person is holding the
  SIDE arm up.; The woman is putting her SIDE hand in the air.; answer the roll call with your SIDE hand up
raise both hands: >-
  hands up; put your arms in the air; lift both arms overhead; please raise your arms; a person holds both hands above
  the head; both arms aloft; stick 'em up; reach for the sky with both hands; surrender; could you put both hands up
  high; the suspect raises his hands; arms straight up; get your hands above your head; elevate both arms; put both
  hands way up high; both arms overhead; lift both arms aloft in surrender; please put in high both the hands; make up
  your both arms; a person lifts both arms above their head; a man puts his hands in the air; reach for the sky; hoist
  both arms; up with both your hands; hold your hands up like you're under arrest; put your hands up; lift up both
  hands; do a surrender pose; act like you're being arrested; pretend it's a robbery and put your hands up; show me
  both arms up high; move both arms above your head; hold both arms up; give yourself up with your hands raised; bring
  your arms all the way up; He raises both arms.; A person is holding their hands above their head.; The woman is
  lifting both hands into the air.; both hands in the air
point ahead with left hand: >-
  point forward with your SIDE hand; point straight in front using your SIDE arm; aim your SIDE finger ahead; please
  indicate the way ahead with your SIDE hand; a person points to the front with the SIDE arm; a SIDE-handed forward
  point; show straight on with your SIDE finger; direct your SIDE index finger dead ahead; point onward SIDE-handed;
  could you point in front of you with the SIDE hand; the guide points forwards with her SIDE hand; SIDE arm pointing
  ahead; level your SIDE finger at the horizon; use your SIDE hand to point out something ahead; point straight in
  front with your SIDE hand; do a pointy finger forwards with your SIDE hand; go look at that and point in front with
  your SIDE hand; SIDE arm long, point dead ahead; thrust an accusing SIDE finger forward; please show the front with
  SIDE finger; indicate to straight by SIDE hand; a person points forward with their SIDE arm; a man extends his SIDE
  hand to point in front of him; SIDE arm, point forward; aim your SIDE index finger ahead; show the way ahead with
  your SIDE hand; point onward with the SIDE arm; level your SIDE finger straight out front; The guide points at the
  painting.; point your arm at the door; show me with your finger where it is; point straight ahead with your SIDE
  finger; do a forward point with your SIDE hand; act like you see something ahead and point with your SIDE hand;
  pretend to pick out someone in front with your SIDE finger; show what's in front of you with your SIDE hand; stick
  your SIDE arm out and point forward; use your SIDE finger to point to the front; tell people to go straight on with
  your SIDE hand; lead the way by pointing ahead with your SIDE arm; point your SIDE index finger forwards; He points
  ahead with his SIDE hand.; A person is pointing forward with the SIDE finger.; The woman is pointing in front of her
  with her SIDE arm.; point into the distance ahead with your SIDE hand
point to the left: >-
  point SIDE; indicate the SIDE side; show which way is SIDE; please point off to your SIDE; a person points towards
  the SIDE; a pointing gesture to the SIDE; aim your finger out to the SIDE; gesture over to the SIDE; signal that
  it's on the SIDE; could you point sideways to the SIDE; the usher indicates the way to the SIDE; pointing out SIDE;
  direct our attention to the SIDE; stick a finger out towards the SIDE; point off to your SIDE; show me which way is
  SIDE with your finger; do a pointy finger to the SIDE; arm out and point SIDE; indicate something away to the SIDE;
  please show with finger the SIDE direction; make pointing at SIDE side; a person points toward their SIDE; a man
  extends an arm to point out to the SIDE; point, direction SIDE; gesture toward the SIDE; aim your finger SIDE; be a
  signpost pointing SIDE; show the way to the SIDE; The officer points left.; point over there on the right; direct me
  to the right; do a point to the SIDE; point your finger to the SIDE; act like a sign pointing SIDE; pretend to give
  directions by pointing SIDE; show people the way is SIDE; stick your arm out and point to the SIDE; use your finger
  to indicate SIDE; point at something on your SIDE; send visitors SIDE by pointing; point out the SIDE direction; He
  points to his SIDE.; A person is pointing to the SIDE.; The woman is pointing at something to her SIDE.; signal SIDE
  with your finger
point up with left hand: >-
  point skyward with your SIDE hand; aim your SIDE finger upward; point overhead using the SIDE arm; please indicate
  something above with your SIDE hand; a person points upwards with the SIDE index finger; a SIDE-handed upward point;
  show which way is up with your SIDE hand; jab your SIDE finger straight up; point high with the SIDE arm; could you
  point above you SIDE-handed; the man points heavenward with his SIDE hand; SIDE finger pointing up; direct our eyes
  upward with your SIDE finger; use your SIDE hand to point vertically; point way up high with your SIDE finger; point
  up with your SIDE hand like you saw an aeroplane; SIDE finger straight up, point it high; point heavenward with the
  SIDE hand; please show the up with SIDE finger; indicate to above by SIDE hand; a person points upwards with their
  SIDE hand; a man points at something overhead with his SIDE arm; SIDE arm, point vertical; aim your SIDE index
  finger upward; jab your SIDE finger up in the air; show what's above with your SIDE finger; point at the sky with
  your SIDE hand; do an upward point with your SIDE finger; act like you saw a bird and point up with your SIDE hand;
  pretend to point at the stars with your SIDE finger; show us something overhead with your SIDE hand; stick your SIDE
  index finger up; use your SIDE finger to point above you; point to the ceiling with your SIDE hand; tell people to
  look up with your SIDE finger; point your SIDE hand straight upwards; He points up with his SIDE hand.; A person is
  pointing at the sky with the SIDE finger.; The woman is pointing above her head with her SIDE hand.; point toward
  the clouds with your SIDE arm
clap: >-
  applaud; give a round of applause; put your hands together; please clap your hands; a person claps enthusiastically;
  hand clapping; give them a big hand; smack your palms together; let's hear some applause; could you clap for us; the
  spectator applauds; an ovation; do a golf clap; bring your palms together again and again; do clappy hands; smack
  your hands together for me; clap it out, team; give an ovation; please make applause; beat the palms together; a
  person claps their hands; a man repeatedly brings his palms together; hand clap; let's have a round of applause;
  show your appreciation with some clapping; The crowd applauds.; clap clap clap; She claps happily.; do a clap; start
  clapping; give some applause; act like an audience applauding; pretend the show just ended and clap; show me how you
  clap; hit your hands together; congratulate them with applause; clap for the winner; make noise by slapping your
  palms together; He claps.; A person is applauding.; The woman is clapping her hands.; applaud the performance
salute with left hand: >-
  salute SIDE-handed; give a military salute with your SIDE arm; snap your SIDE hand to your brow; please salute using
  the SIDE hand; a soldier salutes with the SIDE hand; a crisp SIDE salute; do an aye aye captain with your SIDE hand;
  bring your flat SIDE hand to your temple; greet an officer with your SIDE hand; could you throw a salute with your
  SIDE; the cadet touches his SIDE hand to his cap; SIDE hand saluting; give a yes sir with the SIDE arm; show respect
  army style with your SIDE hand; snap a salute with your SIDE hand; do aye aye captain with your SIDE hand; say yes
  sir like a soldier with your SIDE hand; SIDE hand to the brow, crisp salute; salute your officer with the SIDE hand;
  please make military greeting with SIDE hand; put SIDE hand at forehead as soldier; a person salutes using their
  SIDE arm; a man brings his SIDE hand to his temple in salute; SIDE hand salute; render a SIDE-handed salute; give
  military honours with the SIDE hand; touch your cap army style with your SIDE hand; report for duty with a SIDE
  salute; The cadet salutes his officer.; show respect with a salute; do a navy salute; do a salute with your SIDE
  hand; act like a soldier and salute with your SIDE hand; pretend the general is here and salute with your SIDE arm;
  show me a SIDE hand salute; salute the flag with your SIDE hand; put your SIDE hand to your forehead like a soldier;
  give an army greeting with the SIDE hand; use your SIDE arm to salute; honor the veterans with a SIDE salute; salute
  the captain with your SIDE; He salutes with his SIDE hand.; A person is saluting with the SIDE arm.; The woman is
  giving a military salute with her SIDE hand.; raise your SIDE hand to your eyebrow in salute
shrug: >-
  shrug your shoulders; do the dunno gesture; act like you're clueless; please give a shrug; a person lifts the
  shoulders with palms turned up; an indifferent shrug; gesture who knows; do a whatever gesture; mime beats me; could
  you shrug it off; the man shrugs helplessly; shoulder shrugging; give a Gallic shrug; hunch your shoulders like meh;
  do the dunno thing; go beats me with your arms; shoulders up, palms up, who knows; give a gesture of baffled
  indifference; please make the gesture of who knows; lift shoulders like having doubt; a person shrugs with upturned
  palms; a man raises his shoulders as if unsure; shoulder shrug; give me a whatever; gesture search me; do a Gallic
  shrug; go meh with your shoulders; He shrugs indifferently.; lift your shoulders as if you were unsure; give me a
  big shrug; do a shrug; act unsure; pretend you're stumped and shrug; show that you're clueless; raise and drop your
  shoulders; lift your shoulders and turn your hands up; answer with a shrug; make the who cares gesture; act
  indifferent; do the shrug emoji; He shrugs.; A person is shrugging their shoulders.; The woman is shrugging in
  confusion.; give an oh well gesture
beckon with left hand: >-
  wave someone over with your SIDE hand; gesture come here with the SIDE hand; call them closer using your SIDE arm;
  please motion me over with your SIDE hand; a person beckons with the SIDE arm; a SIDE-handed come hither; curl your
  SIDE hand towards yourself; summon someone with your SIDE hand; signal follow me with the SIDE arm; could you invite
  us nearer with your SIDE hand; the host motions guests in with her SIDE hand; SIDE hand beckoning; do a c'mere with
  your SIDE; coax someone forward SIDE-handed; wave me over with your SIDE hand; do come here with your SIDE hand;
  tell me to come closer with your SIDE hand; call the team in with your SIDE hand; summon them nearer with the SIDE
  hand; please make sign of come with SIDE hand; invite to approach by SIDE hand; a person beckons someone with their
  SIDE hand; a man motions toward himself with his SIDE arm; SIDE hand come-here signal; give a come-hither with the
  SIDE hand; crook your SIDE finger to call me; motion me closer with your SIDE arm; coax someone over with your SIDE
  hand; She waves him over.; gesture for the kids to come to you; He beckons with a finger.; do a come here gesture
  with your SIDE hand; call me over with your SIDE hand; act like you want me closer and motion with your SIDE hand;
  pretend to call a friend over with your SIDE arm; show someone they should approach with your SIDE hand; pull your
  SIDE hand toward you to call someone; invite people in with your SIDE hand; use your SIDE hand to say come on over;
  signal me to approach with the SIDE hand; ask someone to follow with your SIDE hand; He beckons with his SIDE hand.;
  A person is calling someone over with the SIDE hand.; The woman is motioning come here with her SIDE hand.; wave
  people towards you with your SIDE hand
beckon with both hands: >-
  wave everyone over with both arms; gesture come here with both hands; call the group closer using both arms; please
  motion us in with both hands; a person beckons with both arms; a double-handed come on; scoop both hands towards
  yourself; summon the crowd with your arms; signal gather round with both hands; could you invite everybody nearer
  with both hands; the coach draws the team in with both arms; beckoning with each hand together; do a bring it on
  with both hands; coax them forward with both palms; do come here with both hands; tell us all to come closer with
  both hands; bring it in team, call them with both arms; summon the crowd nearer with both hands; please make sign of
  come with both the hands; invite to approach by both arms; a person beckons using both arms; a man motions toward
  himself with both hands; bilateral come-here signal; gesture gather round with both hands; motion me closer with
  both arms; coax a toddler over with both hands; signal keep coming with both hands; do a come here gesture with both
  hands; call me over with both hands; act like you want everyone closer and motion with both arms; pretend to call
  the children over with both hands; show people they should approach with both hands; pull both hands toward you to
  call someone; invite people in with both arms; use both hands to say come on over; signal us to approach with both
  hands; gather everyone in with your arms; He beckons with both hands.; A person is calling people over with both
  arms.; The woman is motioning come here with both hands.; wave people towards you with both hands
show both palms: >-
  show me your palms; hold both hands out in front; let me see your hands; please present your open hands; a person
  displays both palms; open palms held forward; show that your hands are empty; put both palms out; do a whoa there
  with both hands; could you turn your palms towards me; the man shows his empty hands; palms facing out; reveal the
  insides of your hands; hold up your palms at chest height; display your palms; show me your hands are empty; hold
  your hands out so I can see they're clean; both palms out in front of you; present your open hands; please show the
  inside of both hands; put both hands open in front; a person holds out both palms; a man shows his open hands in
  front of his chest; both palms forward; gesture whoa, easy with both hands; let's see those palms; put your palms on
  show; hold up open palms in a calming gesture; show your hands; hold out your palms; do an open palms gesture; act
  like you're proving your hands are empty; pretend to calm someone with both palms out; put your hands out in front
  with palms showing; open both hands toward me; face your palms forward; hold your hands out for inspection; let us
  see the insides of both hands; He shows his palms.; A person is holding both open hands out.; The woman is showing
  the palms of her hands.; stick out both hands palms open
shake hands with left hand: >-
  offer a SIDE handshake; shake my hand with your SIDE; put it there with your SIDE hand; please shake hands
  SIDE-handed; a person gives a handshake with the SIDE hand; a firm SIDE-handed handshake; shake on it using your
  SIDE hand; seal the deal with your SIDE hand; extend your SIDE hand and pump it; could we shake hands with your
  SIDE; the businessman shakes hands using his SIDE; SIDE hand handshake greeting; stick out your SIDE hand for a
  shake; greet me with a formal SIDE handshake; offer a handshake with your SIDE hand; do how-do-you-do with your SIDE
  hand; shake my hand with your SIDE hand; good game, shake with your SIDE hand; extend the SIDE hand for a formal
  handshake; please give SIDE hand for handshake; make the hand shaking of greeting with SIDE; a person shakes hands
  using their SIDE hand; a man reaches out his SIDE hand and pumps it in greeting; SIDE handshake; shake on it with
  the SIDE hand; pleased to meet you, shake with your SIDE; The two men shake hands.; hold out your hand for me to
  shake; greet him with a firm handshake; do a handshake with your SIDE hand; give me your SIDE hand to shake; act
  like we just met and shake with your SIDE hand; pretend to close a deal with a SIDE handshake; show me a handshake
  using the SIDE hand; put your SIDE hand out and move it up and down in greeting; introduce yourself with a SIDE
  handshake; use your SIDE hand for a handshake; congratulate me with a SIDE handshake; let's shake hands with the
  SIDE; He shakes hands with his SIDE hand.; A person is offering the SIDE hand for a handshake.; The woman is shaking
  someone's hand with her SIDE.; give a business handshake with your SIDE hand
high five with left hand: >-
  give me a SIDE high five; up top with your SIDE hand; slap my palm up high with your SIDE; please high-five with the
  SIDE hand; a person high fives using the SIDE arm; a SIDE-handed high five; gimme some skin with your SIDE hand; hit
  me up high with the SIDE; smack palms overhead with your SIDE hand; can I get a high five from your SIDE; the player
  slaps a teammate's raised hand with his SIDE; SIDE palm slap up top; do a hi-five SIDE-handed; throw a high five
  with your SIDE arm; give a SIDE-handed high five; gimme some skin up high with your SIDE hand; slap hands up high
  with your SIDE; great set, up top with the SIDE hand; mime a high five with the SIDE hand; please make high five by
  SIDE hand; clap my raised palm with your SIDE hand; a person gives a high five with their SIDE hand; a man lifts his
  SIDE hand to slap a friend's palm; SIDE high five; up high with your SIDE palm; slap palms overhead with your SIDE
  hand; throw up a high five on the SIDE; celebrate with a SIDE palm slap; slap me a high five; The teammates high
  five.; up high!; do a high five with your SIDE hand; high five me with your SIDE; act like we won and high five with
  your SIDE hand; pretend to high five a friend with the SIDE hand; show me a SIDE hand high five; put your SIDE hand
  up and slap mine; say well done with a SIDE high five; use your SIDE hand for a high five; slap a teammate's palm up
  high with your SIDE hand; let's high five with the SIDE hand; He high fives with his SIDE hand.; A person is giving
  a high five with the SIDE hand.; The woman is high fiving someone with her SIDE hand.; offer your SIDE palm for a
  high five
cheer: >-
  cheer for the team; pump your fists in the air; go hooray; please give us a cheer; a fan cheers with arms thrown up;
  a victory cheer; celebrate like your team scored; root for us; do a woohoo with your arms; could you cheer them on;
  the supporter thrusts both fists overhead in triumph; cheering; hip hip hurrah; whoop like a fan at a match; give a
  big hurrah; go hooray with your arms up; shout yay like we won; pump those fists in the air; cheer like a crowd at
  the winning goal; please make cheering as football fan; support the team with arms in high; a person cheers with
  raised arms; a man pumps his fists overhead in victory; victory cheer; root for the team; hip hip hooray; throw your
  arms up in triumph; whoop it up like a fan; The winner celebrates.; act like your team just scored; give a big
  cheer; He jumps for joy with raised fists.; do a cheer; start cheering; act like a sports fan; pretend your team
  won; move like a fan celebrating a goal; show your support by cheering; throw your fists up and go yay; cheer me on;
  celebrate a victory with your arms up; cheer for the runners; He cheers.; A person is cheering for their team.; The
  woman is pumping her arms in victory.; shake your fists overhead like a champion
spread arms: >-
  open your arms wide; hold your arms out to the sides; do a T-pose; please show your wingspan; a person extends both
  arms sideways; arms wide open; make a letter T; put your arms out like aeroplane wings; throw your arms apart; could
  you spread your arms out; the man stands with arms outstretched to either side; a wide welcoming pose; arms out
  horizontal; spread your wings; show me how big with your arms out wide; make aeroplane wings; arms out to the sides
  at shoulder height; fling your arms wide in welcome; please open the arms very large; put arms horizontal to both
  sides; a person extends both arms out sideways; a man holds his arms wide apart; T-pose; show your wingspan; stand
  like a scarecrow; abduct both arms; stick both arms straight out sideways; The man stands in a T pose.; make
  yourself as wide as possible; put your arms out wide; do a wide arms pose; act like a scarecrow; pretend your arms
  are airplane wings; show how wide your arms go; move your arms out to both sides; hold your arms straight out like a
  cross; open up your arms; lift your arms sideways to shoulder level; make a T with your body; He spreads his arms.;
  A person is holding their arms out to the sides.; The woman is opening her arms wide.; get your hands as far apart
  as they go
flex: >-
  flex your biceps; show your muscles; show off those guns; please make a muscle; a person curls both arms to tense
  the biceps; a double bicep flex; welcome us to the gun show; show how strong your arms are; pop your biceps; could
  you flex for me; the man flexes his arms; muscle flexing; tense your upper arms; make your biceps bulge; show me
  your big muscles; do strong arms like Popeye; curl those arms up and squeeze the biceps; display your mighty biceps;
  please show the muscle of arms; make the arms strong for see biceps; a person flexes both arms; a man bends his
  raised arms to show his biceps; biceps flex; make a muscle; give us the gun show; pop those biceps; The wrestler
  shows off his muscles.; tense your biceps; do a flex; flex your muscles; act strong and flex your arms; pretend you
  have huge biceps; show me your biceps; bend your arms up and tighten the muscles; show how strong you are; do a
  bicep pose; make your arm muscles pop; do the strong arm emoji; He flexes.; A person is flexing their biceps.; The
  woman is showing off her arm muscles.; let me see those muscles
think with left hand: >-
  put your SIDE hand on your chin; ponder with your SIDE hand; stroke your chin with the SIDE hand; please look
  thoughtful using your SIDE hand; a person rests the chin on the SIDE hand in thought; a SIDE-handed thinker pose; go
  hmm with your SIDE hand at your jaw; mull it over, SIDE hand to chin; contemplate with your SIDE fist under your
  chin; could you do a thinking pose with the SIDE hand; the philosopher rubs his beard with his SIDE hand; pensive
  SIDE hand on chin; have a think with your SIDE hand; act deep in thought SIDE-handed; ponder with your SIDE hand on
  your chin; go hmm with your SIDE hand on your chin; do a thinking face with your SIDE hand; SIDE hand to chin and
  think it through; muse, chin resting on the SIDE hand; please make thinking pose with SIDE hand; put SIDE hand at
  chin like philosopher; a person rests their chin on their SIDE hand; a man strokes his chin thoughtfully with his
  SIDE hand; thinker pose, SIDE hand; mull it over with your SIDE hand at your jaw; contemplate like Rodin's statue
  with your SIDE hand; look pensive using your SIDE hand; stroke your beard with your SIDE hand, deep in thought; The
  professor strokes his chin.; look like you're pondering; act lost in thought; do a thinking pose with your SIDE
  hand; act thoughtful with your SIDE hand on your chin; pretend to solve a puzzle with your SIDE hand at your chin;
  show me you're thinking with your SIDE hand; hold your chin with your SIDE hand; rub your chin with your SIDE hand;
  consider it with your SIDE hand under your chin; look like you're deciding with your SIDE hand on your jaw; touch
  your SIDE hand to your chin and wonder; use your SIDE hand to look deep in thought; He thinks with his SIDE hand on
  his chin.; A person is pondering with the SIDE hand at the chin.; The woman is resting her chin in her SIDE hand.;
  do the thinking emoji with your SIDE hand
look around: >-
  scan your surroundings; glance from side to side; have a look about; please check all around you; a person looks
  this way and that; a sweeping look round; survey the area; have a gander around; scope the place out; could you take
  in the view around you; the tourist peers about; looking both ways; cast your eyes around; act like you're searching
  for someone; glance about; look this way and that way; have a peek all around you; eyes up, check your surroundings;
  cast your gaze from side to side; please watch to all the sides; see around yourself; a person looks from side to
  side; a man glances about as if searching for something; scan surroundings; survey the scene; have a gander round;
  check whether the coast is clear; take in the view on every side; The guard glances left and right.; see what's
  around you; She scans her surroundings.; take a look around; do a scan of your surroundings; act like you're lost
  and look about; pretend you're looking for something; move like a lookout keeping watch; show me how you check both
  ways; look in all directions; turn to look all around; see if anyone is nearby; search around with your eyes; He
  looks around.; A person is glancing all about.; The woman is looking around for someone.; keep a lookout on all
  sides
twist: >-
  twist your torso; rotate your upper body side to side; swivel at the waist; please do trunk rotations; a person
  twists back and forth from the waist; standing torso twists; turn your shoulders each way with feet planted; wring
  out your spine; swing your chest from side to side; could you do some waist twists; the woman rotates her trunk to
  and fro; a spinal twist; twist your middle; give your core a twist; rotate your torso from side to side; swish your
  top round and back like a washing machine; turn your tummy this way and that; standing trunk rotations; swivel from
  the waist, feet planted; please turn the waist to both sides; make rotation of upper body; a person twists their
  upper body back and forth; a man rotates at the waist while standing; waist yaw oscillation; do torso twists; swing
  your shoulders round from the waist; work the obliques with a standing twist; She rotates her torso left and right.;
  do a few trunk twists; turn your upper body each way; do a torso twist; twist from side to side; twist at the waist;
  act like a washing machine with your upper body; pretend to wring out your back by twisting; show me a waist
  rotation; turn your chest back and forth with your feet planted; rotate your trunk; loosen your spine by twisting
  each way; twist your body; He twists his torso.; A person is twisting at the waist.; The woman is rotating her upper
  body from side to side.; swivel your upper body
punch with left hand: >-
  throw a SIDE jab; punch the air with your SIDE fist; hit out with your SIDE; please do a SIDE-handed punch; a person
  jabs with the SIDE arm; a straight SIDE punch; shoot your SIDE fist forward; strike with the SIDE hand; pop out a
  quick SIDE jab; could you show a SIDE cross; the boxer snaps out his SIDE fist; SIDE fist strike; thump the air
  SIDE-handed; let fly with your SIDE fist; go pow with your SIDE fist; bop the air with your SIDE fist; snap out that
  SIDE straight; throw a stage punch with the SIDE hand; please give a blow of SIDE fist in air; hit the air by SIDE
  fist; a person punches forward with their SIDE arm; a man thrusts his SIDE fist out; sock the air with your SIDE;
  fire off a SIDE cross; slug the air SIDE-handed; He punches straight ahead.; give it a right hook; smack the bag
  with your fist; throw a single punch; do a punch with your SIDE hand; throw a SIDE punch; act like you're hitting a
  bag with your SIDE fist; pretend to punch with the SIDE hand; show me your SIDE jab; make a fist with your SIDE hand
  and thrust it forward; hit the air with your SIDE hand; use your SIDE arm to punch; jab with the SIDE; take a swing
  with your SIDE fist; He punches with his SIDE hand.; A person is throwing a SIDE jab.; The woman is punching the air
  with her SIDE fist.; drive your SIDE fist straight out
talk: >-
  talk with your hands; gesture as if speaking; pretend to give a speech; please mime a conversation; a person stands
  chatting with hand gestures; conversational gesturing; act like you're explaining something; have a pretend natter;
  move your hands like a presenter; could you gesticulate like a lecturer; the speaker illustrates her points by hand;
  speaking gestures; make like you're chatting; mime telling a story; speak with your hands; pretend you're telling me
  a story; go blah blah blah with gestures; gesture like you're giving a pep talk; deliver a monologue; please make
  gestures like speaking; do as you explain something; a person stands and gestures while speaking; a man moves his
  hands in conversation; conversational gestures; give a speech; hold forth like a lecturer; mime having a natter;
  gesticulate as if presenting; The speaker gestures to the audience while presenting.; move your hands as you speak;
  act like you're talking; pretend to have a conversation; do some talking gestures; move like a public speaker; show
  me how people gesture when they speak; use your hands like you're explaining; pretend to give a presentation; act
  like a teacher giving a lesson; make hand movements as if chatting; gesticulate; He is talking.; A person is
  explaining something with their hands.; The woman is giving a speech.; pretend to chat with a friend
stand: >-
  stand still; stand up straight; just stand there; please take a neutral stance; a person stands motionless; an
  upright standing pose; stand with your arms at your sides; return to your default posture; be on your feet,
  perfectly still; could you stand normally; the figure remains erect and still; neutral position; straighten up;
  stand like a statue; stand upright; stand up nice and straight; just stand there like a good robot; stand tall, arms
  by your sides; take a neutral standing position; please be in standing position; stay straight on the feet; a person
  stands in place; a man is standing with his arms at his sides; neutral stance; stand to attention; default upright
  pose; stand straight as a post; remain on your feet, upright and relaxed; The man just stands there doing nothing.;
  keep your position and wait; stay standing for now; A figure is motionless.; chill out where you are; stay still; be
  still; act like a statue; pretend you're a statue; do a normal standing pose; show me your neutral pose; keep your
  body upright and still; stand in place; rest your arms at your sides and stand; stay put on your feet; He stands.; A
  person is standing still.; The woman is standing upright.; simply stand
idle: >-
  hang around; loiter; act like you're waiting for a bus; please just idle; a person waits, shifting their weight; an
  idle animation; kill some time; fidget a little where you are; chill out for a bit; could you hang about casually;
  the man lingers, looking bored; waiting around; twiddle your thumbs; loaf about on the spot; wait about like you're
  bored; fidget like you're waiting your turn; just chill and shift your weight between sets; loiter as though waiting
  for someone; please do like waiting the bus; stay there passing the time; a person idly shifts their weight; a man
  stands around waiting; idle animation; cool your heels; bide your time; linger like you're in a queue; act bored;
  pretend you're waiting in line; do some idle fidgeting; move like someone waiting for a friend; show me how you pass
  the time; hang out for a while; shift your weight from foot to foot; stand around casually; act like you're waiting
  for something; fidget about; He is waiting around.; A person is standing idly.; The woman is fidgeting while she
  waits.; look like you have time to kill
bow: >-
  take a bow; bow to the audience; bend at the waist in greeting; please bow politely; a person bows respectfully; a
  formal bow; do a Japanese greeting; incline your upper body in respect; bow like a butler; could you give a deep
  bow; the performer bows at the curtain call; bowing; bow down before royalty; thank the crowd with a bow; bend over
  to say thank you like a magician; do a bow like at the end of the school play; hinge forward and bow to your
  partner; take your curtain call; please make a bow of respect; incline the body for greeting as Japanese; a person
  bows from the waist; a man bends forward respectfully and straightens; formal bow; make an obeisance; pay your
  respects with a bow; give a gentlemanly bow; The actor takes his bow.; bow before the queen; bend forward as a
  greeting; do a bow; give a bow; act like a performer thanking the audience with a bow; pretend you're bowing to a
  king; show respect by bowing; bend forward politely; lower your head and chest in greeting; greet us with a bow; bow
  to say thanks; bow down; He bows.; A person is taking a bow.; The woman is bowing politely.; apologize with a bow
curtsey: >-
  curtsy; drop a curtsey; bob like a lady meeting the queen; please curtsy politely; a girl dips with a foot behind,
  holding her skirt; a dainty curtsy; greet us like a princess; do a ballerina's reverence; hold out your dress and
  dip; could you curtsey for the king; the maid bobs a curtsy; curtseying; give a ladylike dip; do a debutante's
  curtsy; drop a curtsy; do a princess curtsy; hold your pretend dress and dip; foot behind and dip into a curtsy;
  sink into a courtly curtsey; please make reverence like a lady; greet the queen as woman with bending knees; a
  person curtsies; a woman crosses a foot behind and dips politely; curtsy motion; bob like a parlour maid; curtsy
  like a debutante; do a curtsy; give a curtsey; act like a princess and curtsy; pretend you're a lady greeting
  royalty; show me a curtsy; put a foot behind the other and bend your knees politely; lift your skirt a little and
  dip; thank the audience with a curtsy; make a little curtsey; greet us with a curtsy; She curtsies.; A person is
  doing a curtsey.; The woman is curtsying to the queen.; dip like a ballerina taking her applause
lean left: >-
  lean to your SIDE; tilt your body SIDE; bend sideways to the SIDE; please tip your torso to the SIDE; a person leans
  over towards the SIDE; a SIDE side bend; list to the SIDE; slant your upper body SIDE; incline SIDE from the waist;
  could you lean over SIDE; the woman tilts her trunk to her SIDE; leaning SIDE; drop your shoulders over to the SIDE;
  angle your chest sideways to the SIDE; tilt to the SIDE; tip over to the SIDE like a little teapot; go all slanty to
  the SIDE; side bend to your SIDE; incline your body toward the SIDE; please bend the body at SIDE side; make
  inclination to SIDE; a person leans their torso to the SIDE; a man bends sideways toward his SIDE; torso roll SIDE;
  list to the SIDE like a ship; bend SIDE like a tree in the wind; tip your shoulders over to the SIDE; The man tilts
  to one side.; bend your body over to the right; lean way left; do a side bend to the SIDE; lean your body SIDE; tilt
  over to your SIDE; act like the wind is bending you to the SIDE; pretend you're a tower leaning SIDE; show me a lean
  to the SIDE; move your upper body over to the SIDE; bend to the SIDE at the waist; lean SIDE to see around someone;
  tip sideways to the SIDE; He leans to the SIDE.; A person is tilting to their SIDE.; The woman is bending sideways
  to her SIDE.; lean a little SIDE
stretch: >-
  have a good stretch; stretch your muscles; stretch yourself out; please do some stretching; a person stretches the
  arms and back; a full body stretch; work the kinks out; lengthen your whole body; ease your stiff back with a
  stretch; could you stretch your arms; the athlete reaches up and elongates the spine; overhead stretching; give your
  limbs a stretch; take a stretch break; do a big stretchy stretch; make yourself long like elastic; lengthen out and
  stretch those muscles; stretch out your stiff limbs; please make stretching; elongate the arms and body; a person
  stretches their arms and back; a man stands and stretches his upper body; stretch routine; stretch like a cat; ease
  your stiff muscles with a stretch; reach long and feel the stretch; The runner stretches before the race.; give
  yourself a nice long stretch; He wakes up and stretches.; do a stretch; stretch out; stretch your body; act like
  you're stiff and need a stretch; pretend you've been sitting all day and stretch; show me how you stretch; reach
  your arms up and lengthen your back; do a morning stretch; stretch your back and shoulders; do some stretches; He
  stretches.; A person is stretching.; The woman is stretching her arms overhead.; relieve your tight muscles by
  stretching
yawn: >-
  do a big yawn; act sleepy; yawn like you just woke up; please show me you're tired; a drowsy person yawns and
  stretches; a sleepy yawn; look like it's past your bedtime; act knackered and yawn; cover a yawn; could you pretend
  to be drowsy; the man yawns widely; yawning; do a morning yawn; make like you're ready for a nap; give a big yawn;
  act all sleepy; do a yawn like it's bedtime; yawn it out, sleepyhead; yawn as though just waking; please make
  yawning like tired; show you have much sleep; a person yawns and stretches; a man yawns drowsily; yawn gesture;
  stifle a yawn; look ready for a nap; yawn your head off; act drowsy like you were up all night; do a yawn; act
  tired; pretend you're sleepy; show me a yawn; look exhausted and yawn; let out a yawn; put your hand over your mouth
  and yawn; pretend you're about to nod off; act like you need sleep; yawn like it's late at night; He yawns.; A
  person is yawning.; The woman is sleepy and yawning.; move like someone barely awake
reach down with left hand: >-
  reach for the floor with your SIDE hand; bend and touch the ground with your SIDE; stoop with your SIDE arm lowered;
  please reach low using the SIDE hand; a person reaches downward with the SIDE arm; a low SIDE-handed reach; mime
  picking something off the ground with your SIDE hand; get your SIDE hand down low; dip down and extend your SIDE arm
  to the floor; could you lower your SIDE hand to the ground; the man stoops to reach with his SIDE hand; SIDE arm
  floor reach; go for something by your feet with your SIDE hand; stretch your SIDE hand downwards; stoop and reach
  low with your SIDE hand; pretend to pick a daisy with your SIDE hand; put your SIDE hand way down low; hinge and
  reach your SIDE hand down; stoop as if for a dropped coin with the SIDE hand; please bring SIDE hand down near the
  floor; go down with SIDE hand like taking something; a person bends and reaches downward with their SIDE arm; a man
  stoops to lower his SIDE hand toward the ground; SIDE arm low reach; dip down with your SIDE hand; stretch your SIDE
  hand floorward; bend and grope low with the SIDE hand; mime scooping something up with your SIDE hand; She picks a
  coin off the ground.; bend over and touch the ground; grab the thing by your feet; do a low reach with your SIDE
  hand; pretend to pick something up with your SIDE hand; act like you dropped your keys and reach with your SIDE
  hand; show me how you reach the ground with your SIDE arm; bend down and put your SIDE hand near the floor; move
  your SIDE hand down to the ground; use your SIDE arm to reach something low; touch the floor with your SIDE hand;
  reach toward the ground on your SIDE hand; lean down with your SIDE arm stretched out; He reaches down with his SIDE
  hand.; A person is bending to pick something up with the SIDE hand.; The woman is reaching to the floor with her
  SIDE arm.; pretend to pick a flower with your SIDE hand
reach forward: >-
  reach out in front of you; extend your arm to grab something ahead; reach out; please stretch forward as if to take
  something; a person reaches for something in front; a forward reach; lean in and reach; make a grab at the air
  ahead; reach as far ahead as you can; could you reach outwards to the front; the woman extends towards an object
  before her; reaching ahead; try to touch something just beyond you; mime reaching across a counter; reach out in
  front; reach like you want the cookie in front of you; do grabby reaching straight ahead; extend and reach out long
  to the front; reach out for something just beyond your grasp; please extend the arm to front like taking; make
  reaching to ahead; a person reaches for something in front of them; a man leans and extends his arm ahead to grasp;
  forward reach; stretch out for something ahead; make a grab straight in front; reach across an imaginary table;
  strain forward with an outstretched hand; do a forward reach; reach ahead; act like you're grabbing something in
  front of you; pretend to take something off a shelf ahead; show me how far forward you can reach; move your arm out
  to get something; put your hand out to grab something; reach for something; lean forward with your arm extended; try
  to get something far in front of you; He reaches forward.; A person is reaching out for something.; The woman is
  stretching her hand out to take something.; reach straight out
squat: >-
  do a squat; bend your knees and come back up; pop a squat; please squat; a person performs a bodyweight squat; an
  air squat; give me some squats; sink your hips and rise; do a half squat; could you do knee bends; the athlete dips
  into a squat; squatting exercise; show me your squat form; do a quick shallow squat; bend your knees down and up
  like sitting on a pretend chair; bob your bottom down and up; hips back, give me a bodyweight squat; dip at the
  knees and rise; please make the squat exercise; do flexion of the knees down and up; a person performs a squat; a
  man bends his knees and comes back up; standard squat; do a knee bend; knock out an air squat; pop a shallow squat;
  work those quads with a squat; The athlete performs squats.; bend at the knees and come up again; sit back into a
  squat; squat down; do some squats; act like you're doing squats for leg day; pretend to sit on an invisible chair
  and get up; show me a squat; bend your knees and lower your hips; go down and up on your legs; do a regular squat;
  exercise your thighs by squatting; do a little squat; He squats.; A person is doing squats.; The woman is squatting
  down and getting up.; lower yourself into a squat
deep squat: >-
  squat all the way down; do a full squat; go ass to grass; please squat as low as you can; a person drops the hips to
  the heels and rises; a full-depth squat; squat below parallel; sink into a really low squat; do a deep knee bend;
  could you squat way down to the floor; the lifter bottoms out in a squat; deep squatting; get your bum to your
  heels; do a rock-bottom squat; squat so your bottom nearly touches the floor; do the lowest squat ever; ass to
  grass; sink into the fullest squat and rise; please make squat very profound; do the squat until most low; a person
  squats very deeply; a man lowers his hips to his heels and stands again; full-depth squat; do a full knee bend; drop
  into a rock-bottom squat; squat as low as you can go; do a deep squat; do a low squat; squat really low; act like a
  weightlifter squatting to full depth; pretend to sit on a tiny stool in a very low squat; show me your deepest
  squat; bend your knees all the way; lower your hips all the way to your ankles; go into a full squat; squat down
  deep; He does a deep squat.; A person is squatting all the way down.; The woman is sinking into a very low squat.;
  make your squat as deep as possible
crouch: >-
  crouch down; get low and stay there; hunker down; please duck down; a person stays in a crouch; a crouched position;
  keep low; take cover down low; get down on your haunches; could you remain crouching; the man huddles low on bent
  legs; crouching in place; duck; make yourself low to the ground; get down small like you're hiding; duck down and
  stay there; get low and stay low; sink to your haunches and remain there; please stay in low crouched position; make
  yourself down and small; a person crouches down; a man stays ducked close to the ground; crouched posture; duck and
  stay low; scrunch down; take cover in a crouch; stay down on your haunches; get down into a crouch; duck!; do a
  crouch; get down low; act like you're hiding behind a low wall; pretend to take cover; move like a catcher
  crouching; show me a crouch; bend your legs and stay low; make yourself small; stay crouched; duck to hide; He
  crouches.; A person is crouching low.; The woman is ducking down.; go into a crouching position
lunge: >-
  do a lunge; step forward and drop your back knee; give me some lunges; please lunge forward; a person sinks into a
  split stance; a forward lunge; do a split squat; take a big step and dip; work your legs with lunges; could you
  demonstrate lunging; the athlete lunges and pushes back up; lunge exercise; drop into a runner's lunge; bend your
  front knee with the other leg far behind; take a big step and dip down low; do the big-step bendy knee exercise;
  step out and drop that back knee; sink into a long forward lunge; please make the lunge exercise; put a leg in front
  and go down; a person performs a forward lunge; a man steps ahead and lowers his rear knee; lunge rep; give me
  lunges; dip in a split stance; lunge it out for those glutes; The athlete lunges.; do some lunges; do a forward
  lunge; act like you're doing lunges for a workout; pretend you're a fencer lunging; show me a lunge; step out far
  and bend both knees; put a foot forward and lower your back knee; exercise your legs by lunging; go into a lunge;
  get in a lunge position; He lunges.; A person is doing lunges.; The woman is stepping into a lunge.; lunge down and
  come back up
touch toes: >-
  touch your toes; bend over and reach your feet; do a forward fold; please reach for your toes; a person folds at the
  hips to touch the feet; a standing toe touch; get your fingertips to your shoes; stretch your hamstrings by bending
  down; hands to your feet with straight legs; can you reach your ankles; the gymnast bends double and taps her toes;
  toe touches; hang forward to your tootsies; fold over and touch your feet; reach for your toes; tickle your
  tootsies; bend right over and touch your feet; forward fold, fingers to toes; fold at the waist until your fingers
  meet your shoes; please touch the fingers of the feet; bend for put hands on the feet; a person bends down to touch
  their toes; a man reaches both hands to his feet with straight legs; toe touch; do a standing hamstring fold; tap
  your shoes with your fingertips; hang down to your ankles; do a standing forward bend; do a toe touch; try to touch
  your feet; bend down to your toes; act like you're testing your flexibility by touching your toes; pretend it's gym
  class and touch your toes; show me you can reach your toes; keep your legs straight and reach for your feet; put
  your hands on your toes; stretch down to your feet; bring your fingers down to your shoes; He touches his toes.; A
  person is bending over to touch their feet.; The woman is reaching for her toes.; do a hamstring stretch down to
  your toes
lift left knee: >-
  raise your SIDE knee; SIDE knee up; bring your SIDE knee to your chest; please lift your SIDE leg, bent; a person
  draws the SIDE knee upward; a SIDE knee raise; hike up your SIDE knee; get your SIDE thigh level; pick your SIDE
  foot up off the floor; could you hoist your SIDE knee to hip height; the woman lifts her bent SIDE leg; SIDE knee
  lift; drive the SIDE knee high; pull up your SIDE knee; put your SIDE knee up like a flamingo; bring your SIDE knee
  up to your tummy; drive the SIDE knee up; draw the SIDE knee up before you; please put in high the SIDE knee; make
  up the knee of SIDE leg; a person raises their SIDE knee; a man lifts his bent SIDE leg to hip height; SIDE hip
  flexion, knee bent; hike your SIDE knee up; SIDE knee to chest; do a SIDE knee raise; pick your SIDE knee up high;
  He brings one knee up.; get your left foot off the floor; raise a leg; do a knee lift on the SIDE; bring up your
  SIDE knee; act like a flamingo with your SIDE leg up; pretend to bounce a ball on your SIDE knee; show me your SIDE
  knee up high; move your SIDE knee toward your chest; raise your SIDE leg with the knee bent; lift your SIDE foot off
  the ground; put your SIDE knee in the air; raise your SIDE thigh; He lifts his SIDE knee.; A person is raising the
  SIDE knee.; The woman is bringing her SIDE knee up.; bend your SIDE leg and lift it
jump: >-
  jump up; hop; leap into the air; please jump on the spot; a person springs straight up; a vertical jump; get some
  air; get both feet off the ground; do a little hop; can you jump for me; the man jumps and lands in place; jumping
  up and down; spring upwards; show me your hops; leap straight up; go boing up in the air; do a big jump up high;
  explode up, vertical jump; spring into the air on the spot; please make a jump to up; go in the air with both feet;
  a person jumps in place; a man hops straight up and lands; vertical jump; hop up; pop up like a jack-in-the-box;
  jump as high as you can; The boy leaps into the air.; do a jump; jump in the air; jump high; act like a basketball
  player jumping for a rebound; pretend to jump for something above you; show me how high you can jump; push off the
  ground with both feet; do a hop; bend your knees and spring up; leap up; He jumps.; A person is jumping up.; The
  woman is hopping in place.; jump straight up
jump forward: >-
  leap ahead; do a broad jump; hop forwards; please jump out in front; a person springs forward off both feet; a
  standing long jump; bound ahead; jump as far as you can; jump over an imaginary puddle; could you take a leap
  forward; the athlete jumps for distance; a forward hop; bunny hop ahead; launch yourself forwards and land; jump
  over a pretend puddle; do a bunny hop forwards; broad jump, go for distance; spring forward as if over a ditch;
  please make a jump to front; jump far ahead with both feet; a person jumps forwards; a man leaps ahead and lands on
  both feet; horizontal jump, forward; do a standing long jump; bound forward; hop ahead like a kangaroo; take a
  flying leap forwards; do a forward jump; do a long jump; jump ahead; act like a frog leaping forward; pretend to
  jump across a gap; move like a kangaroo jumping ahead; show me how far you can jump; push off with both feet and
  land further ahead; leap forward; jump to the front; He jumps forward.; A person is leaping ahead.; The woman is
  hopping forward with both feet.; jump across an imaginary stream
jumping jack: >-
  do jumping jacks; do star jumps; jump your arms and legs out and in; please give me some jacks; a person does
  side-straddle hops; a star jump; jump with feet apart and hands overhead; bang out some jumping jacks; make a star
  shape as you jump; could you do PE star jumps; the recruit performs jumping jacks; jumping jack exercise; hop wide
  and narrow while swinging your arms up; cardio jacks; jump out and in like a starfish; jump and make a star shape;
  jacks, let's go; spring open and shut with arms and legs; please jump with opening arms and legs; make the exercise
  of jumping star; a person does jumping jacks; a man jumps spreading his legs while swinging his arms overhead;
  side-straddle hop; bang out some jacks; do jumping stars; hop your feet wide and swing your arms up; give me cardio
  jacks; do a jumping jack; do a star jump; start doing jumping jacks; act like it's gym class and do jumping jacks;
  pretend you're a jumping starfish; show me some star jumps; jump with your arms and legs opening and closing; get
  your heart rate up with jumping jacks; jump your feet apart and bring your hands over your head; exercise with star
  jumps; He does jumping jacks.; A person is doing star jumps.; The woman is doing jumping jacks.; jump into an X
  shape and back
jog on the spot: >-
  run in place; jog where you are; run on the spot; please jog in place; a person jogs while staying put; stationary
  jogging; pretend you're on a treadmill; trot on the same spot; do a standing run; could you run just where you
  stand; the runner jogs in position at a red light; spot running; keep your feet jogging but stay there; on-the-spot
  jog; run but stay right where you are; do pretend running on the spot; keep those feet jogging in place; mime
  running while staying on your mark; please run in the same place; make jogging at same point; a person jogs in
  place; a man runs on the spot; stationary jog; trot in place; jog like you're on a treadmill; do spot running; jog
  in place like a runner at a red light; do a jog in place; do a stationary run; act like you're running on a
  treadmill; pretend to run while staying in place; move like a jogger waiting to cross the road; show me running on
  the spot; move your legs like running but stay here; run where you're standing; jog in the same place; get some
  cardio by running in place; He jogs on the spot.; A person is running in place.; The woman is jogging in the same
  spot.; start jogging in place
warm up: >-
  limber up; loosen up; do your warm-up routine; please get ready for exercise; an athlete warms up before a race; a
  pre-workout warmup; shake out your arms and legs; get the blood flowing; do some loosening exercises; could you warm
  your muscles up; the player gets loose before the game; warming up; prep your body for a workout; do some light
  mobility drills; get your body ready for sports day; do the getting-ready exercises; loosen up before the workout;
  shake out like an actor before the show; please make warming exercises; heat the muscles before sport; a person does
  warm-up movements; a man loosens his arms and legs before exercise; warmup routine; get loose; do some light
  pre-game drills; shake out your limbs like an athlete; do a warm-up; do some warm-up exercises; act like an athlete
  getting ready; pretend you're about to compete and loosen up; move like a runner loosening up; show me how you warm
  up; shake your limbs loose; get your muscles ready for sport; warm your body up before training; loosen your joints;
  He warms up.; A person is warming up for a workout.; The woman is limbering up.; prepare yourself for exercise
argue: >-
  have an argument; act like you're having a row; gesture angrily; please mime a heated dispute; a person quarrels
  with sharp hand movements; a shouting match; rant and rave; give someone a piece of your mind; bicker; could you
  pretend to tell somebody off; the man protests furiously with his arms; arguing; have a proper barney; act out a
  squabble; quarrel; act like grown-ups having a row; tell somebody off really crossly; dispute the call with angry
  hands; play a heated altercation; please make like angry discussion; do a dispute with strong gestures; a person
  argues with someone; a man gestures angrily in a disagreement; argument gestures; have a shouting match; act like
  you're arguing; pretend to yell at someone; do an angry rant; move like someone in a heated debate; show me an
  argument; throw your hands about in anger; scold someone; complain angrily with your hands; pretend to disagree
  strongly; act like a couple quarrelling; He argues.; A person is having an argument.; The woman is shouting and
  gesturing angrily.; get into a heated discussion
laugh: >-
  crack up; have a good laugh; giggle; please act like you heard a great joke; a person shakes with laughter; a belly
  laugh; burst out laughing; be in stitches; chuckle; could you roar with laughter; the woman doubles up laughing; a
  fit of the giggles; laugh your head off; guffaw; do a big giggle; go ha ha ha; big belly laugh, work that core; roar
  with laughter; please make laughing; do like something is very funny; a person laughs heartily; a man shakes with
  laughter; laughter animation; split your sides; have a good chuckle; act like you're in stitches; She cracks up.;
  that was funny so laugh; do a laugh; start laughing; act like something is hilarious; pretend to laugh; show me how
  you laugh; laugh out loud; hold your belly and laugh; react to a funny joke; laugh really hard; let your shoulders
  shake with laughter; He laughs.; A person is giggling.; The woman is laughing hard.; act amused
cry: >-
  sob; burst into tears; weep into your hands; please pretend to cry; a person wipes away tears; a crying fit; bawl
  your eyes out; have a blub; turn on the waterworks; could you act tearful; the child sobs with face in hands;
  weeping; go boo hoo; break down and wail; weep; cry like a baby; let the tears out; break down sobbing; please make
  crying; do like tears are falling; a person sobs into their hands; a woman wipes her eyes while crying; crying
  animation; have a good blubber; The toddler cries.; show me how you look crying; start crying; do a fake cry; act
  like you're crying; pretend to sob; show me tears; cover your face and weep; rub your eyes and sniffle; act upset
  and cry; shed some tears; cry like you watched a sad movie; He cries.; A person is sobbing.; The woman is in tears.;
  wipe the tears from your eyes
shiver: >-
  act cold; shake like you're chilly; tremble with cold; please pretend it's icy in here; a person hugs themselves and
  shivers; a cold shudder; go brrr; rub your arms for warmth; act like it's really nippy; could you shiver for us; the
  man quivers in the winter wind; shivering; act chilled to the bone; make your teeth chatter from the frost; act like
  you're a chilly snowman shaking; shake like you just had an ice bath; play it chilled to the bone; please do like
  you have much cold; make trembling of winter; a person shivers and hugs themselves; a man rubs his arms as if cold;
  cold shiver animation; shudder from the chill; act like your teeth are chattering; quiver in the icy wind; huddle
  and shake like it's snowing; It is so cold that he shakes.; pretend it's the North Pole and you're cold; do a
  shiver; start shivering; act like you're very cold; pretend you're out in the snow in a T-shirt; move like someone
  with the chills; show me you're cold; wrap your arms around yourself and shake; shake from the cold; try to keep
  warm by hugging yourself; tremble like it's winter; He shivers.; A person is shaking with cold.; The woman is cold
  and trembling.; look chilly
cower: >-
  act scared; cringe in fear; shrink away in terror; please look frightened; a person recoils and shields their face;
  a fearful flinch; act like you've seen a ghost; be terrified; quail before a monster; could you pretend to be
  afraid; the child cowers behind raised arms; cowering; act spooked; huddle up in fright; act like you saw a scary
  monster; be a scaredy-cat; flinch and cover up like you're terrified; recoil in terror; please do like you have much
  fear; show you are very afraid; a person shrinks back frightened; a man cowers behind his arms; fear reaction; quail
  in dread; look like you've seen a ghost; act scared out of your wits; shrink away in fright; He shrinks away in
  horror.; show me your scared pose; act afraid; do a scared pose; pretend you're terrified; move like a frightened
  child; show fear; hide behind your arms; be scared; shrink back and cover your head; react like something gave you a
  fright; flinch in fear; He cowers.; A person is frightened.; The woman is cringing in terror.; pretend there's a big
  scary spider
rejoice: >-
  act overjoyed; be ecstatic; show pure delight; please act really happy; a person is beside themselves with joy; an
  outburst of happiness; act like you won the lottery; be over the moon; show us you're thrilled to bits; could you
  look elated; the woman exults at wonderful news; jubilation; go wild with glee; rejoicing; be overjoyed; act like
  you just got a puppy; be super duper happy; celebrate that personal best; play pure elation; please show very big
  happiness; do like you receive wonderful news; a person acts delighted; a woman celebrates with joyful movements;
  joy animation; exult; bubble over with glee; act happy; be joyful; pretend you got the best news ever; do a burst of
  joy; move like someone overjoyed; show me how happy you are; express joy with your whole body; act delighted; be
  really excited and happy; react like you passed your exams; He rejoices.; A person is very happy.; The woman is
  overjoyed.; show happiness
drink: >-
  take a sip; mime drinking a glass of water; have a swig; please pretend to sip tea; a person lifts a cup to the
  mouth; a drinking motion; down a pint; chug an imaginary soda; knock back a drink; could you act like you're having
  coffee; the man gulps from a bottle; sipping a cuppa; bottoms up; quench your thirst; pretend to drink your juice;
  go glug glug with a cup; hydrate, take a swig; mime draining a goblet; please do like drinking water; bring the
  glass to mouth; a person drinks from a cup; a man raises a bottle to his lips and tips it back; drinking motion; wet
  your whistle; gulp down an imaginary coffee; She sips her wine.; drink this; have a drink; pretend to drink; act
  like you're thirsty and drink; do a drinking gesture; show me how you drink; bring a cup to your lips; drink some
  water; tip a glass into your mouth; sip your coffee; take a gulp from a bottle; He drinks.; A person is drinking
  water.; The woman is sipping from a mug.; pretend to have a beer
wash a window: >-
  clean the window; wipe the glass; pretend to squeegee a pane; please mime window cleaning; a person rubs a cloth
  over a window; window washing; polish an imaginary mirror; scrub the glass in circles; act like a window cleaner;
  could you make the windows sparkle; the cleaner wipes a vertical surface; wiping down a pane; buff the glass in
  front of you; sponge off a windowpane; pretend to make the window all shiny; rub the window squeaky clean; big
  wiping circles like you're cleaning a pane; mime a window cleaner at work; please do cleaning of the window; pass
  the cloth on the glass; a person wipes a window; a man scrubs a vertical surface in front of him; window wiping
  motion; squeegee a pane; polish a mirror; buff the smears off the glass; sponge down the windows; wash the windows;
  pretend to clean a window; act like you're wiping glass; do some window cleaning; move like a window washer; show me
  how you clean windows; move your hand in circles on the glass; wipe a mirror clean; get the dirt off the window;
  clean the glass with a cloth; He washes a window.; A person is cleaning the windows.; The woman is wiping a glass
  pane.; pretend to wipe a foggy window
mop: >-
  mop the floor; swab the deck; pretend to push a mop; please mime mopping; a janitor mops back and forth; floor
  mopping; mop up a spill; wash the floor with a long handle; give the lino a going over; could you act like you're
  cleaning the floor; the caretaker swishes a mop about; mopping motions; swish an imaginary mop over the tiles; do
  the floors; pretend to wash the floor with a mop; go swish swish with a mop; push and pull that mop; mime a janitor
  mopping; please do cleaning of floor with mop; pass the mop; a person mops the ground; a man moves a mop back and
  forth; mopping motion; give the floor a good mopping; swab the tiles; slosh a mop about; The cleaner mops the
  corridor.; do some mopping; pretend to mop; act like a janitor with a mop; move like someone mopping; show me how
  you mop; clean the floor with a mop; hold a mop and swing it across the floor; wash the floor; mop up the water;
  wipe up the dirty floor with a mop; He mops.; A person is mopping the floor.; The woman is cleaning the floor with a
  mop.; start mopping
swat a fly: >-
  swat that bug; shoo a fly away; bat at a mosquito; please pretend a wasp is bothering you; a person swipes at an
  insect; fly swatting; smack a gnat out of the air; flap away the midges; whack a buzzing fly; could you mime using a
  flyswatter; the camper slaps at mosquitoes; shooing insects; fend off a pesky bee; try to squash a bluebottle; shoo
  a fly; get that buzzy bug; smack the pesky mosquito; quick hands, swat that bug; flail at a bothersome insect;
  please chase the fly with hand; hit the mosquito in the air; a person swats at an insect; a man swipes at a fly
  around his head; fly swatting motion; bat away a wasp; whack a gnat; fend off the midges; slap at a buzzing pest;
  pretend to swat a fly; act like a fly is buzzing around you; do a fly swat; move like someone bothered by
  mosquitoes; show me how you swat bugs; swipe your hand at an insect; kill that fly; chase away a bee; wave away the
  flies; try to hit a mosquito; He swats a fly.; A person is swatting at bugs.; The woman is shooing a wasp away.; get
  rid of an annoying fly
direct traffic: >-
  be a traffic cop; wave the cars through; signal to the drivers; please mime controlling traffic; a police officer
  directs vehicles; traffic control signals; act like a crossing guard; guide the cars with your arms; do a lollipop
  lady impression; could you marshal the traffic; the warden motions lorries onward; directing cars; act like a road
  flagger; keep the vehicles moving with hand signals; tell the cars where to go with your arms; play the police
  officer waving cars; big arm signals, wave those cars through; mime a policeman on point duty; please regulate the
  cars as police; make signals for the circulation of cars; a person directs vehicles with their arms; a man signals
  cars to pass; traffic control gestures; marshal the vehicles; keep the traffic flowing; wave the lorries on like a
  road flagger; act like a traffic officer; pretend to direct cars; do some traffic signals with your arms; move like
  a traffic policeman; show the drivers where to go; use your arms to wave vehicles along; control the traffic; guide
  cars through a junction; pretend the traffic lights are broken and direct the cars; be a parking attendant waving
  cars in; He directs traffic.; A person is signalling to cars.; The woman is directing the traffic.; manage the cars
  with hand signals
roll forearms: >-
  roll your arms around each other; circle your forearms over each other; do the roly-poly arms; please wind the
  bobbin up; a person rotates the forearms around each other at the chest; a forearm roll; tumble your fists over each
  other; do the rolling hands move; roll your arms like wheels on the bus; could you twirl your forearms in front of
  you; the woman winds hand over hand; arm rolling; spin your forearms like winding wool; churn your forearms round
  and round; circle your forearms around each other; do roly-poly arms; wind the bobbin up; roll those arms over each
  other; tumble your hands over each other before your chest; please turn the forearms around each other; make a mill
  with the forearms; a person rotates their forearms around each other; a man rolls his fists over each other in front
  of him; forearm roll; do the wheels on the bus arms; twirl your forearms like winding wool; do the arm roll; churn
  your forearms round like a paddle wheel; do a forearm roll; roll your hands; act like you're winding yarn round your
  forearms; pretend your forearms are a spinning wheel; move your forearms in circles around each other; show me the
  rolling arms move; spin your fists around each other; roll your arms in front of your chest; make your hands go over
  and under each other; do the hand rolling motion; He rolls his forearms.; A person is circling their forearms around
  each other.; The woman is rolling her hands over each other.; rotate your lower arms round each other
act like a chicken: >-
  be a chicken; pretend you're a hen; flap and peck; please do a chicken impression; a person imitates a chicken with
  elbows as wings; a hen impersonation; cluck about like poultry; act like a rooster; go bawk bawk; could you mimic a
  chook; the man pecks and scratches like a farmyard bird; chicken mime; behave like a cockerel; make like a clucking
  hen; be a hen; go cluck cluck and flap; pretend you're a chicky pecking; elbows out and flap like a hen; play a
  farmyard fowl; please imitate the chicken; do same as a hen does; a person imitates a chicken; a man flaps his
  elbows and pecks like a bird; chicken imitation; do your rooster impression; peck and scratch like poultry;
  impersonate a clucking chook; pretend to be a chicken; do a chicken; move like a chicken; show me a hen; act like a
  hen; flap your elbows like chicken wings; tuck your hands in your armpits and flap; peck like a chicken; copy a
  rooster; cluck and flap your wings; He acts like a chicken.; A person is pretending to be a hen.; The woman is
  flapping like a chicken.; turn into a chicken
act like a monkey: >-
  be a monkey; go ape; scratch your armpits like a chimp; please do a monkey impression; a person imitates an ape; a
  chimpanzee impersonation; pretend you're a gorilla; go ooh ooh ah ah; monkey about like a baboon; could you mimic an
  orangutan; the child capers like a primate; monkey mime; behave like a cheeky chimp; make like an ape; be a chimp;
  be a cheeky monkey; get loose and move like an ape; play a gorilla; please imitate the monkey; do same as a
  chimpanzee does; a person imitates a monkey; a man scratches his armpits like an ape; primate imitation; do your
  baboon impression; go full orangutan; scratch and hoot like a chimp; impersonate King Kong; show me how a monkey
  moves; pretend to be a monkey; do a monkey; move like a monkey; show me a gorilla; act like an ape; scratch yourself
  like a monkey; swing your arms like a chimpanzee; monkey around; copy a chimp; beat your chest like a gorilla; He
  acts like a monkey.; A person is pretending to be an ape.; The woman is imitating a chimpanzee.; turn into a monkey
act like an elephant: >-
  be an elephant; swing your arm like a trunk; pretend you have a trunk; please do an elephant impression; a person
  imitates an elephant; an elephant impersonation; trumpet like an elephant; act like Dumbo; sway your trunk about;
  could you mimic a mammoth; the child dangles an arm from the nose like a trunk; elephant mime; behave like a jumbo;
  make like a pachyderm; make your arm a big long trunk; be Dumbo; swing that arm like an elephant's trunk; play a
  trumpeting elephant; please imitate the elephant; do same as animal with long trunk; a man sways his arm from his
  nose like a trunk; elephant imitation; do your pachyderm impression; raise your trunk and trumpet; be a woolly
  mammoth; impersonate Jumbo swinging his trunk; pretend to be an elephant; do an elephant; move like an elephant;
  show me an elephant; use your arm as a trunk; wave your trunk; hang your arm in front of your face like a trunk;
  copy an elephant; spray water with your trunk; act like a big elephant with a swinging trunk; He acts like an
  elephant.; A person is pretending to be an elephant.; The woman is swinging her arm like a trunk.; turn into an
  elephant
act like a dinosaur: >-
  be a dinosaur; do a T-rex; pretend you're a raptor; please do a dino impression; a person imitates a tyrannosaurus
  with tiny arms; a dinosaur impersonation; roar like a T. rex; go Jurassic; act like Godzilla; could you mimic a
  velociraptor; the child claws the air like a prehistoric beast; dino mime; behave like a tyrannosaur; go rawr with
  little dino arms; be a T-rex; go rawr like a dino; be a big scary dinosaur with tiny arms; elbows in, claws out,
  T-rex style; play a prehistoric predator; please imitate the dinosaur; do same as tyrannosaurus does; a person
  imitates a dinosaur; a man holds his arms like a raptor and roars; dinosaur imitation; do your velociraptor
  impression; go full Jurassic; be Godzilla; impersonate a roaring dino; pretend to be a dinosaur; do a dinosaur; move
  like a dinosaur; show me a T-rex; act like a raptor; hold your arms short like a T-rex; roar like a dinosaur; copy a
  tyrannosaurus; make little dinosaur claws; act like a dino on the hunt; He acts like a dinosaur.; A person is
  pretending to be a T-rex.; The woman is imitating a dinosaur.; turn into a dinosaur
box: >-
  shadowbox; do some boxing; throw combos like a boxer; please spar with the air; a boxer bobs and throws punches;
  shadow boxing; fight like Rocky; mix up jabs and hooks; show your boxing moves; could you box like a prizefighter;
  the fighter lets go a flurry of punches; a boxing workout; work an imaginary heavy bag; float like a butterfly and
  sting like a bee; be a boxer going pow pow pow; pretend you're in a boxing match; jab, cross, hook, keep them
  coming; play a prizefighter mid-bout; please make the boxing; do the sport of box with fists; a person shadow boxes;
  a man bobs and throws a flurry of punches; boxing combos; spar with the air; go a round like Rocky; bob and weave
  and throw hands; show some pugilism; The fighter throws combinations.; show me your boxing skills; go a round of
  shadowboxing; start boxing; act like a boxer; pretend to box; move like a boxer; show me some boxing; do a boxing
  round; keep punching with both fists; throw lots of punches; train like a boxer on a punching bag; do some sparring;
  He boxes.; A person is shadowboxing.; The woman is boxing.; have a pretend fist fight
kick with left foot: >-
  kick with your SIDE leg; do a SIDE front kick; boot an imaginary ball with your SIDE foot; please kick out
  SIDE-footed; a person kicks forward with the SIDE leg; a SIDE-footed kick; swing your SIDE foot out hard; punt with
  your SIDE; give it some welly with your SIDE foot; could you throw a kick with the SIDE leg; the footballer strikes
  with his SIDE boot; SIDE leg kicking; snap your SIDE foot forward; lash out at the air with your SIDE leg; throw a
  kick with the SIDE leg; boot a pretend ball with your SIDE foot; do a big kick with your SIDE leg; front kick, SIDE
  leg; lash out at the air with the SIDE foot; please give a kick by SIDE foot; hit the air with SIDE leg; a person
  kicks with their SIDE leg; a man swings his SIDE foot forward in a kick; SIDE leg kick; punt with your SIDE foot;
  snap your SIDE foot out; give the air a SIDE-footed boot; let fly with your SIDE leg; The striker kicks the ball.;
  lash out with your foot; show me a kung fu kick; kick the door; do a kick with your SIDE foot; act like a soccer
  player shooting with the SIDE foot; pretend to kick a ball with your SIDE leg; show me a SIDE kick; swing your SIDE
  leg forward fast; use your SIDE foot to kick; kick the air with your SIDE leg; take a penalty with your SIDE foot;
  give a kick on the SIDE leg; strike out with your SIDE foot; He kicks with his SIDE foot.; A person is kicking with
  the SIDE leg.; The woman is kicking her SIDE foot forward.; score a goal with your SIDE foot
karate: >-
  do karate; show me some martial arts; perform a kata; please do some kung fu; a person practises karate moves; a
  martial arts routine; go full Bruce Lee; fight like a black belt; bust out your ninja moves; could you demonstrate
  taekwondo; the karateka flows through strikes and kicks; karate demonstration; be the karate kid; show your dojo
  skills; do martial arts; go hi-yah like a ninja; be the Karate Kid; run through your kata; play a black belt showing
  their moves; please make the karate; do the Japanese fighting art; a person performs karate moves; a man does a
  martial arts routine of kicks and strikes; karate sequence; bust out some kung fu; go all Bruce Lee; show me your
  dojo moves; chop and kick like a sensei; The sensei shows his moves.; do some karate chops; do some karate moves;
  act like a karate master; pretend you're a kung fu fighter; move like a martial artist; show me karate; practice
  martial arts; use your hands and feet like a black belt; do a karate routine; fight like Jackie Chan; pretend you're
  in a kung fu movie; He does karate.; A person is doing martial arts.; The woman is practising karate.; show off your
  kung fu
karate punches: >-
  throw karate punches; punch like a karateka; do martial arts punching drills; please show some kung fu punches; a
  person punches from the hip in karate style; alternating karate fist strikes; do straight punches from a horse
  stance; practise your tsuki; fire off dojo punches; could you punch like a black belt; the martial artist drives out
  each fist in turn; karate punching practice; chamber your fists and strike; do taekwondo punches; throw martial arts
  punches; do hi-yah punches; punch like the Karate Kid; straight karate punches from the hip; drill punches like a
  black belt; please make the punches of karate; do fist strikes as karate man; a person does alternating karate
  punches; a man punches from the hip in a martial arts stance; tsuki drill; do kung fu fist strikes; practise your
  dojo punches; fire off reverse punches karate style; chamber your fists and punch like a sensei; do karate punches;
  act like a karate student drilling punches; pretend you're punching in karate class; punch like a martial artist;
  show me karate punching; thrust each fist out from your hip; do kung fu punching; practice your karate punch; punch
  karate style; throw straight martial arts punches with alternate fists; He throws karate punches.; A person is doing
  karate punches.; The woman is punching in karate style.; do some martial arts punches
block: >-
  block a punch; parry; deflect the blows; please show a defensive block; a person wards off strikes with the
  forearms; blocking moves; defend yourself; fend off an attack; knock incoming punches aside; could you do some
  martial arts blocks; the fighter covers up against hits; a forearm block; shield yourself from a strike; practise
  your parries; use your arms as a shield from the baddie's punches; knock the pretend hits away; defend, block those
  shots; ward off a rain of blows; please defend from the hits with arms; make defence against punch; a person blocks
  incoming strikes; a man deflects an attack with his forearms; defensive blocks; fend off an attacker; deflect the
  punches; do forearm blocks; turn the blows aside; do a block; act like you're blocking punches; pretend someone is
  attacking and block; move like a fighter defending; show me how you block; put your forearms up to deflect hits;
  protect yourself from punches; guard against the blows; block the attack; use your arms to knock strikes away; He
  blocks.; A person is blocking punches.; The woman is deflecting blows with her arms.; do some self-defense blocks
fighting stance: >-
  put up your dukes; get ready to fight; square up; please take a combat stance; a person stands with fists raised; a
  boxer's guard; fists up; assume a battle pose; get your guard up; could you stand like a fighter; the man settles
  into a sparring stance; fight-ready posture; adopt a martial arts ready position; look ready for a scrap; stand like
  you're ready to fight; get your fists ready like a superhero; guard up, chin down; square up for a fight; please
  take position of combat; be in ready pose for fighting; a person stands in a boxing guard; a man raises his fists
  ready to fight; combat stance; assume a battle-ready pose; get on guard; fists up and ready; adopt a sparring
  stance; do a fighting pose; act like you're about to fight; pretend a fight is about to start; get in a boxer's
  stance; show me your fighting stance; put your fists up; hold your fists in front of your face; stand ready for
  combat; get into fighting position; take a karate stance; He takes a fighting stance.; A person is standing with
  their guard up.; The woman is ready to fight.; prepare for battle
swing a sword: >-
  slash with a sword; wield a blade; fight like a knight; please mime a sword fight; a person swings an imaginary
  sword; swordplay; slice like a samurai; swing a lightsaber; hack away with a broadsword; could you brandish a
  katana; the warrior cuts through the air with a sabre; a sword slash; swashbuckle like a pirate; cleave with your
  cutlass; slash with a blade; be a knight going swish with your sword; have a pretend pirate sword fight; big cuts
  with that imaginary sword; play a swashbuckling duel; please fight with the sword; make cutting in air as samurai; a
  person swings a sword; a man slashes the air with a sabre; sword swing; wield a katana; brandish your cutlass; hack
  and slash with a broadsword; The pirate waves his cutlass.; pretend you have a sword; do a sword swing; act like a
  knight with a sword; pretend to sword fight; move like a samurai; show me your sword skills; swing your arm as if
  holding a blade; cut the air with a sword; use a sword; fight like a Jedi with a lightsaber; attack with an
  imaginary sword; He swings a sword.; A person is sword fighting.; The woman is slashing with a blade.; slay a dragon
  with your sword
referee: >-
  be a referee; make ref signals; call a foul; please act like an umpire; a referee signals a decision with the arms;
  officiating gestures; signal a penalty; ref the match; do some umpire hand signals; could you officiate a game; the
  official signals the call to the players; refereeing; gesture like a linesman; make the calls like a basketball ref;
  be the ref; pretend you're the whistle person in a match; do the umpire arm signs; signal the foul like a ref; play
  a match official making calls; please make signs of the arbiter; do gestures as football referee; a person makes
  referee signals; a man signals a penalty like an umpire; officiating signals; officiate a game; call the play like
  an umpire; signal offside; give the ref's hand signals; act like a referee; pretend to referee a game; do some
  referee signals; move like an umpire; show me a ref's signals; use your arms to signal a foul; be an umpire; signal
  a touchdown like a ref; make a referee's call; judge the match with arm signals; He referees.; A person is umpiring
  a game.; The woman is signalling like a referee.; imitate a soccer ref
pose like a bodybuilder: >-
  hit some bodybuilding poses; pose like Mr Olympia; do a posedown; please show a physique competition routine; a
  bodybuilder cycles through stage poses; a bodybuilding routine; pose like Arnold; hit a lat spread; show off your
  physique to the judges; could you do the most muscular pose; the muscleman poses on stage; bodybuilder posing; go
  through your muscle contest poses; be Mr Universe; do all the muscle man poses; pose like a strongman in a contest;
  run your posing routine, lat spread and side chest; play Mr Universe before the judges; please make poses of
  culturist; show the body as in bodybuilding competition; a person strikes bodybuilder poses; a man goes through a
  series of muscle poses; bodybuilding pose set; hit a most muscular; show off your physique like Mr Olympia; do a
  physique contest routine; act like a bodybuilder; pretend you're in a bodybuilding contest; do a bodybuilder pose;
  move like a bodybuilder on stage; show me your bodybuilding poses; be a bodybuilder; show off each muscle group in
  turn; strike some muscleman poses; pose like Schwarzenegger; pose for the judges of a muscle show; He poses like a
  bodybuilder.; A person is doing bodybuilding poses.; The woman is posing in a physique competition.; imitate a
  bodybuilder
dance: >-
  bust a move; have a boogie; show me your moves; please dance for us; a person dances; a little dance; get your
  groove on; throw some shapes; cut a rug; could you do some dancing; the woman moves to the music; dance time; let's
  see you dance; boogie on down; do a dancey dance; show me your dancing; move to the music, let's go; break into a
  dance; please make a dance; do some dancing for us; a woman moves rhythmically to music; dance routine; shake a leg
  to the music; The girl dances to a song.; show us how you boogie; do your best dance; time to get down on the dance
  floor; He is grooving.; do a dance; start dancing; act like you're dancing at a party; pretend your favorite song is
  on and dance; move like a dancer; show me a dance; move your body to the beat; dance around; let's dance; give us
  some dance moves; He dances.; A person is dancing.; The woman is dancing to music.; have a little dance
salsa: >-
  dance salsa; do some Latin dancing; show me your salsa steps; please do a mambo; a person dances salsa with swinging
  hips; a Cuban dance; do the salsa basic; dance to a Latin beat; give us some spicy salsa moves; could you salsa for
  me; the dancer rocks forward and back in salsa rhythm; salsa dancing; move like a salsero; do a bit of cha-cha; do
  the spicy Latin dance; do the wiggly-hips salsa steps; salsa basic, work those hips; give me a sultry Latin dance;
  please dance the salsa; make the Cuban dance; a person dances salsa; a woman does salsa steps with swaying hips;
  salsa routine; do a mambo; show me some Latin footwork; dance like a salsero; move to a salsa beat; They are salsa
  dancing.; do a salsa; do the salsa dance; act like a salsa dancer; pretend you're at a salsa night; move like a
  Latin dancer; show me salsa; step back and forth with Latin hips; dance to salsa music; do a Latin dance; try some
  salsa steps; He dances salsa.; A person is doing the salsa.; The woman is dancing Latin style.; dance Cuban style
disco: >-
  do some disco; dance like Saturday Night Fever; do the Travolta; please disco dance; a person dances disco, pointing
  up and down; retro disco moves; boogie under the mirror ball; do the disco finger; dance to Stayin' Alive; could you
  get down disco style; the dancer grooves like a disco king; disco fever; dance like the Bee Gees are playing; give
  us a glitterball groove; do the pointy up and down dance; dance like there's a glitter ball; disco points, hip to
  sky; give me Saturday Night Fever; please dance the disco; make the dance of discotheque; a person disco dances; a
  man dances pointing up and down disco style; disco routine; do the hustle; boogie to the Bee Gees; do a disco dance;
  dance disco; act like a disco dancer; pretend it's disco night; move like John Travolta; show me your disco moves;
  point your finger up and down to a disco beat; dance to disco music; do a groovy disco boogie; be a disco queen; He
  dances disco.; A person is disco dancing.; The woman is doing disco moves.; dance like the disco era is back
dad dance: >-
  dance like a dad; do some embarrassing dad moves; dance like an uncle at a wedding; please do a cheesy dance; a
  middle-aged man dances awkwardly; dad dancing; do a cringey boogie; dance like my father; bust some dorky moves;
  could you dance badly; the dad shuffles off the beat at a party; a naff wedding dance; embarrass your kids with your
  dancing; do an uncool groove; dance like my daddy at a party; do an embarrassing grown-up dance; loosen up with some
  goofy dad moves; play an uncle dancing at a wedding; please dance as a father; make the awkward dance of papa; a
  person dances like an awkward dad; a middle-aged man does a dorky dance; dad dance routine; bust out some cringey
  moves; dance badly like an old fogey; do a cheesy barbecue boogie; groove like an uncool parent; do a dad dance; act
  like a dad on the dance floor; pretend you're an embarrassing father dancing; move like a dad at a party; show me
  your dad moves; dance awkwardly; do a goofy dance; dance like somebody's uncle; do a corny dance; dance with
  terrible rhythm; He dances like a dad.; A person is doing an embarrassing dance.; The woman is dancing like her
  father.; show me your worst dancing
step touch: >-
  do a step touch; step and tap side to side; do the aerobics side tap; please step out and touch your feet together;
  a person steps to each side and taps the other foot; a basic step-touch; dance side to side with a tap; do the
  backup singer step; step together back and forth to the beat; could you do a simple side-to-side dance step; the
  instructor step-touches in rhythm; step tap; sway across and close your feet to the music; do the easy aerobics
  step; step and tap from side to side; do the step and tap dance; step out and tap your feet together to the music;
  step touch, keep the beat; do the backing singers' side step and tap; please make step and touch to each side; dance
  with side step and close the foot; a person steps side to side tapping their feet together; a woman does an aerobics
  step touch; step-touch pattern; do the basic aerobics side tap; side, together, side, together; step and close in
  rhythm; do side-to-side step taps; do the step touch dance; act like an aerobics teacher doing step touches; pretend
  you're a backup singer stepping side to side; move side to side with a step and a tap; show me a step touch; step
  out and bring the other foot in to tap; do a side to side dance step; step and touch to the beat; do some step taps;
  tap your foot in after each side step; He does a step touch.; A person is stepping and tapping from side to side.;
  The woman is doing step touches.; keep time with a simple step touch
hip hop: >-
  dance hip hop; do some street dance; pop and lock; please show some hiphop moves; a person dances to a rap beat;
  urban dance; dance like you're in a rap video; hit an old school hip-hop groove; freestyle like a street dancer;
  could you krump; the dancer bounces through a hip hop routine; hip-hop choreography; bust some street moves; groove
  to some rap; do a cool rapper dance; dance like in a rap video; hit that hip hop groove; give me a street dance
  number; please dance the hip hop; make urban dance of the street; a person does hip hop moves; a man dances to a rap
  beat; hip hop routine; freestyle some street moves; get down old-school hip hop style; krump it; hit us with some
  hip hop; do a hip hop dance; act like a street dancer; pretend you're in a hip hop dance battle; move like a hip hop
  dancer; show me some street dancing; bounce and groove to a rap song; dance to hip hop music; do an urban dance;
  dance like a rapper; try some popping and locking; He dances hip hop.; A person is street dancing.; The woman is
  doing hip hop moves.; dance street style
modern dance: >-
  do a contemporary dance; dance interpretively; express yourself through flowing dance; please perform a modern
  piece; a dancer makes sweeping expressive shapes; interpretive dance; do a lyrical routine; dance like Martha
  Graham; give us something avant-garde and dancey; could you do some modern dancing; the performer moves through
  contemporary choreography; an abstract art dance; dance your feelings; improvise a contemporary solo; do
  contemporary dance; do a flowy arty dance; dance your feelings all swoopy; flow through a contemporary combo; give
  me an interpretive dance; please dance the contemporary; make the modern artistic dance; a person performs a modern
  dance; a woman dances expressively with sweeping arms; contemporary routine; do a lyrical dance; perform an
  avant-garde dance piece; express yourself through abstract dance; do a modern dance; act like a contemporary dancer;
  pretend you're in a modern dance company; move like an interpretive dancer; show me contemporary dance; make flowing
  artistic shapes with your body; do an expressive dance; tell a story through dance; do an artsy dance; dance in a
  modern style; He does a modern dance.; A person is performing contemporary dance.; The woman is doing an
  interpretive dance.; try some lyrical dancing
wiggle: >-
  wiggle your hips; shimmy; shake your booty; please give a little wiggle; a person wriggles the whole body; a hip
  wiggle; jiggle about; waggle your bum; wobble like jelly; could you wriggle around; the child squirms playfully from
  side to side; wiggling; shake your tush; get your wiggles out; wriggle about; shimmy that whole body; squirm and
  jiggle playfully; please shake the body like worm; make small wiggling of hips; a person wiggles their body; a man
  jiggles his hips from side to side; body wiggle; do a shimmy; act like you've got ants in your pants; waggle your
  bottom; do a wiggle; wiggle around; act like wobbly jelly; pretend you're a wiggly noodle; move your hips quickly
  from side to side; show me a wiggle; shake your hips; wiggle your body; shake your butt; squirm around; He wiggles.;
  A person is wiggling their hips.; The woman is shimmying.; get all wiggly
chicken dance: >-
  do the chicken dance; do the birdie song; dance the funky chicken; please do the birdie dance; a person dances with
  beak hands and flapping elbows; the wedding chicken dance; do the duck dance; dance like a chicken; flap and wiggle
  to the chicken polka; could you perform the Oktoberfest bird dance; the guests do the chicken dance moves; chicken
  dancing; do that party dance with the flapping wings; boogie like a hen; do the birdie dance; do the flappy chicken
  party dance; dance the cluck cluck song; beaks, wings, tail feathers, dance it; perform the wedding chicken dance;
  please dance the dance of chicken; make the dance of little ducks; a person does the chicken dance; a man dances
  flapping his elbows and wiggling down; chicken dance routine; do the funky chicken; dance to the Birdie Song; do the
  Oktoberfest bird dance; boogie like a chicken; do a chicken dance; dance the chicken dance; act like a wedding guest
  doing the chicken dance; pretend the chicken dance song is playing; move like a dancing chicken; show me the chicken
  dance; make beaks and flap your elbows to the music; do the bird dance; start the birdie dance; do that silly
  chicken party dance; He does the chicken dance.; A person is dancing like a chicken.; The woman is doing the birdie
  dance.; dance with your arms flapping like a hen
indian dance: >-
  do an Indian dance; dance Bollywood style; do some bhangra; please perform a classical Indian dance; a person dances
  with Indian hand mudras; a Bollywood routine; dance bharatanatyam; show some kathak; give us some desi moves; could
  you dance like in a Hindi film; the dancer performs a traditional dance from India; Indian dancing; do a Punjabi
  dance; dance garba; dance like in an Indian movie; do the pretty Indian hand dance; bhangra workout, let's go; give
  me a big Bollywood number; please dance as in India; make the traditional Indian dance; a person performs an Indian
  dance; a woman dances in classical Indian style; Bollywood routine; dance Bharatanatyam; show me some kathak; bust
  out some desi moves; do a Bollywood dance; act like a Bollywood star dancing; pretend you're dancing at an Indian
  wedding; move like an Indian dancer; show me an Indian dance; dance with Indian hand gestures; dance to Indian
  music; dance Indian style; try some bhangra moves; do a Diwali dance; He does an Indian dance.; A person is dancing
  Bollywood style.; The woman is performing a classical Indian dance.; dance to a Hindi song
other: >-
  sit down; take a seat; sit cross-legged; a person sits on a stool; lie on your back; lie face down; have a lie-down;
  roll over; crawl on all fours; do an army crawl; do a cartwheel; a gymnast performs a backflip; front flip please;
  do a somersault; can you do a handstand; stand on your head; do the splits; kneel down; get on your knees; do
  push-ups; give me some press-ups; do sit-ups; hold a plank; do burpees; do a pull-up; bench press the barbell; do
  downward dog; get into lotus position; arch into a back bridge; do crunches; swim; do the breaststroke; a man swims
  front crawl; dive into the pool; tread water; ride a bike; ride a horse; drive the car; row a boat; go skiing; ice
  skate; do a skateboard trick; surf a wave; climb the stairs; climb a ladder; scale the wall; go downstairs; hang
  from the bar; swing on the monkey bars; vault over the fence; play guitar; play the piano; a woman plays the violin;
  bang the drums; blow a trumpet; juggle; throw a ball; catch this frisbee; dribble a basketball; serve a tennis ball;
  swing a golf club; hit a home run; shoot an arrow; go bowling; cast a fishing line; throw darts; play ping pong;
  fire a gun; fly a kite; spin a yo-yo; open the door; close the window; turn the key; press the button; flip the
  light switch; pull the lever; push the trolley; open the fridge; unscrew this jar; plug in the charger; nod; nod
  your head yes; shake your head; blink; wink at me; smile; frown; stick out your tongue; raise your eyebrows; roll
  your eyes; wiggle your ears; snap your fingers; cross your fingers; make a peace sign; crack your knuckles; whistle;
  sneeze; blow your nose; chew some gum; close your eyes; make me a sandwich; cook dinner; chop the onions; stir the
  soup; pour me some wine; fetch me a beer; peel a banana; eat an apple; load the dishwasher; take out the trash; fold
  the laundry; iron my shirt; make the bed; water the plants; mow the lawn; dig a hole; hammer a nail; saw this plank;
  change the light bulb; paint a portrait; tie your shoelaces; put on a jacket; take off your hat; brush your teeth;
  comb your hair; shave; take a shower; type on the keyboard; sign your name; knit a scarf; pick me up; give me a
  piggyback; massage my shoulders; hand me the screwdriver; feed the cat; fly; hover in the air; teleport; fall over;
  play dead; do the worm; do a headspin; slither like a snake; transform into a truck; slide on your belly; shuffle
  the cards; solve this Rubik's cube; wrap a present; thread a needle; stack the chairs; march 3rd; box of tissues;
  salsa recipe; run the tests; run a bath; skip this song; skip the intro; jog my memory; rush hour; limp lettuce;
  sneak peek; drag and drop the file; strut bearing replacement; swagger API docs; stagger the meeting times; carry
  the remainder; zombie movies; call my mummy; cowboy boots; robot vacuum deals; turn on the lights; turn up the
  volume; turn the page; spin up a server; spin cycle; heat wave; sine wave; hail damage; raise my salary; raise the
  blinds; point of sale; decimal point; palm trees; shake the bottle; chocolate milkshake; spread the butter; flex my
  work hours; plot twist; fruit punch; punch a hole in this paper; stand-up comedy; bow tie; tie a bow; lean beef;
  stretch limo; reach customer service; jump start my car; warm up the leftovers; block this caller; kick him from the
  group chat; hello how are you; what's your name; who built you; how old are you; are you alive; do you have
  feelings; what's your favourite colour; do you dream; where are you from; are you a boy or a girl; how much do you
  weigh; how tall are you; what are you made of; how much do you cost; what's your battery level; which software
  version is this; are you recording me; do you like humans; will robots take over the world; do you have any friends;
  thanks a lot; that was brilliant; you're so cute; you look creepy; I love you; sorry about that; good to know; okay
  cool; hmm let me see; just kidding; I'm bored; my name is Sarah; it's my birthday today; I had a long day; my knee
  hurts; I went running yesterday; my daughter loves dancing; nice weather we're having; this place is crowded; my
  phone just died; what time is it; what's today's date; will it rain tomorrow; what's the forecast for the weekend;
  how hot is it outside; when is sunset; what day is Christmas; what's the time in Tokyo; do I need an umbrella; is it
  a bank holiday; set an alarm; start a timer; remind me to buy milk; add eggs to my shopping list; what's on my
  calendar; cancel my appointment; schedule a meeting; wake me up early; snooze; make a note of that; play some jazz;
  next track; mute the speakers; put on a podcast; what song is this; tune in to the radio; shuffle my playlist;
  switch on the telly; find something on Netflix; read my audiobook; call mom; text John that I'm late; check my
  email; read my messages; send a voicemail; reply to the last email; start a video call; share my location; post this
  on Instagram; find my phone; order a pizza; book a table for tonight; get me an Uber; reserve a hotel room; find
  cheap flights; track my parcel; buy more toilet paper; pay the electricity bill; check my bank balance; renew my
  subscription; dim the bedroom lamp; lower the thermostat; lock the garage; preheat the oven; arm the security
  system; connect to Bluetooth; what's the wifi password; update your firmware; print this document; take a
  screenshot; what's the capital of France; who wrote Hamlet; how far away is the moon; why is the sky blue; how do
  magnets work; who is the prime minister; when did the Titanic sink; what's the tallest mountain; how many ounces in
  a pound; what's the speed of light; explain quantum physics; define serendipity; how do you spell necessary;
  translate this into Spanish; what's the square root of pi; convert miles to kilometres; give me a synonym for big;
  what is machine learning; summarise this article; help with my homework; tell me a joke; sing a song; recite a poem;
  write an essay; give me a riddle; share a fun fact; let's play chess; pick a random number; what's my horoscope;
  quiz me on history; what's in the news; who won the football; how is the stock market doing; what's the price of
  bitcoin; any good films out; recommend a novel; when does the match start; what's trending; latest election results;
  show me the league table; where is the toilet; how do I get to the station; is there a cafe nearby; when do you
  close; how much are tickets; where can I park; is the traffic bad; when is the next train; I lost my wallet; can I
  speak to a manager; how do I boil an egg; what should I have for lunch; is coffee bad for you; how many calories in
  a bagel; what helps a headache; which laptop should I buy; how do I learn Python; what should I wear; any gift
  ideas; how do I get rid of ants; who invented karate; when was disco popular; what do elephants eat; why did
  dinosaurs die out; how long do chickens live; where do monkeys sleep; why do people yawn; is jogging good for the
  heart; what does a referee earn; where can I take dance lessons; write some code; debug my script; search the web;
  open the browser; delete that file; reset my password; back up my photos; download the app; clear the cache; log me
  out; testing testing; is this thing on; can you hear me; asdf qwerty; blah blah blah; lorem ipsum dolor; banana;
  purple elephant slippers; um yeah so anyway; lol; what's the meaning of life; do you believe in ghosts; tell me a
  secret; what do you think of me; can you speak French; are you smarter than Siri; hey Alexa; what did I just say;
  who's your boss; do you pay taxes; get on all fours; crawl like a baby; curl up in a ball on the floor; faint
  dramatically; get up off the floor; roll like a log; slide on your knees; make a snow angel; scoot on your bottom;
  do a backflip; do a front flip; turn a cartwheel; do a handstand; walk on your hands; do a back handspring; bend
  back into a bridge; vault a fence; do some parkour; swing on a trapeze; hang from a bar; go down the steps; scale a
  cliff; shin up a rope; dive headfirst; give me burpees; do pull-ups; do mountain climbers; do a deadlift; bench
  press a barbell; swing a kettlebell; do calf raises; do tricep dips; do a glute bridge; do a wall sit; hold tree
  pose; do the cobra pose; do child's pose; use a rowing machine; swim breaststroke; do the backstroke; do the doggy
  paddle; paddle a canoe; ski downhill; ride a snowboard; go ice skating; ride a skateboard; pedal a bicycle; ride a
  unicycle; go rollerblading; hit a backhand; sink a putt; swing a baseball bat; pitch a fastball; shoot a free throw;
  do a slam dunk; spike a volleyball; play badminton; throw a dart; shoot a bow and arrow; throw a javelin; put the
  shot; hurl a discus; toss a frisbee; catch this ball; head a football; do a rugby tackle; take a hockey slap shot;
  play snooker; do a judo throw; dance a waltz; dance the tango; do a foxtrot; do some tap dancing; dance ballet on
  pointe; do the moonwalk; do a breakdance headspin; dance flamenco; do an Irish jig; do the macarena; do the floss;
  dance the cancan; do the charleston; dance a polka; do a hula; perform a haka; do the limbo; do a Cossack dance; do
  a pole dance; iron a shirt; hang out the washing; wash the dishes; take out the rubbish; change a light bulb; shovel
  snow; chop firewood; saw a plank; tighten a screw; drill a hole; change a tyre; pull up weeds; sew on a button; chop
  an onion; flip a pancake; knead some dough; crack an egg; peel a potato; set the table; open a jar; grate some
  cheese; lock the gate; ring the doorbell; turn off the lights; fetch my slippers; bring me the remote; push a
  shopping trolley; pull a sledge; stack these blocks; shave your face; put on a coat; put on lipstick; button your
  shirt; play the guitar; play the violin; play the drums; play the flute; strum a harp; squeeze an accordion; scratch
  a record like a DJ; play the cello; type on a keyboard; write a letter; read a book; take a selfie; send a text;
  check your watch; deal some cards; roll the dice; drive a car; twirl a lasso; play with a yo-yo; blow up a balloon;
  rock a baby to sleep; eat spaghetti; light a candle; smoke a pipe; milk a cow; cross your arms; put your hands on
  your hips; cover your ears; give a thumbs up; blow a kiss; wink; nod your head; do a facepalm; make a heart with
  your hands; pray; have a coughing fit; whistle a tune; scratch your back; spell my name in sign language; act like a
  dog; be a cat licking its paws; swim like a fish; be a seal balancing a ball; act like a spider; be an octopus;
  burrow like a mole; hang like a bat; fly like Superman; turn invisible; tickle me; arm wrestle me; braid my hair; do
  CPR; bandage my arm; pet the dog; help me out of this chair; a man crawls on his hands and knees; a person walks up
  a staircase; a woman lies down on her side; a person throws a ball overarm; a man trips and falls flat; a person
  steps onto a platform; someone pours water into a pot; a person swims freestyle; a man gets out of a car; please to
  sit on the floor; make the cooking of rice; please do the sleeping on bed; make abdominals on the ground; go with
  bicycle; supine posture; quadruped gait; close gripper; pick and place; stair ascent; what's the weather like; what
  is your name; how is your battery; what is the capital of Peru; translate this into French; write me a poem; call my
  mother; read me the news; recommend a film; my cat is called Biscuit; it looks like rain; that's interesting; I like
  your paint job; the meeting was moved; where did I leave my keys; lorem ipsum dolor sit amet; bring me a towel; do a
  triple axel; what day is it; The man climbs a mountain.; lie flat on your stomach; sit in the armchair; who invented
  the telephone; play a lullaby; clean the oven; She knits a scarf.; how much is a ticket; switch on the projector; I
  need a holiday; crawl through the tunnel; do a kickflip; write my thesis; the walls are green; qqq www; run a virus
  scan; raise my allowance; turn the pancake; He swims laps.; tell me your secrets; open sesame; do the dishes; go to
  the bank; A cat sleeps on a mat.; stand on the roof; fly like a bird; do a cartwheel and a flip; speak louder;
  what's up; print two copies; He rows a boat.; throw the javelin; transfer money to my savings; what's my credit
  score; report my card stolen; when is my rent due; show my recent transactions; order new checks; what's my routing
  number; increase my credit limit; why was my card declined; what's the interest rate on my loan; open a checking
  account; how much did I spend on groceries; dispute this charge; change my PIN; find the nearest cash machine;
  what's the exchange rate today; help me file my tax return; set up a direct deposit; redeem my reward points; apply
  for a mortgage; pay off my credit card; how much is in my pension; send my brother some money; get me an insurance
  quote; make a monthly budget; book me a flight; is my plane on time; do I need a visa; my luggage is lost; rent a
  car for the weekend; what should I pack; renew my passport; change my seat to the aisle; suggest a holiday
  destination; what vaccines do I need to travel; how heavy can my suitcase be; cancel my hotel booking; which plug
  adapter do I need; check me in online; when does boarding begin; find a cheap hostel; plan a road trip; is the tap
  water safe abroad; how long is the layover; buy a ferry ticket; what are the best sights around here; upgrade me to
  business class; how much should I tip; show me the bus timetable; get travel insurance; give me a lasagna recipe;
  how long should I roast a chicken; what can I use instead of butter; is this milk still good; how do I make
  pancakes; what wine goes with fish; suggest a vegan dinner; how much protein is in tofu; can I reheat rice; what
  spices go in curry; how do I bake bread; plan my meals for the week; what temperature for salmon; find a gluten free
  dessert; convert cups to grams; how do I sharpen a knife; what's in a mojito; order some sushi; read me the
  ingredients; how do I thicken gravy; make a dinner reservation; is the steak done; brew some coffee; how do I store
  fresh herbs; what's a good breakfast; when is my next oil change; check my tire pressure; how much gas do I have;
  why is the engine light on; find a mechanic; what's my fuel economy; unlock the car; renew my driving licence; call
  roadside assistance; where did I park; how do I replace wiper blades; my brakes are squeaking; find a charging
  station; what's my car worth; book a car wash; which oil does my engine take; defrost the windshield; what's the
  speed limit here; pay my parking ticket; avoid toll roads; how long is my commute; open the sunroof; schedule a
  vehicle inspection; my battery is flat; compare hybrid cars; how many vacation days do I have; request a day off;
  when is payday; email the report to my boss; move my meeting to Friday; submit my expenses; update my resume; who is
  on call tonight; book a conference room; take the meeting minutes; what's on my task list; draft a cover letter;
  call in sick for me; make a slide deck; when is the project deadline; send the invoice; fill in my timesheet; what
  are my health benefits; set my out of office reply; find me a new job; share the spreadsheet; proofread this memo;
  the printer is jammed; order office supplies; forward this message to the team; how's your day going; do you have a
  pet; what are your hobbies; what's your favorite food; are you married; do you ever sleep; what music do you like;
  tell me about yourself; who is your hero; are you a real person; I just got a new job; my sister is visiting; it's
  been a busy week; you're welcome; I appreciate it; what a coincidence; what languages do you know; do you like your
  work; I'm hungry; what did you do today; I forgot what I wanted; can you keep a secret; walk-in closet; walk me
  through the contract; running costs; run the dishwasher; a runny nose; jogging pants on sale; gold rush; sugar rush;
  skip the ads; march madness; a limp excuse; drag racing results; sneakers on sale; crouching tiger movie; staggering
  debt; baby stroller reviews; carry-on allowance; long division; zombie process; robot insurance; cowboy hat sizes;
  old people's home fees; tough decision; happy hour; sad songs playlist; angry customer email; grace period; bounced
  check; circle back next week; turn off the alarm; whose turn is it; turnaround time; spin doctor; microwave dinner;
  radio waves; hailstorm warning; raise a support ticket; fundraising ideas; what's the point; bullet points; palm
  oil; protein shake; handshake protocol error; cheer up my aunt with flowers; spreadsheet formula; flexible hours;
  think tank; look up this word; a twist of lemon; punch line; talk show; taxi stand; standing order; idle engine
  noise; lean manufacturing; stretch marks; stretch my budget; reach my savings goal; squatters' rights; touch screen;
  knee surgery; jumper cables; jump to the next chapter; car jack; global warming; closing argument; laugh track; a
  far cry; soft drink prices; window seat; fly fishing; traffic report; cinnamon roll; chicken soup; monkey wrench;
  the elephant in the room; dinosaur museum tickets; box office; empty my inbox; kickoff time; karate class fees;
  writer's block; block my card; swordfish steak; chips and salsa; disco ball price; hip replacement; wiggle room;
  Indian takeaway; modern art; dance tickets; step counter; backup battery; fast food; sit on the couch; lie down and
  rest; crawl under the bed; get down and do a push-up; do a forward roll; kneel and propose; climb a tree; pretend to
  swim; pretend to ride a motorbike; act like a snake; move like a jellyfish; pretend to play the saxophone; show me a
  headstand; do a side plank; do a yoga sun salutation; pretend to drive a bus; act like a cow; do a ballroom waltz;
  do a line dance; mime brushing your hair; scratch your head; put your hands in your pockets; fold your arms; touch
  your nose; pinch your cheeks; pretend to eat a burger; throw a snowball; play some tennis; roll on the ground; A
  person is sitting on a bench.; He climbs over a wall.; The woman is lying on the floor.; A person is doing sit-ups.;
  She is riding a bicycle.; The man is playing the drums.; He is typing on a laptop.; A person is crawling.; The woman
  is washing her hair.; He does a somersault.; A person is swinging a tennis racket.; She is chopping vegetables.; The
  man is kneeling.; He is digging with a shovel.; A person is putting on shoes.; pretend to paddle a kayak; act like a
  kitten; do a tap dance; show me a magic trick; mime playing video games; pretend to read a newspaper; act like a
  crocodile; do a barrel roll; lift a dumbbell; hang upside down; pretend to take a photo; do a shoulder stand; mime
  sewing; bounce a basketball; sit with your legs crossed
