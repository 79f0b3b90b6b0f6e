# The rules in our own words. `source` says whose rule it is: the book's, or our ruling where it was silent.

- title: Tests
  rules:
    - id: SR-TEST-1
      title: Success tests
      source: book
      text: >-
        Roll a six-sided die for each point of the rating, and any pool dice. Every die that reaches the target number
        is a success, and one is enough for a plain test. Modifiers change the target number, which never ends below 2.
    - id: SR-TEST-2
      title: The Rule of Six
      source: book
      text: >-
        Against a target number above 6, a die that shows 6 is rolled again and the scores are added, for as long as
        sixes keep coming and the total falls short. It is still worth one success at most.
    - id: SR-TEST-3
      title: The Rule of One
      source: book
      text: >-
        A 1 is always a failure. A test in which every die shows 1 is a fumble, and the referee decides what goes wrong.
    - id: SR-TEST-4
      title: Opposed and resisted tests
      source: book
      text: >-
        When two characters roll against each other, more successes win, and the difference is the net successes. In a
        resisted test the target rolls second, against its own target number, to cancel the actor's successes.
    - id: SR-TEST-5
      title: Fumbles and ties
      source: ruling
      text: >-
        Only a die's first roll can count as a 1. The log notes a fumble, which is otherwise an ordinary failure. No
        dice means no successes and no fumble. A tie changes nothing unless a rule says so.
    - id: SR-TEST-6
      title: The scale of difficulty
      source: book
      text: >-
        A simple task is 2, a routine one 3, an average one 4 and a challenging one 5. Difficult is 6 or 7, strenuous 8,
        extreme 9, and from 10 a task is nearly impossible.

- title: Attributes, skills and pools
  rules:
    - id: SR-CHAR-1
      title: Attributes
      source: book
      text: >-
        A character has Body, Quickness, Strength, Charisma, Intelligence and Willpower, with Essence and perhaps Magic.
        Reaction is half the sum of Quickness and Intelligence, plus any boosts. Everyone starts with one initiative
        die.
    - id: SR-CHAR-2
      title: Cyberware
      source: book
      text: >-
        Each level of Wired Reflexes adds 2 Reaction and an initiative die. Each of Muscle Replacement adds 1 Quickness
        and 1 Strength, though not to Reaction. Each of Dermal Plating adds 1 Body. A control rig boosts as Wired
        Reflexes do, but only in a vehicle, where it replaces other boosts.
    - id: SR-CHAR-3
      title: Concentrations and specialisations
      source: book
      text: >-
        A skill can be narrowed when a character is built, raising the narrow rating and lowering the general one. The
        sheet holds the final ratings, and a test uses the narrowest that fits.
    - id: SR-CHAR-4
      title: Adepts and weapon foci
      source: book
      text: >-
        Improved Ability dice add to a general skill and to every narrower rating of it. For a combat skill there cannot
        be more of them than the skill. A bonded weapon focus adds its level in dice.
    - id: SR-CHAR-5
      title: Defaulting
      source: book
      text: >-
        Without a skill, roll an attribute or a related general skill at a penalty. Quickness stands in for shooting,
        throwing and Stealth at +4 and for Athletics at +2; Strength at +4 or Body at +6 for melee; Reaction for driving
        at +4; and a skill for its sister skill at +4.
      ruling: >-
        The route with the best chance of a success is taken for you.
    - id: SR-CHAR-6
      title: Limits of defaulting
      source: ruling
      text: >-
        Reaction stands in for Animal Handling at +4. A defaulted test takes no pool dice. A skill with no listed route
        gives no dice unless the referee grants some.
    - id: SR-POOL-1
      title: The Combat Pool
      source: book
      text: >-
        It is half the sum of Quickness, Intelligence and Willpower. Heavy armour costs a die for each point of
        ballistic rating above Quickness.
    - id: SR-POOL-2
      title: Refreshing pools
      source: book
      text: >-
        Pools are full when a fight starts, unless by surprise, and fill again as each of the owner's actions begins. A
        new turn does not fill them, and unused dice do not pile up.
    - id: SR-POOL-3
      title: Spending pool dice
      source: book
      text: >-
        An attack or a melee roll takes no more pool dice than the skill's rating, and resisting damage takes any
        number. They are chosen before the roll, and their successes are counted apart.
    - id: SR-POOL-4
      title: Threat Rating
      source: book
      text: >-
        A critter, or an NPC built without pools, adds its Threat Rating in dice to every attack and defence. They never
        run out, and can earn a clean miss as pool dice do.
    - id: SR-POOL-5
      title: The standing defence
      source: ruling
      text: >-
        The limit on pool dice counts adept dice but not a focus. Unless its player has asked to be consulted, a
        defender spends half of its remaining pool, rounded up, on each defensive roll. The odds shown before an attack
        assume this.

