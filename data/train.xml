<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-labelled: these sentences were written and labelled by a language model.
     Too small for benchmarks. MIT licensed. -->
<corpus lang="english">
  <lexelt item="line.n">
    <instance id="line.n.001">
      <answer instance="line.n.001" senseid="queue"/>
      <context>Grandmother remembered waiting in <head>line</head> for bread with her ration card hidden in her mitten.</context>
    </instance>
    <instance id="line.n.002">
      <answer instance="line.n.002" senseid="text"/>
      <context>She quoted a <head>line</head> from her father's favourite novel at the funeral.</context>
    </instance>
    <instance id="line.n.003">
      <answer instance="line.n.003" senseid="queue"/>
      <context>Security <head>lines</head> at the airport are expected to be longest on Sunday morning.</context>
    </instance>
    <instance id="line.n.004">
      <answer instance="line.n.004" senseid="text"/>
      <context>Write your name on the first page, then add a few <head>lines</head> describing your experience.</context>
    </instance>
    <instance id="line.n.005">
      <answer instance="line.n.005" senseid="cord"/>
      <context>The trout dived under a log and snapped my fishing <head>line</head>.</context>
    </instance>
    <instance id="line.n.006">
      <answer instance="line.n.006" senseid="cord"/>
      <context>A deckhand threw a <head>line</head> to the drifting boat and hauled it alongside.</context>
    </instance>
    <instance id="line.n.007">
      <answer instance="line.n.007" senseid="phone"/>
      <context>The charity has opened a free phone <head>line</head> for callers worried about debt.</context>
    </instance>
    <instance id="line.n.008">
      <answer instance="line.n.008" senseid="queue"/>
      <context>Tomas joined the <head>line</head> at the ticket window and counted his coins again.</context>
    </instance>
    <instance id="line.n.009">
      <answer instance="line.n.009" senseid="queue"/>
      <context>Voters stood in <head>line</head> for three hours outside the library, some with folding chairs.</context>
    </instance>
    <instance id="line.n.010">
      <answer instance="line.n.010" senseid="queue"/>
      <context>Why do I always pick the slowest <head>line</head> at the supermarket?</context>
    </instance>
    <instance id="line.n.011">
      <answer instance="line.n.011" senseid="phone"/>
      <context>Please stay on the <head>line</head> and your call will be answered shortly.</context>
    </instance>
    <instance id="line.n.012">
      <answer instance="line.n.012" senseid="queue"/>
      <context>can you hold my place in <head>line</head>? need to feed the meter</context>
    </instance>
    <instance id="line.n.013">
      <answer instance="line.n.013" senseid="queue"/>
      <context>They met while standing in <head>line</head> for a roller coaster neither wanted to ride.</context>
    </instance>
    <instance id="line.n.014">
      <answer instance="line.n.014" senseid="phone"/>
      <context>It's a terrible <head>line</head>, Mum, I can hardly hear you!</context>
    </instance>
    <instance id="line.n.015">
      <answer instance="line.n.015" senseid="cord"/>
      <context>He coiled the wet <head>line</head> on the deck and tied off the loose end.</context>
    </instance>
    <instance id="line.n.016">
      <answer instance="line.n.016" senseid="cord"/>
      <context>Wet sheets hung on the <head>line</head> between the two apple trees.</context>
    </instance>
    <instance id="line.n.017">
      <answer instance="line.n.017" senseid="queue"/>
      <context>Nobody wants to stand in a long <head>line</head> just to return a pair of socks.</context>
    </instance>
    <instance id="line.n.018">
      <answer instance="line.n.018" senseid="text"/>
      <context>He read the last <head>line</head> of the letter twice and put it in the stove.</context>
    </instance>
    <instance id="line.n.019">
      <answer instance="line.n.019" senseid="queue"/>
      <context>After we had waited in <head>line</head> all morning, the clerk pulled down the shutter.</context>
    </instance>
    <instance id="line.n.020">
      <answer instance="line.n.020" senseid="text"/>
      <context>The printer keeps dropping the last two <head>lines</head> of text.</context>
    </instance>
    <instance id="line.n.021">
      <answer instance="line.n.021" senseid="queue"/>
      <context>Hundreds of fans waited in <head>line</head> overnight despite the freezing rain.</context>
    </instance>
    <instance id="line.n.022">
      <answer instance="line.n.022" senseid="phone"/>
      <context>There was a click on the <head>line</head>, then a voice he had not heard in years.</context>
    </instance>
    <instance id="line.n.023">
      <answer instance="line.n.023" senseid="phone"/>
      <context>Dial 9 to get an outside <head>line</head>.</context>
    </instance>
    <instance id="line.n.024">
      <answer instance="line.n.024" senseid="text"/>
      <context>Blank <head>lines</head> in the configuration file are ignored.</context>
    </instance>
    <instance id="line.n.025">
      <answer instance="line.n.025" senseid="text"/>
      <context>Can you read the bottom <head>line</head> of the page without your glasses?</context>
    </instance>
    <instance id="line.n.026">
      <answer instance="line.n.026" senseid="cord"/>
      <context>Old Perrin baited the hook, cast his <head>line</head> and fell asleep.</context>
    </instance>
    <instance id="line.n.027">
      <answer instance="line.n.027" senseid="cord"/>
      <context>The kite rose until the <head>line</head> hummed in her fist.</context>
    </instance>
    <instance id="line.n.028">
      <answer instance="line.n.028" senseid="text"/>
      <context>He wrote a few <head>lines</head> of verse on the back of the receipt.</context>
    </instance>
    <instance id="line.n.029">
      <answer instance="line.n.029" senseid="queue"/>
      <context>The <head>line</head> moved slowly, one stamped form at a time.</context>
    </instance>
    <instance id="line.n.030">
      <answer instance="line.n.030" senseid="queue"/>
      <context>Sorry, is this the end of the <head>line</head>, or are you just looking at the menu?</context>
    </instance>
    <instance id="line.n.031">
      <answer instance="line.n.031" senseid="text"/>
      <context>The parser reports an error on <head>line</head> 42 of the file.</context>
    </instance>
    <instance id="line.n.032">
      <answer instance="line.n.032" senseid="phone"/>
      <context>If there is no dial tone, ask your provider to test the <head>line</head>.</context>
    </instance>
    <instance id="line.n.033">
      <answer instance="line.n.033" senseid="cord"/>
      <context>Inspect mooring <head>lines</head> for fraying, and replace any worn rope.</context>
    </instance>
    <instance id="line.n.034">
      <answer instance="line.n.034" senseid="phone"/>
      <context>Back then the modem and the telephone shared a single <head>line</head>.</context>
    </instance>
    <instance id="line.n.035">
      <answer instance="line.n.035" senseid="queue"/>
      <context>There was a long <head>line</head> of people outside the bakery, so we kept walking.</context>
    </instance>
    <instance id="line.n.036">
      <answer instance="line.n.036" senseid="queue"/>
      <context>The checkout <head>line</head> hadn't moved in ten minutes. Somebody's coupon wouldn't scan.</context>
    </instance>
    <instance id="line.n.037">
      <answer instance="line.n.037" senseid="text"/>
      <context>A single <head>line</head> in the report, buried on page ninety, mentions the leak.</context>
    </instance>
    <instance id="line.n.038">
      <answer instance="line.n.038" senseid="text"/>
      <context>Honestly, the fix was one <head>line</head> of code. Finding it took all week.</context>
    </instance>
    <instance id="line.n.039">
      <answer instance="line.n.039" senseid="phone"/>
      <context>We have a caller on the <head>line</head> from Leeds who disagrees.</context>
    </instance>
    <instance id="line.n.040">
      <answer instance="line.n.040" senseid="text"/>
      <context>The editor crossed out the first <head>line</head> of every paragraph.</context>
    </instance>
    <instance id="line.n.041">
      <answer instance="line.n.041" senseid="queue"/>
      <context>Open a second register whenever more than four customers are waiting in <head>line</head>.</context>
    </instance>
    <instance id="line.n.042">
      <answer instance="line.n.042" senseid="cord"/>
      <context>Thread the nylon <head>line</head> through the eye of the hook and pull the knot tight.</context>
    </instance>
    <instance id="line.n.043">
      <answer instance="line.n.043" senseid="phone"/>
      <context>High winds knocked out telephone <head>lines</head> in three counties.</context>
    </instance>
    <instance id="line.n.044">
      <answer instance="line.n.044" senseid="phone"/>
      <context>Your brother is on the other <head>line</head>. Shall I tell him to call back?</context>
    </instance>
    <instance id="line.n.045">
      <answer instance="line.n.045" senseid="queue"/>
      <context>By dawn the <head>line</head> for tickets stretched around the block.</context>
    </instance>
    <instance id="line.n.046">
      <answer instance="line.n.046" senseid="queue"/>
      <context>Long <head>lines</head> formed at gas stations as the storm moved up the coast.</context>
    </instance>
    <instance id="line.n.047">
      <answer instance="line.n.047" senseid="queue"/>
      <context>The woman behind me in <head>line</head> offered to pay for my coffee.</context>
    </instance>
    <instance id="line.n.048">
      <answer instance="line.n.048" senseid="phone"/>
      <context>Detectives had tapped the phone <head>line</head> and recorded more than two hundred calls.</context>
    </instance>
    <instance id="line.n.049">
      <answer instance="line.n.049" senseid="cord"/>
      <context>Ugh, it's raining and I left the towels on the washing <head>line</head>.</context>
    </instance>
    <instance id="line.n.050">
      <answer instance="line.n.050" senseid="text"/>
      <context>The opening <head>line</head> of the poem took her a month to write.</context>
    </instance>
    <instance id="line.n.051">
      <answer instance="line.n.051" senseid="phone"/>
      <context>The <head>line</head> went dead before she could give the operator her address.</context>
    </instance>
    <instance id="line.n.052">
      <answer instance="line.n.052" senseid="queue"/>
      <context>Please have your passport ready before you reach the front of the <head>line</head>.</context>
    </instance>
    <instance id="line.n.053">
      <answer instance="line.n.053" senseid="phone"/>
      <context>Our <head>lines</head> are open until midnight, so call now with your questions.</context>
    </instance>
    <instance id="line.n.054">
      <answer instance="line.n.054" senseid="cord"/>
      <context>Tie the bow <head>line</head> to the cleat before you switch off the engine.</context>
    </instance>
    <instance id="line.n.055">
      <answer instance="line.n.055" senseid="queue"/>
      <context>A man in a green raincoat tried to cut in <head>line</head> and was loudly sent back.</context>
    </instance>
    <instance id="line.n.056">
      <answer instance="line.n.056" senseid="queue"/>
      <context>I'm still waiting in <head>line</head> at the pharmacy, so start dinner without me.</context>
    </instance>
    <instance id="line.n.057">
      <answer instance="line.n.057" senseid="text"/>
      <context>Each stanza has four <head>lines</head>, of which only two rhyme.</context>
    </instance>
    <instance id="line.n.058">
      <answer instance="line.n.058" senseid="phone"/>
      <context>I called the surgery six times, but the <head>line</head> was always busy.</context>
    </instance>
    <instance id="line.n.059">
      <answer instance="line.n.059" senseid="queue"/>
      <context>Customers who order ahead can skip the <head>line</head> and go straight to the counter.</context>
    </instance>
    <instance id="line.n.060">
      <answer instance="line.n.060" senseid="queue"/>
      <context>Children who push will be sent to the back of the <head>line</head>.</context>
    </instance>
  </lexelt>
  <lexelt item="bank.n">
    <instance id="bank.n.001">
      <answer instance="bank.n.001" senseid="finance"/>
      <context>Mr Osei had been manager of the <head>bank</head> for so long that he knew every farmer's debts.</context>
    </instance>
    <instance id="bank.n.002">
      <answer instance="bank.n.002" senseid="finance"/>
      <context>She never trusted <head>banks</head> and kept her savings in a biscuit tin.</context>
    </instance>
    <instance id="bank.n.003">
      <answer instance="bank.n.003" senseid="river"/>
      <context>Each spring the flood carries away a little more of the <head>bank</head>.</context>
    </instance>
    <instance id="bank.n.004">
      <answer instance="bank.n.004" senseid="finance"/>
      <context>Regulators fined four <head>banks</head> for misleading mortgage customers.</context>
    </instance>
    <instance id="bank.n.005">
      <answer instance="bank.n.005" senseid="finance"/>
      <context>Two masked men robbed a <head>bank</head> on Mill Street and fled on a scooter.</context>
    </instance>
    <instance id="bank.n.006">
      <answer instance="bank.n.006" senseid="finance"/>
      <context>Enter your <head>bank</head> account number exactly as it appears on your statement.</context>
    </instance>
    <instance id="bank.n.007">
      <answer instance="bank.n.007" senseid="finance"/>
      <context>Depositors rushed to withdraw their money before the <head>bank</head> collapsed.</context>
    </instance>
    <instance id="bank.n.008">
      <answer instance="bank.n.008" senseid="river"/>
      <context>Police found the boat overturned near the <head>bank</head>, a mile downstream.</context>
    </instance>
    <instance id="bank.n.009">
      <answer instance="bank.n.009" senseid="finance"/>
      <context>They paid for the new ovens with a <head>bank</head> loan.</context>
    </instance>
    <instance id="bank.n.010">
      <answer instance="bank.n.010" senseid="finance"/>
      <context>The central <head>bank</head> raised interest rates for the third time this year.</context>
    </instance>
    <instance id="bank.n.011">
      <answer instance="bank.n.011" senseid="river"/>
      <context>We ate our sandwiches on the <head>bank</head> of the river and watched the barges.</context>
    </instance>
    <instance id="bank.n.012">
      <answer instance="bank.n.012" senseid="finance"/>
      <context>Small firms complain that <head>banks</head> have stopped lending.</context>
    </instance>
    <instance id="bank.n.013">
      <answer instance="bank.n.013" senseid="finance"/>
      <context>To open an account, bring proof of address to any branch of the <head>bank</head>.</context>
    </instance>
    <instance id="bank.n.014">
      <answer instance="bank.n.014" senseid="river"/>
      <context>Anglers sat along both <head>banks</head> of the canal, hardly speaking.</context>
    </instance>
    <instance id="bank.n.015">
      <answer instance="bank.n.015" senseid="river"/>
      <context>The ferry was tied up on the far <head>bank</head>. She shouted, but nobody came.</context>
    </instance>
    <instance id="bank.n.016">
      <answer instance="bank.n.016" senseid="finance"/>
      <context>Which <head>bank</head> pays the best interest on savings these days?</context>
    </instance>
    <instance id="bank.n.017">
      <answer instance="bank.n.017" senseid="finance"/>
      <context>Is the <head>bank</head> open on Saturdays? I have to get some cash.</context>
    </instance>
    <instance id="bank.n.018">
      <answer instance="bank.n.018" senseid="finance"/>
      <context>Economists expect the central <head>bank</head> to wait until inflation eases.</context>
    </instance>
    <instance id="bank.n.019">
      <answer instance="bank.n.019" senseid="river"/>
      <context>He swam to the opposite <head>bank</head> and lay gasping in the mud.</context>
    </instance>
    <instance id="bank.n.020">
      <answer instance="bank.n.020" senseid="finance"/>
      <context>The village lost its last <head>bank</head> branch in March.</context>
    </instance>
    <instance id="bank.n.021">
      <answer instance="bank.n.021" senseid="river"/>
      <context>Planting reeds along the river <head>bank</head> helps slow erosion.</context>
    </instance>
    <instance id="bank.n.022">
      <answer instance="bank.n.022" senseid="river"/>
      <context>Mist hung over the <head>banks</head> of the creek where the cattle came to drink.</context>
    </instance>
    <instance id="bank.n.023">
      <answer instance="bank.n.023" senseid="river"/>
      <context>Follow the path along the north <head>bank</head> until you reach the footbridge.</context>
    </instance>
    <instance id="bank.n.024">
      <answer instance="bank.n.024" senseid="finance"/>
      <context>The <head>bank</head> teller counted the cash twice without looking up.</context>
    </instance>
    <instance id="bank.n.025">
      <answer instance="bank.n.025" senseid="finance"/>
      <context>Keep copies of your <head>bank</head> statements for tax purposes.</context>
    </instance>
    <instance id="bank.n.026">
      <answer instance="bank.n.026" senseid="finance"/>
      <context>Her <head>bank</head> account was empty by the middle of every month.</context>
    </instance>
    <instance id="bank.n.027">
      <answer instance="bank.n.027" senseid="river"/>
      <context>Careful, the <head>bank</head> is steep here and the water's deep.</context>
    </instance>
    <instance id="bank.n.028">
      <answer instance="bank.n.028" senseid="finance"/>
      <context>I need to stop at the <head>bank</head> and deposit this cheque.</context>
    </instance>
    <instance id="bank.n.029">
      <answer instance="bank.n.029" senseid="finance"/>
      <context>Payment by <head>bank</head> transfer may take three working days.</context>
    </instance>
    <instance id="bank.n.030">
      <answer instance="bank.n.030" senseid="finance"/>
      <context>After university he took a job at an investment <head>bank</head> in Frankfurt.</context>
    </instance>
    <instance id="bank.n.031">
      <answer instance="bank.n.031" senseid="river"/>
      <context>Willows leaned from the far <head>bank</head>, trailing their leaves in the water.</context>
    </instance>
    <instance id="bank.n.032">
      <answer instance="bank.n.032" senseid="finance"/>
      <context>Shares in European <head>banks</head> fell sharply on Tuesday.</context>
    </instance>
    <instance id="bank.n.033">
      <answer instance="bank.n.033" senseid="river"/>
      <context>The children left their shoes on the grassy <head>bank</head> and waded in.</context>
    </instance>
    <instance id="bank.n.034">
      <answer instance="bank.n.034" senseid="finance"/>
      <context>If your card is stolen, contact your <head>bank</head> immediately.</context>
    </instance>
    <instance id="bank.n.035">
      <answer instance="bank.n.035" senseid="finance"/>
      <context>The <head>bank</head> reported record profits and promised to cut fees for customers.</context>
    </instance>
    <instance id="bank.n.036">
      <answer instance="bank.n.036" senseid="river"/>
      <context>The old town stands on the east <head>bank</head> of the Danube.</context>
    </instance>
    <instance id="bank.n.037">
      <answer instance="bank.n.037" senseid="finance"/>
      <context>My <head>bank</head> just charged me a fee for not having enough money. Brilliant.</context>
    </instance>
    <instance id="bank.n.038">
      <answer instance="bank.n.038" senseid="finance"/>
      <context>The <head>bank</head> refused them a loan, so they borrowed from an uncle.</context>
    </instance>
    <instance id="bank.n.039">
      <answer instance="bank.n.039" senseid="river"/>
      <context>Kingfishers nest in burrows dug into the sandy <head>banks</head> of streams.</context>
    </instance>
    <instance id="bank.n.040">
      <answer instance="bank.n.040" senseid="finance"/>
      <context>We owe the <head>bank</head> more money than the house is worth.</context>
    </instance>
    <instance id="bank.n.041">
      <answer instance="bank.n.041" senseid="river"/>
      <context>The river burst its <head>banks</head> overnight, flooding forty homes.</context>
    </instance>
    <instance id="bank.n.042">
      <answer instance="bank.n.042" senseid="finance"/>
      <context>A letter from the <head>bank</head> lay on the mat. It was about the mortgage again.</context>
    </instance>
    <instance id="bank.n.043">
      <answer instance="bank.n.043" senseid="river"/>
      <context>Drag the canoe well up the <head>bank</head> so the current cannot take it.</context>
    </instance>
    <instance id="bank.n.044">
      <answer instance="bank.n.044" senseid="river"/>
      <context>An otter slid down the muddy <head>bank</head> into the stream.</context>
    </instance>
  </lexelt>
  <lexelt item="serve.v">
    <instance id="serve.v.001">
      <answer instance="serve.v.001" senseid="function"/>
      <context>Bright colours <head>serve</head> to warn predators that the frog is poisonous.</context>
    </instance>
    <instance id="serve.v.002">
      <answer instance="serve.v.002" senseid="food"/>
      <context>Dinner will be <head>served</head> shortly after takeoff.</context>
    </instance>
    <instance id="serve.v.003">
      <answer instance="serve.v.003" senseid="food"/>
      <context><head>Serve</head> the soup hot, with plenty of crusty bread.</context>
    </instance>
    <instance id="serve.v.004">
      <answer instance="serve.v.004" senseid="food"/>
      <context>Chill the pudding for two hours before <head>serving</head>.</context>
    </instance>
    <instance id="serve.v.005">
      <answer instance="serve.v.005" senseid="food"/>
      <context>The bar refused to <head>serve</head> him another drink.</context>
    </instance>
    <instance id="serve.v.006">
      <answer instance="serve.v.006" senseid="sport"/>
      <context>In volleyball you must <head>serve</head> from behind the end of the court.</context>
    </instance>
    <instance id="serve.v.007">
      <answer instance="serve.v.007" senseid="food"/>
      <context>Do you still <head>serve</head> lunch after three?</context>
    </instance>
    <instance id="serve.v.008">
      <answer instance="serve.v.008" senseid="function"/>
      <context>The pilot scheme could <head>serve</head> as a model for other cities.</context>
    </instance>
    <instance id="serve.v.009">
      <answer instance="serve.v.009" senseid="sport"/>
      <context>My shoulder hurt so much that I <head>served</head> underarm for the whole second set.</context>
    </instance>
    <instance id="serve.v.010">
      <answer instance="serve.v.010" senseid="function"/>
      <context>These notes may <head>serve</head> as a basis for further discussion.</context>
    </instance>
    <instance id="serve.v.011">
      <answer instance="serve.v.011" senseid="function"/>
      <context>The tower, now <head>serving</head> as a museum, was built to store grain.</context>
    </instance>
    <instance id="serve.v.012">
      <answer instance="serve.v.012" senseid="food"/>
      <context>That little cafe by the station <head>serves</head> the best coffee in town.</context>
    </instance>
    <instance id="serve.v.013">
      <answer instance="serve.v.013" senseid="sport"/>
      <context>The player who wins the toss may choose to <head>serve</head> or receive.</context>
    </instance>
    <instance id="serve.v.014">
      <answer instance="serve.v.014" senseid="food"/>
      <context>Our hotel only <head>served</head> breakfast, so we lived on street food.</context>
    </instance>
    <instance id="serve.v.015">
      <answer instance="serve.v.015" senseid="food"/>
      <context>She <head>served</head> the stew straight from the pot while the boys fought over the bread.</context>
    </instance>
    <instance id="serve.v.016">
      <answer instance="serve.v.016" senseid="food"/>
      <context>School kitchens have been told to stop <head>serving</head> fried food every day.</context>
    </instance>
    <instance id="serve.v.017">
      <answer instance="serve.v.017" senseid="sport"/>
      <context>Lindqvist <head>served</head> three aces in the final game of the set.</context>
    </instance>
    <instance id="serve.v.018">
      <answer instance="serve.v.018" senseid="function"/>
      <context>The crash should <head>serve</head> as a warning to other operators.</context>
    </instance>
    <instance id="serve.v.019">
      <answer instance="serve.v.019" senseid="food"/>
      <context>The lamb is <head>served</head> with rice and a mint sauce.</context>
    </instance>
    <instance id="serve.v.020">
      <answer instance="serve.v.020" senseid="sport"/>
      <context>She was <head>serving</head> for the match when the rain came.</context>
    </instance>
    <instance id="serve.v.021">
      <answer instance="serve.v.021" senseid="sport"/>
      <context>He <head>served</head> into the net twice and flung his racket across the court.</context>
    </instance>
    <instance id="serve.v.022">
      <answer instance="serve.v.022" senseid="food"/>
      <context>This cheese is best <head>served</head> at room temperature.</context>
    </instance>
    <instance id="serve.v.023">
      <answer instance="serve.v.023" senseid="food"/>
      <context>Slice the cake and <head>serve</head> it with whipped cream.</context>
    </instance>
    <instance id="serve.v.024">
      <answer instance="serve.v.024" senseid="food"/>
      <context>Breakfast is <head>served</head> in the dining room from seven until ten.</context>
    </instance>
    <instance id="serve.v.025">
      <answer instance="serve.v.025" senseid="function"/>
      <context>Your confirmation email <head>serves</head> as proof of purchase.</context>
    </instance>
    <instance id="serve.v.026">
      <answer instance="serve.v.026" senseid="food"/>
      <context>Toss the salad just before you <head>serve</head> it.</context>
    </instance>
    <instance id="serve.v.027">
      <answer instance="serve.v.027" senseid="food"/>
      <context>They <head>served</head> us cold chicken and warm wine. Never again.</context>
    </instance>
    <instance id="serve.v.028">
      <answer instance="serve.v.028" senseid="function"/>
      <context>The rule no longer <head>serves</head> any useful purpose, the committee concluded.</context>
    </instance>
    <instance id="serve.v.029">
      <answer instance="serve.v.029" senseid="sport"/>
      <context><head>Serving</head> at five games all, the champion saved two break points.</context>
    </instance>
    <instance id="serve.v.030">
      <answer instance="serve.v.030" senseid="food"/>
      <context>The restaurant <head>serves</head> fresh fish only when the boats have been out.</context>
    </instance>
    <instance id="serve.v.031">
      <answer instance="serve.v.031" senseid="food"/>
      <context>Volunteers <head>served</head> more than five hundred hot meals on Sunday.</context>
    </instance>
    <instance id="serve.v.032">
      <answer instance="serve.v.032" senseid="food"/>
      <context>I'm thinking of <head>serving</head> the curry with flatbread instead of rice.</context>
    </instance>
    <instance id="serve.v.033">
      <answer instance="serve.v.033" senseid="function"/>
      <context>This valve <head>serves</head> to release pressure when the tank overheats.</context>
    </instance>
    <instance id="serve.v.034">
      <answer instance="serve.v.034" senseid="function"/>
      <context>An upturned crate <head>served</head> as a table.</context>
    </instance>
    <instance id="serve.v.035">
      <answer instance="serve.v.035" senseid="function"/>
      <context>During the war the school <head>served</head> as a hospital.</context>
    </instance>
    <instance id="serve.v.036">
      <answer instance="serve.v.036" senseid="sport"/>
      <context>Toss the ball a little higher when you <head>serve</head>.</context>
    </instance>
    <instance id="serve.v.037">
      <answer instance="serve.v.037" senseid="sport"/>
      <context>Whose turn is it to <head>serve</head>? I've lost track of the score.</context>
    </instance>
    <instance id="serve.v.038">
      <answer instance="serve.v.038" senseid="function"/>
      <context>The scar <head>serves</head> as a reminder of a very stupid afternoon.</context>
    </instance>
    <instance id="serve.v.039">
      <answer instance="serve.v.039" senseid="food"/>
      <context>Aunt Ilse <head>served</head> tea in cups so thin that the light came through.</context>
    </instance>
    <instance id="serve.v.040">
      <answer instance="serve.v.040" senseid="food"/>
      <context>At the wedding, guests were <head>served</head> roast duck on paper plates.</context>
    </instance>
    <instance id="serve.v.041">
      <answer instance="serve.v.041" senseid="function"/>
      <context>In this sentence the clause <head>serves</head> the same function as a noun.</context>
    </instance>
    <instance id="serve.v.042">
      <answer instance="serve.v.042" senseid="sport"/>
      <context>The teenager <head>serves</head> at over 120 miles an hour, and few opponents get the ball back.</context>
    </instance>
    <instance id="serve.v.043">
      <answer instance="serve.v.043" senseid="function"/>
      <context>His apology only <head>served</head> to make her angrier.</context>
    </instance>
    <instance id="serve.v.044">
      <answer instance="serve.v.044" senseid="food"/>
      <context>Garnish with parsley and <head>serve</head> immediately.</context>
    </instance>
    <instance id="serve.v.045">
      <answer instance="serve.v.045" senseid="food"/>
      <context>The waiter who <head>served</head> our dessert had cream on his cuff.</context>
    </instance>
    <instance id="serve.v.046">
      <answer instance="serve.v.046" senseid="function"/>
      <context>We have no guest room. The sofa will have to <head>serve</head> as a bed.</context>
    </instance>
    <instance id="serve.v.047">
      <answer instance="serve.v.047" senseid="sport"/>
      <context>Coach told me to <head>serve</head> wide to her backhand. It won me the match.</context>
    </instance>
    <instance id="serve.v.048">
      <answer instance="serve.v.048" senseid="function"/>
      <context>What purpose does the second button even <head>serve</head>?</context>
    </instance>
  </lexelt>
  <lexelt item="hard.a">
    <instance id="hard.a.001">
      <answer instance="hard.a.001" senseid="difficult"/>
      <context>Leaving the farm was the <head>hardest</head> decision he ever made.</context>
    </instance>
    <instance id="hard.a.002">
      <answer instance="hard.a.002" senseid="difficult"/>
      <context>Rising rents have made it <head>harder</head> for young families to stay in the city.</context>
    </instance>
    <instance id="hard.a.003">
      <answer instance="hard.a.003" senseid="firm"/>
      <context>The bread had gone as <head>hard</head> as a rock.</context>
    </instance>
    <instance id="hard.a.004">
      <answer instance="hard.a.004" senseid="firm"/>
      <context>The pears are still <head>hard</head> and green, so give them a week.</context>
    </instance>
    <instance id="hard.a.005">
      <answer instance="hard.a.005" senseid="firm"/>
      <context>Something cold and <head>hard</head> pressed against his ribs. It felt like metal.</context>
    </instance>
    <instance id="hard.a.006">
      <answer instance="hard.a.006" senseid="firm"/>
      <context>Leave the clay to dry until it is <head>hard</head> and pale.</context>
    </instance>
    <instance id="hard.a.007">
      <answer instance="hard.a.007" senseid="difficult"/>
      <context>Old habits are <head>hard</head> to break, as my dentist keeps saying.</context>
    </instance>
    <instance id="hard.a.008">
      <answer instance="hard.a.008" senseid="firm"/>
      <context>The ground was too <head>hard</head> for the tent pegs after weeks of frost.</context>
    </instance>
    <instance id="hard.a.009">
      <answer instance="hard.a.009" senseid="difficult"/>
      <context>Good plumbers are <head>hard</head> to find around here.</context>
    </instance>
    <instance id="hard.a.010">
      <answer instance="hard.a.010" senseid="difficult"/>
      <context>Forgiving him proved <head>harder</head> than forgetting him.</context>
    </instance>
    <instance id="hard.a.011">
      <answer instance="hard.a.011" senseid="firm"/>
      <context>This mattress is so <head>hard</head> that I might as well sleep on the floor.</context>
    </instance>
    <instance id="hard.a.012">
      <answer instance="hard.a.012" senseid="firm"/>
      <context>A <head>hard</head> shell protects the animal's soft body.</context>
    </instance>
    <instance id="hard.a.013">
      <answer instance="hard.a.013" senseid="difficult"/>
      <context>Starting is easy. The <head>hard</head> part is knowing when to stop.</context>
    </instance>
    <instance id="hard.a.014">
      <answer instance="hard.a.014" senseid="difficult"/>
      <context>It must have been <head>hard</head> for you to tell them the truth.</context>
    </instance>
    <instance id="hard.a.015">
      <answer instance="hard.a.015" senseid="difficult"/>
      <context>Small print makes the label <head>hard</head> to read.</context>
    </instance>
    <instance id="hard.a.016">
      <answer instance="hard.a.016" senseid="difficult"/>
      <context>His accent was <head>hard</head> to understand at first.</context>
    </instance>
    <instance id="hard.a.017">
      <answer instance="hard.a.017" senseid="firm"/>
      <context>Running on <head>hard</head> surfaces can be rough on the knees.</context>
    </instance>
    <instance id="hard.a.018">
      <answer instance="hard.a.018" senseid="difficult"/>
      <context>Rescuers now have the <head>hard</head> task of reaching villages cut off by snow.</context>
    </instance>
    <instance id="hard.a.019">
      <answer instance="hard.a.019" senseid="firm"/>
      <context>Grate a <head>hard</head> cheese such as pecorino over the top.</context>
    </instance>
    <instance id="hard.a.020">
      <answer instance="hard.a.020" senseid="difficult"/>
      <context>The puzzle looks simple, but it is a surprisingly <head>hard</head> problem.</context>
    </instance>
    <instance id="hard.a.021">
      <answer instance="hard.a.021" senseid="difficult"/>
      <context>The piece isn't <head>hard</head> to play once you know the fingering.</context>
    </instance>
    <instance id="hard.a.022">
      <answer instance="hard.a.022" senseid="firm"/>
      <context>We sat on <head>hard</head> wooden benches until our backs ached.</context>
    </instance>
    <instance id="hard.a.023">
      <answer instance="hard.a.023" senseid="difficult"/>
      <context>Intermittent faults are especially <head>hard</head> to diagnose.</context>
    </instance>
    <instance id="hard.a.024">
      <answer instance="hard.a.024" senseid="difficult"/>
      <context>She had a <head>hard</head> time explaining the goat to her landlord.</context>
    </instance>
    <instance id="hard.a.025">
      <answer instance="hard.a.025" senseid="difficult"/>
      <context>It was <head>hard</head> to imagine the house without her in it.</context>
    </instance>
    <instance id="hard.a.026">
      <answer instance="hard.a.026" senseid="difficult"/>
      <context>The <head>hardest</head> part of learning Finnish was getting people to speak it to me.</context>
    </instance>
    <instance id="hard.a.027">
      <answer instance="hard.a.027" senseid="difficult"/>
      <context>how <head>hard</head> can it be to put up one shelf lol</context>
    </instance>
    <instance id="hard.a.028">
      <answer instance="hard.a.028" senseid="difficult"/>
      <context>If this level is too <head>hard</head>, choose an easier one from the menu.</context>
    </instance>
    <instance id="hard.a.029">
      <answer instance="hard.a.029" senseid="firm"/>
      <context>Diamond is <head>harder</head> than steel and will scratch glass.</context>
    </instance>
    <instance id="hard.a.030">
      <answer instance="hard.a.030" senseid="firm"/>
      <context>Place the scale on a flat, <head>hard</head> surface.</context>
    </instance>
    <instance id="hard.a.031">
      <answer instance="hard.a.031" senseid="difficult"/>
      <context>Ministers face a <head>hard</head> choice between raising taxes and closing hospitals.</context>
    </instance>
    <instance id="hard.a.032">
      <answer instance="hard.a.032" senseid="difficult"/>
      <context>The exam was much <head>harder</head> than anyone expected.</context>
    </instance>
    <instance id="hard.a.033">
      <answer instance="hard.a.033" senseid="difficult"/>
      <context>Why is it so <head>hard</head> to get a straight answer?</context>
    </instance>
    <instance id="hard.a.034">
      <answer instance="hard.a.034" senseid="firm"/>
      <context>She landed on the <head>hard</head> concrete floor and broke her wrist.</context>
    </instance>
    <instance id="hard.a.035">
      <answer instance="hard.a.035" senseid="difficult"/>
      <context>It's <head>hard</head> to say whether the strike will end this week.</context>
    </instance>
    <instance id="hard.a.036">
      <answer instance="hard.a.036" senseid="difficult"/>
      <context>It is <head>hard</head> to believe that the twins are already twelve.</context>
    </instance>
    <instance id="hard.a.037">
      <answer instance="hard.a.037" senseid="difficult"/>
      <context>That's a <head>hard</head> question. Can I think about it?</context>
    </instance>
    <instance id="hard.a.038">
      <answer instance="hard.a.038" senseid="difficult"/>
      <context>I find it <head>hard</head> to concentrate with the radio on.</context>
    </instance>
    <instance id="hard.a.039">
      <answer instance="hard.a.039" senseid="firm"/>
      <context>The spade rang against the <head>hard</head>, frozen ground.</context>
    </instance>
    <instance id="hard.a.040">
      <answer instance="hard.a.040" senseid="difficult"/>
      <context>Employers are having a <head>hard</head> time filling night shifts.</context>
    </instance>
  </lexelt>
</corpus>
