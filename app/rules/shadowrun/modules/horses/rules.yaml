# The post's rules in our own words. `ruling` is what we settled where it was silent.

- title: Animals and riders
  rules:
    - id: HO-1
      title: Difficulty
      source: post
      text: >-
        An animal has Difficulty where a vehicle has Handling. For one that is broken to the saddle it is Intelligence
        plus Charisma, and for one that is not, Body plus Strength.
    - id: HO-2
      title: An animal's speed
      source: post
      text: >-
        It cruises at its Quickness, and sprints at that times its multiplier.
      ruling: >-
        On the table these are its walk and its run, and a rider cannot add to the run with a Running test.
    - id: HO-3
      title: An animal's Body
      source: post
      text: >-
        Wherever a vehicle's Body would count, use the creature's own.
    - id: HO-4
      title: Spiritedness
      source: post
      text: >-
        This is how hard an animal fights the reins: about half its Difficulty.
      ruling: >-
        Round down. A figure given for a particular animal comes first.
    - id: HO-5
      title: Trained riders
      source: post
      text: >-
        Animal Handling is a physical skill. It narrows to Riding and Training, each by animal, and to Teamster, by
        animal and what it draws. Anyone with the skill, with Riding or with a specialisation in an animal is a trained
        rider.
    - id: HO-6
      title: The Riding Pool
      source: post
      text: >-
        A trained rider has a pool of Animal Handling less the mount's Spiritedness.
      ruling: >-
        Take the narrowest rating that fits the animal, adept dice included, as the templates do. The pool is never
        below 0, and serves wherever a Control Pool would.
    - id: HO-7
      title: Mounted initiative
      source: post
      text: >-
        An animal without a trained rider rolls for itself. With one, the two share the animal's initiative, raised by 1
        for every two dice of Animal Handling, 1 for each die of Riding, or 2 for each die of the specialisation in that
        animal.
      ruling: >-
        Only the narrowest of these counts. The rider's own Reaction and reflexes do not, but its wounds do. Someone who
        gets on or off keeps this turn's total, and an animal gives up its actions as soon as a trained rider is on it.
    - id: SR-ANI-3
      title: Figures that the book leaves out
      source: ruling
      text: >-
        An animal with no Charisma printed has 1.

- title: Acting from the saddle
  rules:
    - id: HO-8
      title: Trained rider and mount
      source: post
      text: >-
        They act as one creature. The animal's move is one Simple Action, which leaves the rider the other for a Simple
        Action or an attack. Everything else takes what it usually does.
      ruling: >-
        Any one attack fits beside the move, melee and the lariat included, and it may be the mount's own. The move can
        be split around it. In a chase, keeping control is that move. Only the rider intercepts. A passenger acts on its
        own initiative and goes where the animal goes.
    - id: HO-9
      title: Untrained riders
      source: post
      text: >-
        In the saddle they have no Complex Actions, and so no spells, and each Simple Action becomes Complex. Calling a
        shot, changing a smartgun's mode, gesturing, observing and speaking become Simple. No rider at all can drop
        prone.
      ruling: >-
        They can still get on or off, give the animal an order or struggle in a rope, each as a whole action. They do
        not intercept. In a chase, an order that is in force counts as control.
    - id: HO-10
      title: Orders to an animal
      source: post
      text: >-
        An untrained rider takes a whole action to tell the mount what to do. It keeps that up for further actions equal
        to half its Intelligence, rounded down, so one with Intelligence 1 has to be told every time.
      ruling: >-
        These are the animal's own actions: its next, and then the further ones. It can be told to go to a place, to go
        for an enemy or to stand, and with no order it stands. In a chase, keeping control gives the order. An animal
        with nobody at the reins does as its side likes.
    - id: HO-11
      title: A spirited mount
      source: post
      text: >-
        An untrained rider is penalised by the mount's Spiritedness in everything, handling it included.
      ruling: >-
        Add it to the target number. Like a wound, it does not touch tests to resist damage.