- title: Initiative
  rules:
    - id: SR-INIT-1
      title: Initiative
      source: book
      text: >-
        A Combat Turn is some three seconds. In each, a character's total is Reaction less wounds, plus the initiative
        dice. Anyone whose wounds match or exceed their Reaction sits the turn out.
      ruling: >-
        Someone who sits the turn out is a stationary target, however it moved before.
    - id: SR-INIT-2
      title: Combat Phases
      source: book
      text: >-
        Phases count down to 1. A character acts in the phase of its total, and in every tenth phase after that. Then
        the next turn is rolled.
    - id: SR-INIT-3
      title: Order within a phase
      source: book
      text: >-
        The higher total goes first, then the higher adjusted Reaction, then the higher natural Reaction. Characters
        level on all three act at the same instant. The slowest declares first and the fastest resolves first.
      ruling: >-
        Declaring is the Declarations option, since each one is a wait. With it on, a character names whom it will
        attack first, or nobody, and chooses the rest as it acts. If that target is out of the fight by then, it makes
        no attack. With it off, each character chooses all its orders as its moment comes.
    - id: SR-INIT-4
      title: Initiative dice are plain
      source: book
      text: >-
        They are added up as they fall. Sixes are not rolled again, and ones do not fail.
    - id: SR-INIT-5
      title: Wounds and simultaneous actions
      source: ruling
      text: >-
        A wound changes target numbers at once, and initiative from the next turn. A character hit by someone acting in
        the same instant resists at once, but marks the wound after its own action. An attack that has become impossible
        is lost.
    - id: SR-INIT-6
      title: Holding an action
      source: book
      text: >-
        A Free Action holds the whole action for later. Pools fill when it is held and not when it is taken. Until then
        the character has only Free Actions, and loses the held action by spending a pool die.
    - id: SR-INIT-7
      title: Taking a held action
      source: book
      text: >-
        It can be taken in any later phase, ahead of those who are due then, and even in the next turn. The following
        action comes ten phases later, or at the new turn's total if that is lower.
      ruling: >-
        A holder is told who is due to act and, with the Declarations option, whom they will attack.
    - id: SR-INIT-8
      title: When a holder is asked
      source: ruling
      text: >-
        A held action is offered in every phase in which someone acts, and in phase 1. Actions that fall due while
        holding are lost.
    - id: SR-INIT-9
      title: Surprise
      source: book
      text: >-
        Everyone tests Reaction against 4, or against 2 if lying in wait with a held action. Until its next action is
        over, a character can act against or react to only those who scored fewer successes. One who beat nobody and was
        beaten by somebody can do nothing at all for ten phases.
      ruling: >-
        Reacting covers pool dice, the roll in melee and interception.
    - id: SR-INIT-10
      title: Pools after surprise
      source: ruling
      text: >-
        Only those who beat an opponent start with full pools. The others have none until they act. Being wholly
        surprised costs exactly the first action.

