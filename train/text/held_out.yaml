# The test of the text head. Written before it was trained, and never used to choose anything.
# Model-labelled. Keys are the labels that a reading must give.
actions:
  stand: [just stand there quietly, A person stands idle., remain upright where you are, stay on your feet and relax, Someone is standing around waiting.]
  walk forward: [A person walks forward., start walking straight ahead please, head forwards, A man is walking along at a normal pace., get walking, move on ahead]
  walk slowly: [A person walks very slowly., go forward at a snail's pace, take a leisurely stroll, walk nice and slow, A woman ambles forward without hurry.]
  walk fast: [A person walks quickly., walk like you're late for a meeting, pick up the pace and walk, A man strides forward briskly., walk at a rapid clip]
  walk backward: [A person walks backwards., back away from me, move in reverse please, Someone is stepping backward., walk toward the rear]
  walk in a circle left: [walk a counterclockwise circle, A person walks in a circle to the left., go around in a loop anticlockwise]
  walk in a circle right: [walk in a clockwise circle, A person walks around in circles., make a loop to the right on foot]
  veer left: [walk while curving to the left, A person walks forward and bears left., follow a gentle leftward arc]
  veer right: [keep walking but bend your path to the right, A man veers right as he walks., walk along a curve to the right]
  sidestep left: [A person sidesteps to the left., shuffle over to your left, move sideways toward the left, scoot left]
  sidestep right: [A person steps sideways to the right., slide over to the right, crab walk to your right, go right sideways]
  turn left: [A person turns to the left., rotate to your left please, face to the left, make a left turn on the spot]
  turn right: [A person turns to their right., swivel to the right, pivot right please, now face your right]
  turn around right: [A person turns around., face the opposite way, turn your back to me, do an about-face]
  spin left: [keep spinning counterclockwise, A person spins around to the left.]
  spin right: [twirl on the spot, A person is spinning in place., keep rotating clockwise]
  jog: [A person jogs forward., go for a little run, break into a jog, A man is running., trot ahead please]
  march: [A person marches like a soldier., march forward with your knees up, do a military march, A soldier is on parade, forward march!]
  limp left: [limp as though your left leg hurts, A person hobbles on an injured left foot.]
  limp right: [A person walks with a limp., walk like you twisted your ankle, hobble along, A man limps because his right knee is sore.]
  sneak: [A person sneaks forward., creep along like a burglar, move stealthily, A thief tiptoes quietly., walk like a ninja]
  walk like a zombie: [A zombie shambles forward., do the zombie walk, lurch along like the undead, A person walks like a mummy with arms outstretched.]
  walk like an old person: [An elderly man shuffles along., walk like a grandpa, move like you are ninety years old, A frail old woman walks hunched over.]
  strut: [A person struts confidently., walk with some swagger, walk like you own the place, A man walks proudly with his chest out.]
  carry a box: [A person walks while carrying a box., pretend to carry a crate, walk as if holding a parcel, Someone carries a tray forward.]
  wave left hand: [wave your left hand, A person waves with their left hand., say hi using the left arm, give us a left-handed wave]
  wave right hand: [A person waves., wave hello to everyone, wave goodbye with your right hand, greet the visitors with a wave, wave at me right now]
  wave both hands: [wave with both hands, A person waves both arms to get attention., wave your two hands at the crowd]
  raise left hand: [A person raises their left hand., put your left arm up in the air, left hand up, lift the left arm over your head]
  raise right hand: [raise your hand like you have a question, A student puts up his right hand., get that right arm up high, hold your right hand aloft]
  raise both hands: [put your hands up, A person raises both arms overhead., both arms in the air, hands up, you're under arrest]
  point ahead with left hand: [point forward with your left hand, A person points straight ahead using the left arm.]
  point ahead with right hand: [A person points at something in front., point at me, point straight ahead, indicate the thing in front of you]
  point to the left: [point to your left, A person points off to the left., show me the way to the left]
  point to the right: [point towards the right, A man points to his right side., gesture over to the right]
  clap: [A person claps their hands., give a round of applause, applaud the speaker, put your hands together for the band, The audience member is clapping.]
  salute with right hand: [A soldier salutes., give me a salute, salute the captain, snap a military salute]
  salute with left hand: [salute with your left hand]
  shrug: [A person shrugs., shrug your shoulders like you have no idea, give a clueless shrug, make a who-knows gesture]
  beckon with right hand: [A person beckons someone over., motion for me to come closer, make a come-here gesture, call me over with your hand]
  beckon with left hand: [beckon with the left hand]
  shake hands with right hand: [A person shakes hands., offer me a handshake, let's shake on it, shake my hand]
  high five with right hand: [give me five, A person gives a high five., high-five me!]
  high five with left hand: [high five with your left]
  cheer: [A person cheers excitedly., celebrate the victory, pump your fists like you just won, A fan celebrates a goal.]
  spread arms: [do a T pose, A person holds their arms out to the sides., spread your arms wide like an airplane, open your arms out wide]
  flex: [show me your muscles, A bodybuilder flexes his biceps., flex those arms, strike a strongman pose]
  think with right hand: [look like you are thinking hard, A person ponders with a hand on their chin., strike a thoughtful pose]
  look around: [A person looks around., scan the room, check your surroundings, have a look about you]
  punch with left hand: [throw a left jab, A person punches with the left fist., hit out with your left]
  punch with right hand: [A person throws a punch., punch the air in front of you, throw a straight right, strike with your right fist]
  box: [A person is shadow boxing., fight like a boxer, do some boxing practice, A boxer spars.]
  kick with left foot: [kick with your left leg, A person kicks a ball with the left foot., do a left front kick]
  kick with right foot: [A person kicks., give it a good kick, boot the ball with your right foot, do a karate kick]
  bow: [A person bows politely., take a bow, bow to the audience, greet me with a Japanese bow, A man bends at the waist in respect.]
  squat: [A person does a squat., squat down and come back up, do a deep knee bend, crouch down for a moment, drop into a squat]
  stretch: [A person stretches., have a good morning stretch, stretch your body out, loosen up with a stretch, A man yawns and stretches his arms.]
  reach down with right hand: [A person picks something up from the floor., reach down to the ground, bend down and reach for the floor, stoop to grab something low]
  reach down with left hand: [reach for the floor with your left hand]
  lean left: [lean over to the left, A person bends sideways to the left., tilt your upper body left]
  lean right: [do a side bend to the right, A person leans to their right., tip your torso rightwards]
  twist: [twist your torso back and forth, A person does waist twists., rotate your upper body from side to side]
  lift left knee: [raise your left knee, A person lifts the left leg., pick your left foot up]
  lift right knee: [bring your right knee up, A person raises their right leg., lift a foot off the ground]
  dance: [A person is dancing., show me your dance moves, bust a move, boogie to the music, let's have a dance party, A woman dances happily.]
off_topic: [
  make me a sandwich, do a backflip, what's the weather like today, tell me a joke, fly to the moon, climb up the ladder,
  A person does a cartwheel., swim across the pool, lie down on the floor, sit on the sofa, do a handstand against the wall,
  open the fridge, what is two plus two, order a pizza, play some jazz, send an email to my boss, who won the world cup,
  A person crawls under a table., jump over the fence, ride a bicycle, wash the dishes, drive me to the airport,
  turn off the kitchen lights, set an alarm for seven, translate this into French, how old are you, I love you, asdf qwer zxcv,
  the quick brown fox, lorem ipsum dolor sit amet, delete all my files, sudo reboot, buy some milk, sing happy birthday,
  take a photo of me, A person plays the violin., do twenty push-ups, roll across the floor, kneel and propose,
  go up the stairs, hang from the bar, do the splits, A man is skiing downhill., fold the laundry, water the plants,
  feed the cat, read me a bedtime story, what time is it in Tokyo, call my mother, explain quantum physics,
  write a poem about robots, my printer is broken, the stock market fell sharply, paint the wall blue, fix the sink,
  charge your battery, what can you see, blink twice, smile for the camera, stick out your tongue, wiggle your toes,
  A person falls over backwards., do a somersault, leap onto the table, pour me a coffee, tie my shoelaces, brush your teeth,
  A dog chases a ball., the river runs to the sea, run the unit tests, raise the price by ten percent, what's the point of life,
  turn up the volume, microwave the soup, book a flight to Paris, how do I get to the station, thank you very much, banana,
  1234567, "!!!???", good question, vacuum the living room, mow the lawn, juggle three balls, A person skates on ice.,
  do a burpee, dive into the water, take out the trash, recommend a movie, is it going to rain, hand me the screwdriver,
  A woman types on a laptop., go to sleep on the bed, dig a hole, build a house, solve this equation, shoot the gun,
  remind me about the meeting in March, update your firmware, tell me about the French revolution, cut the rope with scissors,
  A child rides a horse., do a headstand, unlock the door, where are my keys, whistle a tune, transform into a car,
  breakdance on your head, carry me upstairs, eat an apple]