- title: Chases, crashes and wounds
  rules:
    - id: HO-12
      title: The mounted turn
      source: post
      text: >-
        Play the Vehicle Combat Turn with the Riding Pool for the Control Pool: set dice aside, test for position, roll
        initiative, act, and test for escapes. Fleeing, pursuing, fighting and the gaps are as for vehicles.
    - id: HO-13
      title: Crashes
      source: post
      text: >-
        An animal's Crash Test is a vehicle's, except that a Moderate wound calls for one and terrain makes no
        difference. Riders face one level more than the animal, so at a speed of 1 to 20 it resists Light damage and
        they Moderate.
      ruling: >-
        A wound calls for the test only while the animal is ridden and moving.
    - id: HO-14
      title: Ramming and escape
      source: post
      text: >-
        Animals ram and escape as vehicles do, with the usual modifiers for terrain.
    - id: HO-15
      title: Spooking
      source: post
      text: >-
        An untrained animal spooks once its damage reaches its Intelligence, and tests as though it had run into
        something.
      ruling: >-
        Untrained means unbroken, or not trained for combat. Count the boxes on both tracks. It spooks once in a fight
        and forgets any order. Its rider makes a Crash Test, at cruising speed if it was standing. With no rider there
        is no test.
    - id: HO-16
      title: Wounded animals
      source: post
      text: >-
        An animal is wounded as anyone is, and its modifiers count against the initiative and the target numbers of its
        rider as well as its own.
    - id: SR-ANI-4
      title: Animals in a chase
      source: ruling
      text: >-
        A shooter picks the mount or the rider. Barding adds to natural armour, but is no help in a ram. In a crash each
        resists with Body against the Power less impact armour, and the rider lands prone.
    - id: SR-ANI-5
      title: Height and falls
      source: ruling
      text: >-
        A rider has superior position over people on foot, and neither rider nor mount is pushed back by a knockdown. A
        rider who is knocked down or out falls, and resists as in a crash. So does one whose mount goes down, and if it
        was moving that is a crash for both.
    - id: HO-17
      title: Prices and barding
      source: post
      text: >-
        A horse costs from 3,000¥ to 7,000¥. Kevlar tack with side plates is armour 5/3. Barding made to order costs
        five times as much as the like clothing, takes two weeks, and ships for 23.95¥, or twice that west of Dodge
        City.
      ruling: >-
        Any armour meant for people that an animal wears is barding made to order, and its sheet gives the price.

- title: Melee and the lariat
  rules:
    - id: HO-18
      title: Striking at speed
      source: post
      text: >-
        Melee from a mount or a vehicle adds 1 to the target number for every full 30 that it moves on this action.
      ruling: >-
        This replaces the modifier for walking or running. Speed is the metres moved before the blow, or cruising speed
        in a chase. It applies to attacks, and not to defence.
    - id: HO-19
      title: Relative speed
      source: post
      text: >-
        Such an attack gains 1 Power for every 10 of relative speed, and a level for every 3 Power so gained. Add the
        two speeds when closing, take the difference when going the same way, and use the attacker's alone when
        crossing.
      ruling: >-
        Only a full 10 counts. Headings within 45 degrees are the same way, and those more than 135 apart are closing. A
        defender's speed is the metres of its latest action. An attacker who is not moving gains nothing.
    - id: HO-20
      title: Charges
      source: post
      text: >-
        A charge is a move at a defender who stands or comes to meet it. One who is not closing, and has less reach than
        the attacker, can only parry.
      ruling: >-
        The defender must lie within 45 degrees of the attacker's heading. A parry is the usual roll, but does no damage
        if it wins.
    - id: HO-21
      title: Reaching the ground
      source: post
      text: >-
        From a mount or a vehicle, only a weapon with a reach of 1 or more can strike someone on the ground.
      ruling: >-
        With less, a rider who is attacked can only parry, and cannot intercept. Animals, vehicles and other riders are
        not on the ground.
    - id: HO-22
      title: The lariat
      source: post
      text: >-
        Its target resists with Quickness alone and no armour, against 4, or 6 for heavy rope. The thrower's net
        successes are the power of the entangle.
      ruling: >-
        No pool dice or modifiers apply to that resistance. A lariat holds one captive, and a captive is held by one
        lariat.
    - id: SR-GEAR-3
      title: Throwing a lariat
      source: ruling
      text: >-
        This is a Complex Action with Armed Combat (Lariat) and any pool dice. The range bands end at 3, 6, 10 and 15 m,
        and the modifiers are those of a shot. It does no damage. A rope that catches nothing has to be readied again.
    - id: HO-23
      title: Entangled
      source: post
      text: >-
        A captive can do nothing but speak or struggle. A struggle is a Strength test against twice the power, less 1
        for each round already spent on it, and must score more successes than the power.
      ruling: >-
        A struggle is a Complex Action. Its target number starts from the first power and is 2 at least, and each
        failure takes 1 from the power to beat. A captive can parry. The rope also lets go when it is dropped or put
        away, when its holder is out of the fight or more than 15 m off, or when a friend within 1 m cuts it with a
        blade, as a Complex Action that ruins it. A trained rider spends its action for an entangled mount to struggle.

- title: The templates
  rules:
    - id: HO-24
      title: Three riders
      source: post
      text: >-
        The Mounted Police, the Gaucho and the Paladyne come ready to play, each with a mount. Their Riding Pools are 7,
        5 and 10 dice, and their mounted initiatives 19, 10 and 29 plus 1D6. The Paladyne has two powers that need the
        referee's approval, or else 2 more Combat Pool dice.
      ruling: >-
        These figures are worked out by HO-6 and HO-7. The Mountie's horse and the unicorn are trained for combat, and
        the Gaucho's horse is not.
    - id: SR-TPL-4
      title: Oddities to expect
      source: ruling
      text: >-
        We keep these as they fall out of the rules. In a chase a horse gains 4 m for each success, where a car gains
        35, yet its Body lets it win a ram. Its gallop is worth only 1 Power against someone standing. A blow at a much
        faster bike gains from the difference in speed. An unbroken animal can hardly be ridden at all.