- title: Actions and movement
  rules:
    - id: SR-ACT-1
      title: Free, Simple and Complex Actions
      source: book
      text: >-
        An action has one Free Action, and either two Simple Actions or a Complex one. A Simple Action can be traded for
        another Free one. After its first action of a turn, a character also has one Free Action in each other phase. A
        wounded character needs a Willpower success against 2 to stand up.
      ruling: >-
        A Free Action in another phase is given while a friend is acting. Actions with no effect here, such as using a
        skill, take their time and leave the result to the referee.
    - id: SR-ACT-2
      title: Ready weapons and the quick draw
      source: book
      text: >-
        A weapon is readied before it is used. A gun of concealability 4 or more can be drawn and fired in one Simple
        Action with a Reaction success against 4, at +2 without a proper holster and +2 for drawing two. If that fails,
        it cannot fire in this phase.
      ruling: >-
        A character has two hands. A failed draw leaves the gun ready for the next action. Picking up one's own weapon
        from within 1 m readies it.
    - id: SR-ACT-3
      title: Taking aim
      source: book
      text: >-
        Each Simple Action of aiming gives −1, up to half the skill, and can be carried over to later actions. Doing
        anything else but calling the shot loses it, and so does spending pool dice while waiting.
      ruling: >-
        Aim is at one target with one weapon. Moving or holding the action does not lose it.
    - id: SR-ACT-4
      title: Reloading
      source: book
      text: >-
        A clip takes a Simple Action to remove and another to insert; a smartgun ejects its clip as a Free Action. A
        Complex Action loads as many rounds as Quickness into a magazine or a cylinder, or fills a cylinder from a speed
        loader.
      ruling: >-
        Spare rounds are counted by kind and fit any of the character's guns. Rounds taken out are kept.
    - id: SR-MOVE-1
      title: Walking and running
      source: book
      text: >-
        Moving takes no action. A character can walk its Quickness in metres on every action. On one action a turn it
        can run three times as far instead, or twice for a dwarf or a troll.
    - id: SR-MOVE-2
      title: Tests on the move
      source: book
      text: >-
        Walking is +1 and running +4, or +2 and +6 over rough ground. A runner can spend a Complex Action on a Running
        test against 4, and each success adds 1 to Quickness for that run.
    - id: SR-MOVE-3
      title: Interception
      source: book
      text: >-
        Passing within 1 m of an enemy without attacking it gives it a free melee attack, modified only by reach,
        movement and wounds. The mover is on Full Defence, and stops if hurt.
      ruling: >-
        An enemy whom the mover has already attacked on this action cannot intercept. A move that ends within 1 m is not
        passing.
    - id: SR-MOVE-4
      title: Declaring movement
      source: ruling
      text: >-
        A move can be split around the rest of an action, but its modifier must be taken before the first test: to act
        and then move, declare it, and say if the way is rough. It never applies to defence, resistance or the Running
        test. Someone prone crawls 1 m. Leaving a melee counts as passing, and each enemy intercepts once an action.
        Nobody stops within half a metre of another, or passes that near an enemy.

- title: Ranged combat
  rules:
    - id: SR-RNG-1
      title: A ranged attack
      source: book
      text: >-
        The attacker rolls skill and pool dice, and misses with no successes. The target rolls Body and pool dice
        against Power less armour, ignoring wounds. If its pool dice alone outscore the attacker, the shot misses
        cleanly. Otherwise the damage moves a level, up or down, for every two successes of difference.
    - id: SR-RNG-2
      title: Range
      source: book
      text: >-
        The target number is 4 at short range, 5 at medium, 6 at long and 9 at extreme. Each class of weapon has its own
        bands, and a thrown one's depend on Strength. Nothing reaches past extreme range.
    - id: SR-RNG-3
      title: Ranged modifiers
      source: book
      text: >-
        A still target is −1, a running one +2, partial cover +4 and an unseen target +8. Each further target in a phase
        adds 2, as does each enemy within 2 m of the shooter. A smartlink gives −2, and smart goggles or a laser sight
        −1; a laser fails past 50 m or in haze. Magnification shortens the range by its rating in bands. A called shot
        is +4 and raises the damage a level.
      ruling: >-
        Cover counts for a target within 1.5 m behind it. People do not block shots.
    - id: SR-RNG-4
      title: Visibility
      source: book
      text: >-
        To normal eyes full darkness is +8, minimal light +6, and partial light, glare or mist +2. Light smoke is +4 and
        heavy smoke +6. Low-light and thermographic vision lessen these, natural eyes more than artificial ones, and
        flare compensation cancels glare.
      ruling: >-
        Different conditions on one line add up.
    - id: SR-RNG-5
      title: A gun in each hand
      source: book
      text: >-
        Two pistols or submachine guns fire on one Simple Action, each at +2, with no smart or laser bonus, and each
        with the other's recoil as well as its own.
      ruling: >-
        Both fire at the same target.
    - id: SR-RNG-6
      title: Sights and still targets
      source: ruling
      text: >-
        Distance rounds up to whole metres. A shot uses the one best aid and the best vision, and an unseen target
        replaces both visibility and cover. A target is still if it did not move on its latest action and is not in
        melee. Lying prone changes nothing.
    - id: SR-RNG-7
      title: Fire modes
      source: book
      text: >-
        A single-shot gun fires once a phase. A semi-automatic fires twice, the second at +1. A burst is three rounds,
        for +3 Power, a level of damage and +3 recoil. Full autofire is a Complex Action of up to ten rounds in bursts
        of three or more: each round adds 1 to its burst's Power and 1 to recoil, and every three add a level.
    - id: SR-RNG-8
      title: Recoil compensation
      source: book
      text: >-
        Compensation comes off the phase's recoil. What remains is doubled for a shotgun, or a medium or heavy machine
        gun.
    - id: SR-RNG-9
      title: Short bursts and sweeping fire
      source: book
      text: >-
        A burst of the last two rounds has +2 Power and +2 recoil, and gains no level. The last round alone is a single
        shot. Unless the gun is smart, swinging full autofire to a new target wastes a round for each metre between
        them.
      ruling: >-
        Only whole metres count.
    - id: SR-RNG-10
      title: Counting rounds
      source: ruling
      text: >-
        Wasted rounds add to recoil and count towards the ten. When modes are mixed every round fired so far is recoil,
        but a single shot does not count itself.
    - id: SR-RNG-11
      title: Ammunition
      source: book
      text: >-
        APDS halves ballistic armour and barriers. Gel does Stun at 2 less Power against impact armour. Flechettes gain
        a level on a target with neither armour nor dermal plating, but face the better of ballistic and twice impact,
        and double barriers. Explosive rounds add 1 Power; on a fumble the firer resists the gun's own damage, with no
        pool, against a die's worth of successes.
    - id: SR-RNG-12
      title: Shot loads
      source: book
      text: >-
        Shot spreads each time it travels the choke setting, from 2 to 10 m. Each spread takes 1 from Power and from the
        target number, and widens the pattern by 2 m. One roll attacks everyone in it, and each resists with an extra
        die for every victim in front. A smartlink gives only −1, and other sights nothing.
      ruling: >-
        The choke is set freely with each shot. Friends are hit too, but not the hidden.
    - id: SR-RNG-13
      title: Flechette codes
      source: ruling
      text: >-
        A damage code marked (f) already has the flechette's level, and loses it against armour. The choke is 5 unless
        chosen. The target number is that of the chosen target, and each victim faces the Power at its own distance.
    - id: SR-RNG-14
      title: Barriers
      source: book
      text: >-
        A barrier's rating comes off the Power as armour does, and one that exceeds the Power of a single round stops
        the shot. Glass is 2, cheap material 3, average material 4, heavy material 6, armoured glass 8 and a building's
        structure 12.

- title: Melee
  rules:
    - id: SR-MEL-1
      title: A melee attack
      source: book
      text: >-
        It is a Complex Action. Both roll skill and pool dice against 4, and whoever scores more hits the other, with a
        tie going to the attacker. Every two net successes raise the damage a level. The loser rolls Body and pool dice
        against Power less impact armour, and every two successes lower it a level. A critter's skill is its Reaction.
      ruling: >-
        A defender uses the readied weapon that gives it most dice and reach.
    - id: SR-MEL-2
      title: Melee modifiers
      source: book
      text: >-
        Each point of reach, and each extra friend in the fight up to four, is −1 for one side and +1 for the other.
        Superior position is −1 and a prone opponent −2. Each further target adds 2. A called shot is +4 and raises the
        damage a level. Visibility counts half, except full darkness. A troll has an extra point of reach.
      ruling: >-
        Superior position is higher ground, or an opponent driven against something.
    - id: SR-MEL-3
      title: Full Defence
      source: book
      text: >-
        A defender can keep its pool dice for resisting instead. If it is hit and those dice alone outscore the attack,
        the blow misses cleanly. It cannot counterattack.
    - id: SR-MEL-4
      title: Shock weapons
      source: book
      text: >-
        They do Stun damage against half of impact armour. The victim is also at +2 for as many turns as the Power, less
        that armour, less its successes with the better of Body and Willpower against 4.
    - id: SR-MEL-5
      title: Reach and helpless defenders
      source: ruling
      text: >-
        If neither scores, nobody is hit. An attack carries 1 m plus reach, but not through a barrier, and a
        counterattack always reaches. With no weapon ready a character fights unarmed. One who is unconscious or
        surprised rolls no dice. Shock needs a wound, does not stack and spares resistance tests.

- title: Damage and armour
  rules:
    - id: SR-DMG-1
      title: Damage codes
      source: book
      text: >-
        A code such as 9M gives Power and level: Light, Moderate, Serious or Deadly. Armour lowers the Power. Ballistic
        armour counts against bullets, and impact armour against most other things.
    - id: SR-DMG-2
      title: Condition monitors
      source: book
      text: >-
        Everyone has ten Physical boxes and ten Stun boxes. The four levels of wound fill 1, 3, 6 and 10 of them, and
        wounds add up.
    - id: SR-DMG-3
      title: Wound modifiers
      source: book
      text: >-
        Each track gives 1 from its first box, 2 from its third and 3 from its sixth. Their sum comes off initiative and
        is added to every target number, except to resist damage.
    - id: SR-DMG-4
      title: Unconsciousness and death
      source: book
      text: >-
        A full track means unconsciousness. Further Stun boxes become Physical ones. Someone with a full Physical track
        gains a box every ten minutes until tended, and dies when the excess passes natural Body.
    - id: SR-DMG-5
      title: The unconscious
      source: ruling
      text: >-
        They fall prone and have no pools, but still resist with Body. Bleeding starts with the tenth Physical box, and
        a Biotech success against 10, from within 1 m, stops it. The referee says when minutes pass.
    - id: SR-DMG-6
      title: Knockdown
      source: book
      text: >-
        A wounded character rolls Body against half a shot's Power, all of a gel round's, or the Strength behind a blow.
        It stands firm with more than 1, 2 or 3 successes for a Light, Moderate or Serious wound, and falls with none.
        Otherwise it is driven back 1 m, or in melee is at +2 until it moves if there is no room.
    - id: SR-DMG-7
      title: Knockdown details
      source: ruling
      text: >-
        The Power is that before armour, with bursts and ammunition counted. The test takes no pool dice, and is skipped
        for someone unhurt or already prone.
    - id: SR-ARM-1
      title: Worn armour
      source: book
      text: >-
        Only the best ballistic and the best impact rating count. A helmet or a shield adds to them.
    - id: SR-ARM-2
      title: Layered armour
      source: book
      text: >-
        As an option from a later sourcebook, each rating is the best layer plus half of the next.

- title: Vehicles and chases
  rules:
    - id: SR-VEH-1
      title: Vehicle ratings
      source: book
      text: >-
        Handling is the target number for driving, so a low one is good. Speeds are in metres a turn, and a chase looks
        only at the cruising speed. A vehicle also has Body, on a smaller scale than a creature's, and Armour, Signature
        and Autopilot.
    - id: SR-VEH-2
      title: The Control Pool
      source: book
      text: >-
        A driver with a vehicle control rig has a Control Pool: Reaction with the rig's bonus and no other. It refills
        like any pool. Up to the skill's rating in dice can join a Position Test, a Crash Test or a ram. It also helps
        the vehicle against weapons, but not against a crash.
      ruling: >-
        A driver with a rig is always jacked in, and takes its Reaction and initiative dice in place of any other boost.
        Any number of dice can help resist a weapon.
    - id: SR-VEH-3
      title: The Vehicle Combat Turn
      source: book
      text: >-
        Drivers choose in secret to flee, pursue or fight, and set pool dice aside, which no refresh returns that turn.
        Each rolls its skill and those dice against Handling and terrain: the Position Test. Gaps change, initiative is
        rolled and the phases are played. A driver who gives no Complex Action to control makes a Crash Test after its
        last action. Escape Tests end the turn.
      ruling: >-
        The dice set aside are counted from the full pool, and also come off whatever is left in it. A driver who is
        still holding an action tests when the turn ends.
    - id: SR-VEH-4
      title: Terrain in a chase
      source: book
      text: >-
        For Open, Normal, Restricted and Tight terrain, Position Tests are at 0, +1, +2 and +4; Crash Tests at −1, 0, +4
        and +2; rams at 0, −2, −3 and −4; Escape Tests at −4, −2, 0 and +2. Bad light and weather make the terrain
        worse.
      ruling: >-
        A scenario's route gives each turn's terrain, and the referee can set another for any vehicle. Minimal light or
        light smoke makes Normal Restricted; full darkness or heavy smoke makes it Tight. Any poor visibility makes
        Restricted Tight. On the table the terrain is Normal.
    - id: SR-VEH-5
      title: The Crash column
      source: ruling
      text: >-
        Restricted terrain is worse for a Crash Test than Tight, as printed, unless the game's option swaps the two.
        Every terrain modifier is added to the target number with its own sign.
    - id: SR-VEH-6
      title: What position buys
      source: book
      text: >-
        Fleeing or pursuing, each success is worth the cruising speed in metres, and every two give each occupant an
        attack. Fighting, each success gives an attack, and every two are worth the cruising speed, closer or further
        off. A driver who gains ground may stop anywhere between the old gap and the nearest. Attacks still need
        actions.
      ruling: >-
        Someone on foot, or aboard something that made no Position Test, has no limit on attacks.
    - id: SR-VEH-7
      title: The line
      source: ruling
      text: >-
        A chase is played along one line, and nobody in it is hidden. Pursuing and fighting each name a target. Those
        who flee move first, away from the nearest enemy, or forwards if level with it. The others follow from fewest
        successes to most, then from lowest Reaction, then by a toss, and none passes its target. The gaps then hold for
        the turn. All the attacks of one action count as one, and so does a ram.
    - id: SR-VEH-8
      title: Ramming
      source: book
      text: >-
        A driver less than 1 m from another vehicle can ram it as a Complex Action. Each driver's dice are skill, Body
        and half Armour, less Handling, with any pool dice. The target number is the other vehicle's Body and half its
        Armour, with the pursuer's terrain. Whoever scores fewer makes a Crash Test.
      ruling: >-
        The rammer must be moving. A vehicle with no driver rolls nothing, and one that is standing still crashes at the
        rammer's speed.
    - id: SR-VEH-9
      title: More on ramming
      source: ruling
      text: >-
        A driver has at least one die of its own in a ram. The ram itself damages nothing, and is not the turn's
        control. If neither is pursuing, the rammer's terrain counts.
    - id: SR-VEH-10
      title: Crash Tests
      source: book
      text: >-
        Serious damage, a lost ram or a turn without control calls for a test of the driver's skill and pool dice
        against Handling and terrain. With no success the vehicle crashes. One that is destroyed crashes untested.
    - id: SR-VEH-11
      title: Crashes
      source: book
      text: >-
        The Power is a tenth of the speed. The level is Light up to speed 20, Moderate to 60, Serious to 200 and Deadly
        beyond. The vehicle rolls Body and half its Armour against Power less Armour, and takes a level off for every
        two successes. It stands still for the rest of the turn, and gives back the ground that it won.
      ruling: However slow the crash or the fall, its Power is at least 1.
    - id: SR-VEH-12
      title: Occupants in a crash
      source: book
      text: >-
        If the vehicle takes no damage, nor do they. Otherwise each resists the crash's Power, less impact armour, at
        the level that the vehicle took, with Body and no pool dice.
    - id: SR-VEH-13
      title: More on crashes
      source: ruling
      text: >-
        Serious damage is one hit of that level or worse, or the sixth box being filled. A vehicle is tested once in a
        phase at most, at its speed before the hit, and never for the damage of a crash. The driver is hurt like anyone
        aboard, in Physical boxes, and riders are thrown off and left prone. A moving vehicle whose driver is out of
        action crashes when the turn ends, unless a passenger has taken control; a driver who has only quit pulls over.
        After a crash a vehicle counts as having no successes. It rejoins a chase in the first turn that it starts with
        a driver aboard.
    - id: SR-VEH-14
      title: Escape
      source: book
      text: >-
        A fleeing driver must have more Position successes than the one who pursues or fights. The best Intelligence
        aboard the pursuer is then rolled, with no pool, against the difference and the terrain. If it scores nothing,
        the quarry is gone.
    - id: SR-VEH-15
      title: More on escape
      source: ruling
      text: >-
        Each enemy is shaken off separately, in its own terrain and at any distance; one that is itself fleeing needs no
        test. An enemy that loses its own target, or is standing still, leaves the chase. A vehicle escapes in a turn in
        which it shakes off all that remain. Wounds and vehicle damage count in Position Tests, Crash Tests and rams,
        but only wounds in an Escape Test.
    - id: SR-VEH-16
      title: Weapons against vehicles
      source: book
      text: >-
        The damage drops a level, so a Light weapon needs a called shot or special ammunition. Nothing happens unless
        one round's Power exceeds the Armour. The vehicle resists with Body, half its Armour and Control Pool dice,
        against Power less both Body and Armour.
      ruling: >-
        Blows in melee follow the same rule, and the vehicle does not fight back. An attack that could do nothing is not
        offered.
    - id: SR-VEH-17
      title: Vehicle damage
      source: book
      text: >-
        A vehicle has one track of ten boxes. Light, Moderate and Serious damage add 1, 2 and 3 to its tests and take as
        much from the driver's initiative. Moderate leaves three quarters of its speeds, and Serious half. At ten boxes
        it is destroyed.
    - id: SR-VEH-18
      title: Shooting at speed
      source: book
      text: >-
        A target that is faster than the shooter is at +2, or +4 if more than twice as fast, or +6 if more than three
        times. A chase compares cruising speeds. A shooter who is standing still counts as 5.
      ruling: >-
        Anyone on foot counts as standing still. On the table this applies to a vehicle and to anyone aboard it, at the
        speed of its latest move.
    - id: SR-VEH-19
      title: More on shooting and vehicles
      source: ruling
      text: >-
        Speed replaces the modifiers for a running or stationary target, and occupants have none for their own movement.
        Levels from ammunition, a called shot and a burst are added before the vehicle takes one off, but a burst alone
        does not let a Light weapon hurt it. Nor does Stun damage. Control Pool dice can make a clean miss. A rider has
        no cover. Someone in a car has partial cover and its glass, and cannot be attacked in melee; it can lean out to
        shoot or strike, at the risk of a counterattack. Nobody aboard a vehicle tests for knockdown.
    - id: SR-VEH-20
      title: Walls
      source: book
      text: >-
        Hitting a wall is a crash at the vehicle's speed, or at both speeds together if head-on. If the wall holds, the
        occupants resist the same Power at one level less. If it breaks, the driver makes a Crash Test.
      ruling: >-
        The vehicle resists the impact either way. The occupants' level is one below the impact's, whatever the vehicle
        rolls; through a broken wall they are hurt only if a crash follows. The hole is not marked on the map. In a
        chase the referee calls the collision.
    - id: SR-VEH-21
      title: Vehicles on the table
      source: ruling
      text: >-
        A wall breaks under a Power of more than twice its barrier rating. On the table a vehicle moves once a turn,
        during its driver's first action, as far as its top speed. That takes no action and no control, cannot be
        intercepted, and sets its speed until its next chance to move. Getting on or off a vehicle or a mount is a
        Complex Action, and a vehicle must be standing still. So is taking control from a driver who is out of action.
        Autopilot and Signature have no effect.
    - id: SR-GEAR-7
      title: Vehicles
      source: book
      text: >-
        The Yamaha Rapier, a motorbike, has Handling 3, speeds of 65 and 195, and Body 1. The Ford Americar has Handling
        4, speeds of 35 and 105, and Body 2. Neither has Armour.
      ruling: >-
        The bike seats two and the car four.
    - id: SR-END-2
      title: Winning a chase
      source: ruling
      text: >-
        A vehicle or mount is in the chase while it can move and has someone fighting aboard or beside it. The chase
        ends when a side has none. The quarry wins if it still has one, or if at least half its people got away alive,
        or if its pursuers fled. Otherwise the pursuers win if they still have one, and if not it is a draw. When time
        runs out, those who escaped count as still fighting.

- title: Equipment and opponents
  rules:
    - id: SR-GEAR-1
      title: Weapons
      source: book
      text: >-
        The published weapons have the book's concealability, ammunition, modes and damage.
      ruling: >-
        The light pistol, the rifles, the light machine gun and the throwing knife are typical figures of our own for
        their classes.
    - id: SR-GEAR-2
      title: The lance
      source: ruling
      text: >-
        It has reach 3, does Serious damage at its wielder's Strength, and uses Armed Combat.
    - id: SR-GEAR-4
      title: Armour
      source: book
      text: >-
        A jacket is 5/3, a coat 4/2, a vest 2/1 and a helmet +1/+1. Heavy armour is 6/4 or 8/6. Barding and Kevlar tack
        are 5/3, and Tir plate 10/7 with no loss of pool dice.
    - id: SR-GEAR-5
      title: The riot shield
      source: ruling
      text: >-
        It adds 1/2 to armour, fills a hand and puts +2 on its bearer's melee attacks. A bash does Light Stun at 2 less
        than Strength.
    - id: SR-GEAR-6
      title: The templates' optics
      source: ruling
      text: >-
        The Paladyne's helm counts as smart goggles with magnification 2, and its ultrasound halves the modifiers for
        poor light. The Gaucho's eyes are magnification 3. The Mountie's pistol is not a smartgun.
    - id: SR-NPC-1
      title: Professional Rating
      source: book
      text: >-
        An NPC rated 1, 2 or 3 quits at a Light, Moderate or Serious wound, and one rated 4 never does. The referee may
        let it stay with a Willpower success against 4.
      ruling: >-
        The boxes on its fuller track decide, and it leaves the table at once.
    - id: SR-NPC-2
      title: Stock opponents
      source: ruling
      text: >-
        The go-ganger, the corporate guard and the road bandit are ordinary humans of our own making.
    - id: SR-ANI-1
      title: Animals
      source: book
      text: >-
        An animal is a critter with condition monitors of its own. It attacks with its Reaction in dice, does the damage
        of its kind, and counts natural armour against everything.
      ruling: >-
        The book has no rules for riding. Without a house rule, riders on the table get down and fight on foot. In a
        chase a ridden animal takes no actions, and is steered with Riding as a vehicle of Handling 4 that cruises at
        its Quickness.
    - id: SR-ANI-2
      title: The greater unicorn
      source: ruling
      text: >-
        Its figures are of our own making: a larger and tougher unicorn, with the Reaction that the Paladyne's mounted
        initiative calls for.
    - id: SR-TPL-3
      title: The templates' printed values
      source: ruling
      text: >-
        Where a template prints a value that its attributes do not give, such as the Mountie's Reaction of 5, the
        printed one stands. Everything else is computed.

- title: At the table
  rules:
    - id: SR-SET-1
      title: Deployment
      source: ruling
      text: >-
        A side with a zone places its characters within it, half a metre apart at least. Both do so at once and unseen.
        A side with no zone starts where the scenario says.
    - id: SR-HID-1
      title: Hidden characters
      source: ruling
      text: >-
        Only its own side and the referee know of a hidden character. It rolls initiative in secret, holds its action
        when that comes, and takes no part in an opening surprise test. It comes out when it sees an enemy within its
        ambush range or 2 m, when a friend signals, when it is spotted, when its side's others are all out of the fight,
        or when the referee says so.
    - id: SR-HID-2
      title: Spotting
      source: ruling
      text: >-
        Observing in detail is an Intelligence test against 4, with the scene's visibility. Each hidden enemy in line of
        sight opposes it in secret with Stealth against 4, and is spotted if it scores fewer.
    - id: SR-REF-1
      title: The referee's calls
      source: ruling
      text: >-
        Magic, the Matrix, grenades, critter powers, subduing, Karma and healing are the referee's. The referee can call
        any test, openly or in secret, and apply any damage.
    - id: SR-END-1
      title: Winning
      source: ruling
      text: >-
        A side loses when all its people are unconscious or have quit. If the last turn ends first, the side with the
        greater share still fighting wins.
