# The rules in our own words. `source` says whose rule it is: the book's, or our ruling where it was silent.

- title: Conventions, sight and cover
  rules:
    - id: DS-GEN-1
      title: Scale and dice
      source: book
      text: >-
        An inch stands for 100 metres, and a turn for about a quarter of an hour. The dice are ranked D4, D6, D8, D10,
        D12. A step up or down changes the die that you roll, and never adds to its score.
    - id: DS-GEN-2
      title: Measuring and spacing
      source: ruling
      text: >-
        No die goes above D12 or, unless a rule then forbids the attempt, below D4. Each element is a point that faces
        one way, and you may measure whenever you like. Half an inch is contact. Neither elements nor wrecks get in the
        way of sight or movement, but a move keeps half an inch from a live enemy and ends a quarter of an inch from
        everyone. Fractions of a move are kept.
    - id: DS-LOS-1
      title: Line of sight
      source: book
      text: >-
        An element sees along a straight line, out to 60". Hills, woods, towns, buildings and smoke cut the line unless
        the viewer is above them. A VTOL in low mode counts as on the ground. One in high mode, like an aerospace craft,
        has the whole table in view and is in view of it.
    - id: DS-LOS-2
      title: Heights
      source: ruling
      text: >-
        Flat ground is level 0, a hill 1 and a mountain 2. Woods, towns and buildings rise half a level from their
        ground. Something between two elements hides them if it is taller than the lower one's level and at least as
        tall as the higher one's. The high ground under either does not count. Smoke clouds hide at any height.
    - id: DS-LOS-3
      title: Soft cover
      source: book
      text: >-
        At the edge of a wood or a town an element sees out, can be seen, and has soft cover. Further in it neither
        fires nor is fired at, and only artillery or a close assault can get at it. Contact with a lone building or a
        ruin is soft cover too, and so is a crest.
    - id: DS-LOS-4
      title: Edges and crests
      source: ruling
      text: >-
        The edge of a wood or a town is an inch deep, and an element there sees through it. Whoever stands on high
        ground has the crest as cover against fire from a lower level.
    - id: DS-LOS-5
      title: Hull down and turret down
      source: ruling
      text: >-
        A vehicle on high ground, or in contact with a building, can go hull down or turret down, or come back up, for
        half its BMF. At deployment it is free. The posture lasts until the vehicle moves or turns, and helps only
        against fire from the ground that strikes its front. A vehicle that is turret down can observe, and cannot fire.
    - id: DS-LOS-6
      title: Dug in
      source: book
      text: >-
        Units start dug in only if they are defending, though engineers can dig more positions. An element that moves is
        no longer dug in. The position stays on the table, for either side to use.
    - id: DS-LOS-7
      title: Dug-in positions
      source: ruling
      text: >-
        A position reaches 3" from its marker and holds one unit at a time. An element is dug in when it ends a move
        there.
    - id: DS-HID-1
      title: Face-down markers
      source: book
      text: >-
        A defender may put a unit on the table as one face-down marker, anywhere that it could hide, and add a dummy for
        every two such units. The marker is turned up, with no roll, as soon as an enemy element can see it or its owner
        activates the unit. A dummy then goes, and a unit is set out. It cannot hide again.
      ruling: >-
        Each side knows how many units the other has hidden, since the counts decide who may pass. Dummies beyond the
        allowance are left off the table.
    - id: DS-HID-2
      title: Hiding and finding
      source: ruling
      text: >-
        A unit can hide in a wood or a town, against a building, or where no part of the attacker's zone sees it. Its
        elements are placed in secret, within 4" of the marker. Sight of the marker is checked after deployment, at each
        inch of a move and after each order. Taking opportunity fire gives a unit away. Artillery hurts hidden elements
        as usual, and reveals them only if it causes a casualty.

- title: Forces
  rules:
    - id: DS-UNIT-1
      title: Elements and units
      source: book
      text: >-
        Each vehicle or infantry team is an element. A platoon of them is a unit, and activates as one. One unit of a
        force is usually its command unit. Every unit has a leader, an element that only its owner knows.
      ruling: >-
        A leader that you do not name is drawn by lot. The command unit's leader is the command element.
    - id: DS-UNIT-2
      title: Quality, leadership and confidence
      source: book
      text: >-
        Green units roll a D6, regulars a D8 and veterans a D10. Leadership runs from 1, the best, to 3. Confidence
        starts at confident, and can fall through steady, shaken and broken to routed. Quality and leadership are free:
        a scenario gives them, or they are drawn from a set of 18 green, 30 regular and 18 veteran markers.
    - id: DS-UNIT-3
      title: Drawing leadership
      source: ruling
      text: >-
        A third of each quality's markers bear each leadership value. Each side draws from a full set of its own.
    - id: DS-UNIT-4
      title: Unit integrity
      source: book
      text: >-
        A vehicle stays within 3" of another of its unit, and a team on foot within 2". A unit that does not is
        disorganised, and moves only to close up. Wrecks and immobilised vehicles can be left behind. Carriers more than
        10" from their dismounted troops become a unit of their own, with the same markers. If the two join again, the
        lower confidence stands.
      ruling: >-
        A unit's vehicles and its teams on foot each keep their own chain. Carriers part at the end of their unit's
        activation, taking its other vehicles and whoever is aboard; the part without the leader draws one by lot, and
        command stays with the troops. They rejoin at the end of a turn.
    - id: DS-UNIT-5
      title: Keeping together
      source: ruling
      text: >-
        The elements make a single chain. A move of your own choosing must leave it unbroken or, if it was already
        broken, narrow its widest gap. Being disorganised does not affect fire.
    - id: DS-UNIT-6
      title: Regrouping
      source: book
      text: >-
        A unit can move into integrity with a friend that is yet to activate, and the two become one. Neither does
        anything else that turn. The new unit takes the better leadership, the quality of the larger part, and the
        average confidence, rounded up.
      ruling: >-
        It keeps the name of the unit that stood still, and the leader of the command unit or else the better one.
        Batteries, and units that are hidden or off the table, cannot be joined. If the move is stopped short, the
        friend keeps its activation.
    - id: DS-UNIT-7
      title: Regrouping equal parts
      source: ruling
      text: >-
        When the parts are the same size, the better quality is used. Their starting strengths are added together, and
        so are their casualties.
    - id: DS-UNIT-8
      title: Infantry
      source: book
      text: >-
        Militia have BMF 2, fire 2 chits to 4", die on 3 and cost 15 points a team. Line infantry have BMF 2, fire 2
        chits to 6", die on 4 and cost 20. Powered troops have BMF 6, fire 3 chits to 8", die on 5 and cost 40. A team
        carries rifles and IAVRs, an APSW or a GMS/L, or is an assault, observer, engineer or air defence team. Powered
        troops have no assault teams. Only rifles and APSWs join a firefight.
    - id: DS-UNIT-9
      title: Specialists and cavalry
      source: book
      text: >-
        An APSW adds 10 points to a team, an engineer or observer 50, local air defence 75, and a GMS/L what it costs on
        a vehicle. Cavalry have BMF 4 and cost half as much again.
      ruling: >-
        The extra half is on the whole team, with its specialist's cost.

- title: Vehicles and points
  rules:
    - id: DS-VEH-1
      title: Size and armour
      source: book
      text: >-
        A vehicle's size is 1 to 5, or by agreement 6 or 7, and each size class holds 5 points of capacity. Its front
        armour is no more than its size. The sides, rear and top are one lower and the belly two, down to 0. Armour can
        be made ablative or reactive. An open top gives no armour against artillery or a SLAM.
    - id: DS-VEH-2
      title: Signature and systems
      source: book
      text: >-
        A vehicle's signature is its size, one more for a combat or transport walker and one less for each level of
        stealth, but at least 1. Its electronics and defences come as basic, enhanced or superior. All its guns share
        one fire control, while each launcher has its own guidance. An APSW and smoke dischargers come free.
    - id: DS-VEH-3
      title: Arcs of fire
      source: book
      text: >-
        A turret fires all round. A restricted or chin turret, a walker's weapons and artillery cover the front half. A
        fixed mount covers 15 degrees each side of the vehicle's facing.
    - id: DS-VEH-4
      title: Power plants
      source: book
      text: >-
        A chemical engine (CFE) costs 20% of the basic vehicle points, a turbine (HMT) 40% and fusion (FGP) 60%. Grav
        vehicles, walkers, aircraft and oversize vehicles need fusion. A CFE lifts a slow GEV or air-cushion boat up to
        size 3 and a fast GEV up to size 2; an HMT manages one size more. A HEL or MDC must be two classes below the
        vehicle's size with a CFE, and one below with an HMT.
    - id: DS-VEH-5
      title: Limits of design
      source: book
      text: >-
        A vehicle has at most one weapon system for each size class, counting every barrel, launcher, defence system,
        artillery piece and extra APSW. A gun two classes above its size is frowned on. A boat's armour is at least two
        below its size, and its guns one below, though any boat can have a class 1. An aircraft's armour is below its
        size, and at most 2 on a VTOL or 3 on an aerospace craft. Its guns are fixed and class 3 at most, apart from a
        class 1 in a VTOL's chin turret. Combat and transport walkers start at size 4.
    - id: DS-VEH-6
      title: Points and capacity
      source: book
      text: >-
        A hull costs 5 points a size class. Each level of armour adds a fifth of that, or three tenths if ablative or
        reactive, to make the basic vehicle points (BVP). The plant and the mobility each cost a share of the BVP, and
        equipment has its own prices. Every line is rounded to the nearest point, with halves going up. A barrel takes
        twice its class in capacity, or three times for the first barrel of the largest turreted gun on anything but a
        walker.
      ruling: >-
        Restricted and chin turrets are turrets. A design's price includes its deadfall ordnance and a minelayer's first
        load, each on a line of its own.
    - id: DS-VEH-7
      title: Engineering gear and APCs
      source: ruling
      text: >-
        Engineering and minelaying gear uses no capacity. A vehicle carries no bridge of a class above its own size. A
        troop carrier with any armour is an APC.

- title: Setting up, the turn and victory
  rules:
    - id: DS-TURN-1
      title: Objectives
      source: book
      text: >-
        The table has three equal bands: each side's rear, and the middle. Objectives are drawn from seven markers worth
        1, four worth 2 and three worth 3. They lie face down at least 6" apart, unless one is put on top of an enemy's.
        A ground unit that moves over one takes it and learns its value, until the enemy takes it back.
      ruling: >-
        A defender knows the values of those that it starts with. If two sides' sealed deployments would crowd their
        objectives, all stay where the scenario put them.
    - id: DS-TURN-2
      title: Encounters and attacks
      source: book
      text: >-
        In an encounter each side puts at least half its objectives, rounded down, in its own rear and the rest in the
        middle, and deploys within 6" of its edge. Whoever holds most of the objectives may call an end. In an attack
        the defender places and holds them all, with at least one in its rear and half in the middle, and deploys first
        in those two bands. The attacker deploys within 6" of its edge, and may call an end when it likes. The side
        whose objectives add up to more wins.
      ruling: >-
        In an encounter both sides deploy at once, unseen. A scenario may give a side a different zone.
    - id: DS-TURN-3
      title: Taking objectives and ending
      source: ruling
      text: >-
        To take an objective, pass within 1" of it while no enemy is that close to it. In an encounter nobody holds any
        at first. A side calls an end in place of an activation. The battle also ends after turn 12, or the scenario's
        last, and a side with no units left loses at once. Level scores are a draw.
    - id: DS-TURN-4
      title: The turn
      source: book
      text: >-
        The side with fewer units on the table says who starts. The sides then take turns to activate a unit, each unit
        once at most. You may pass only while the enemy has more units left to activate than you. When both sides are
        done, smoke thins and all units are ready again.
    - id: DS-TURN-5
      title: Ties and finishing
      source: ruling
      text: >-
        With equal numbers of units, the higher of a D6 each chooses who starts, and ties are rolled again. Once it has
        made any compulsory withdrawals a side may finish for the turn, and the enemy plays out its remaining units.
        Units that it left unactivated can still take opportunity fire.
    - id: DS-TURN-6
      title: An activation
      source: book
      text: >-
        Each element of the unit may move and take one combat action, in either order. Firing one weapon system is a
        combat action, and so is a firefight, an assault, a call for artillery, switching ADS sensors, making smoke or
        engineering work. A fixed mount or an artillery piece cannot fire after moving or turning. The unit's under-fire
        marker comes off at the end.
    - id: DS-TURN-7
      title: The order of an activation
      source: ruling
      text: >-
        The elements that act first fire one volley together. Then the moves are made, and then those that act second
        fire one volley together. No element moves both before and after its action. You may pick any target: shooting
        at the worst threat first is left to good manners.
    - id: DS-OPP-1
      title: Opportunity fire
      source: book
      text: >-
        A unit that has yet to activate may fire at an enemy unit in the middle of its move. The shots and any
        confidence test are settled there and then, and the move goes on. That is the firing unit's activation for the
        turn, however few of its elements fired.
      ruling: >-
        A unit that is evading, in a panic or bound to withdraw cannot. Fire that is the unit's activation brings no
        roll to restore its systems. You are asked if a unit has a shot at an end or a corner of a path, or at any 3"
        along it. An element whose move is cut short stops where it is, however near another.
    - id: DS-OPP-2
      title: Interrupting a move
      source: ruling
      text: >-
        You are shown the whole move, and may stop each moving element once, anywhere on its path. All of its unit can
        be shot at where they then stand. Any weapon that bears will do, small arms and fixed mounts included, and you
        still have your next go. An element that is damaged goes on only as far as its halved move allows, and a unit
        that panics stops.

- title: Movement
  rules:
    - id: DS-MOVE-1
      title: Base movement factors
      source: book
      text: >-
        An element has its BMF to spend on each move: 10 on wheels, 8 or 12 on tracks, 12 or 15 as a GEV, 15 with grav,
        12, 8 or 6 as a combat, transport or infantry walker, 8, 12 or 15 afloat, and 24 or 30 as a VTOL. An infantry
        walker is size 1, and moves as powered troops do. Each kind of mobility costs a share of the BVP, and being
        amphibious another 20%.
    - id: DS-MOVE-2
      title: Going
      source: book
      text: >-
        An inch of easy going costs half a factor, normal going 1, poor 2 and difficult 3. Unused factors are not saved.
        Going is easy only for a unit in travel mode, which needs it to be free of an under-fire marker and to take no
        combat action. For any other it is normal.
      ruling: >-
        Travel mode is for the whole unit.
    - id: DS-MOVE-3
      title: Terrain
      source: book
      text: >-
        The going depends on the terrain and on how the element moves: each terrain lists it. Powered troops, amphibious
        vehicles and combat walkers cross open water as poor going, and a wading walker cannot fire. Low-mobility wheels
        cross a stream only at a ford. Nothing travels along a stream. In a town, any road but a highway counts as the
        town.
      ruling: >-
        A path follows a stream if it stays in it for more than three times its width. Only infantry can enter a
        building or a ruin.
    - id: DS-MOVE-4
      title: Wood edges, running and boats
      source: book
      text: >-
        A vehicle that cannot cross a wood can still take cover in its edge, and comes out on the side that it went in.
        A combat walker may run, which makes normal going easy and costs it its fire. Water is normal going for boats,
        and easy for hydrofoils and air cushions. Landing craft and assault boats can beach; the others need a dock or a
        bank.
      ruling: >-
        A unit under fire cannot run.
    - id: DS-MOVE-5
      title: Costing a path
      source: ruling
      text: >-
        Add up a path's inches of poor going and round them up, and do the same for difficult going. A road or a bridge
        overrides the terrain under it; otherwise the worst terrain counts. The edge of an impassable wood is poor
        going. For all its factors, an element can always cover one inch of passable ground. Boats keep to open water.
        Only a routed unit leaves the table, and it is gone for good.
    - id: DS-MOVE-6
      title: Turning
      source: book
      text: >-
        It costs nothing to turn, and a move can end with any facing.
      ruling: >-
        An element faces the way that it last went unless you say otherwise.
    - id: DS-MOVE-7
      title: Evasion
      source: book
      text: >-
        A unit of fast GEVs or grav vehicles may evade. All its elements spend at least three quarters of their factors,
        on easy or normal going alone. Until it next activates it cannot fire, and rolls a D8 as its secondary die
        against direct fire.
    - id: DS-MOVE-8
      title: Declaring evasion
      source: ruling
      text: >-
        A unit says that it is evading before it moves, so the D8 counts against opportunity fire on the way. It has no
        combat action in that activation.
    - id: DS-VTOL-1
      title: Flight modes
      source: book
      text: >-
        A VTOL is on the ground, in low mode or in high mode, and each step up or down takes half its BMF. In low mode
        it is a target like any vehicle. In high mode only air defence can touch it.
      ruling: >-
        Changing mode counts as moving for reaction tests, and draws opportunity fire unless it ends in high mode.
    - id: DS-VTOL-2
      title: Popping up
      source: book
      text: >-
        VTOLs waiting in low mode behind an obstacle can rise, shoot without the moving penalty and sink again. The
        only reply is opportunity fire, against which they add a secondary D6.
      ruling: >-
        It is the unit's whole activation. Only the elements that fire rise, and at least one must need to.
    - id: DS-VTOL-3
      title: Flying and landing
      source: ruling
      text: >-
        Flying costs a factor an inch, whatever is below. A VTOL lands only on a road, open ground, scrub, fields or a
        hill. Popping up takes its whole move and lets it see over a hill, and opportunity fire comes before its
        own. A mobility chit brings it down on the spot for good, and destroys it if it cannot land there. In the air
        it has no cover from terrain, and artillery does not affect it.

- title: Direct fire
  rules:
    - id: DS-FIRE-1
      title: Ranges
      source: book
      text: >-
        Each class of gun has a close, a medium and a long band, and a shot shows which it is in. A HEL has one band, of
        60". A GMS/L reaches 36", a GMS/H 48", an APSW 12" and an IAVR 4". RFACs come in classes 1 and 2; HVCs, HKPs and
        SLAMs in 3 to 5; and HELs, MDCs and DFFGs in all five.
    - id: DS-FIRE-2
      title: A HEL's range
      source: book
      text: >-
        A HEL is at close range as far as it reaches.
    - id: DS-FIRE-3
      title: A shot at a vehicle
      source: book
      text: >-
        Name every target before you roll; a shot at one that is already destroyed is lost. At medium range basic fire
        control rolls a D6, enhanced a D8 and superior a D10. Go a step up at close range, a step down at long, and
        another down for moving more than half the BMF. With less than a D4 there is no shot. The target rolls a D12 for
        signature 1, down to a D4 for 5 or more. It also rolls the best of: turret down D12, hull down or dug in D10,
        evading D8, soft cover or popping up D6. Beat both its dice to hit, and draw as many chits as the gun's class.
    - id: DS-FIRE-4
      title: Multiple mounts
      source: book
      text: >-
        Barrels of one mount fire at one target, which rolls once. Each barrel rolls its own die, and each hit is a
        separate draw.
    - id: DS-FIRE-5
      title: The face struck
      source: book
      text: >-
        A shot from within 45 degrees of a vehicle's facing strikes its front armour, and any other its side or rear.
        Artillery and aircraft strike its top.
    - id: DS-FIRE-6
      title: SLAM spill-over
      source: book
      text: >-
        A SLAM hit at medium range also hits each other element within 1" of the target on a D6 roll of 5 or 6. At long
        range it is those within 2", on a 6. They draw as many chits as the target. Nothing spills from a miss.
      ruling: >-
        Nor does anything spill from a draw that an F chit voids.
    - id: DS-FIRE-7
      title: Very large targets
      source: book
      text: >-
        The firer's die is that of one band closer against signature 6, and two closer against signature 7.
    - id: DS-FIRE-8
      title: Details of direct fire
      source: ruling
      text: >-
        An element that fires a gun before moving either takes the moving penalty or keeps to half its undamaged BMF.
        When damage or smoke shifts the band, the valid colours shift with it. Spill-over goes by the real range, and
        hits friends too. Stealth counts against a SLAM. Guns need fire control. A VTOL in low mode strikes the top
        armour.
    - id: DS-GMS-1
      title: Guided missiles
      source: book
      text: >-
        Each launcher fires one missile at a vehicle in sight and range, and all of a vehicle's go at the same one.
        Guidance is a D6, D8 or D10. First, an active ADS that sees the target from within 12" may engage some of them
        with its own D6, D8 or D10, a step lower for each after the first and never below D4; it downs a missile by
        beating its guidance. Each missile left must beat the target's ECM (a D4 with none) and any point defence. A
        GMS/L draws 3 chits, and a GMS/H 5.
      ruling: >-
        An ADS engages missiles in the order in which they were declared.
    - id: DS-GMS-2
      title: What missiles ignore
      source: book
      text: >-
        A missile's roll takes no account of range, signature, stealth or cover.
    - id: DS-GMS-3
      title: Details of missiles
      source: ruling
      text: >-
        Moving does not spoil a missile's aim, and launchers fire all round. A damaged vehicle's missiles reach half as
        far. A missile team makes no effectiveness roll. A vehicle whose systems are down still has its ECM, but no
        point or area defence.
    - id: DS-GMS-4
      title: Area defence sensors
      source: book
      text: >-
        It takes a combat action to switch an ADS on or off. While it is on it defends as often as it is needed, but its
        vehicle's signature is one more than its size, and its stealth and ECM do nothing. While it is off it can fire
        at the ground as an RFAC/2.
    - id: DS-GMS-5
      title: An ADS as a gun
      source: ruling
      text: >-
        An ADS firing at the ground has fire control of its own level.

- title: Damage
  rules:
    - id: DS-DMG-1
      title: The pot
      source: book
      text: >-
        There are 119 chits. Fifty are red: five 0s, twenty 1s, fifteen 2s and ten 3s. Yellow and green each have three
        0s, ten 1s, seven 2s and five 3s. The rest are 5 BOOM, 7 mobility (M), 5 target systems down (T) and 2 firer
        systems down (F). Every draw starts with the pot full. A chit of an invalid colour still counts as drawn, and
        scores nothing.
    - id: DS-DMG-2
      title: Valid colours
      source: book
      text: >-
        From close to long range, an RFAC or HVC scores red and yellow, then red, then green. An HKP or MDC scores all
        colours, then red and yellow, then red. A DFFG scores all colours: doubled, as drawn, then halved. A HEL scores
        red, or green on ablative armour. SLAMs, missiles and IAVRs score red and yellow, or red on reactive armour, and
        an IAVR only yellow against an APFC belt. On infantry a DFFG scores red and other guns yellow, while HKPs,
        missiles and IAVRs do nothing.
    - id: DS-DMG-3
      title: A hit on a vehicle
      source: book
      text: >-
        An F chit cancels the whole draw, and puts the firer's systems down. Failing that, a BOOM destroys the target.
        Otherwise a valid total above the armour knocks it out, and one that equals it damages it. A survivor is
        immobilised by an M, and has its systems put down by a T. Armour 0 is damaged by a total of 0, so long as some
        numbered chit was drawn.
    - id: DS-DMG-4
      title: Damaged vehicles
      source: book
      text: >-
        A damaged vehicle has half its BMF, and fires as if one band further away. An immobilised one stays where it is,
        and can fight. One with its systems down can move but has no combat action. At each of its later activations it
        restores them on a D6 roll of 6, or of 3 or more with backup systems.
    - id: DS-DMG-5
      title: A hit on infantry
      source: book
      text: >-
        Special chits mean nothing to infantry. A team is removed by one draw that reaches its points to kill. Lesser
        draws leave no mark, and do not add up.
    - id: DS-DMG-6
      title: Details of damage
      source: ruling
      text: >-
        To suffer the same result twice changes nothing, so a vehicle damaged again is not a new casualty. An
        immobilised vehicle cannot turn. The roll to restore systems is free, and opens the activation. An F from an
        infantry weapon, a vehicle's APSW included, only cancels the draw; from artillery, deadfall ordnance, mines or
        spill-over it is a blank. An F also cancels a multiple mount's remaining draws. An IAVR scores yellow against a
        vehicle with both reactive armour and an APFC belt. Crews bail out only if that option is on: they roll after
        each hit that newly damages, immobilises or downs the systems of a vehicle on the ground, which is lost on 1 to
        3. Its passengers get out unhurt.

- title: Infantry combat and transport
  rules:
    - id: DS-INF-1
      title: Firefights
      source: book
      text: >-
        The unit rolls its quality die, a step lower if it is under fire. At twice its leadership or more, every firing
        team draws. At its leadership or more, half do, rounded up. Below that, none does. There is no roll to hit: a
        team draws its rifle chits, or 3 for an APSW, against an element in sight and range. Red and yellow score in the
        open, red in soft cover, and yellow against the dug in or in a town. The target unit is put under fire in any
        case.
      ruling: >-
        When only half draw, they are the first listed.
    - id: DS-INF-2
      title: APSWs and soft vehicles
      source: book
      text: >-
        A vehicle can spend its combat action to fire its APSW as a team would, with no effectiveness roll. Small arms
        do nothing to an armoured vehicle. They destroy an unarmoured one on a total of 5, in the colours of a
        firefight, and special chits count.
    - id: DS-INF-3
      title: IAVRs and APFC belts
      source: book
      text: >-
        A rifle team can fire an IAVR in place of its rifles: 2 chits at a vehicle within 4", with no roll to hit, and
        special chits count. A vehicle's APFC belt draws 2 chits, in the colours of a firefight, at any enemy team that
        comes within 1". It is turned off while the vehicle has its own infantry with it.
    - id: DS-INF-4
      title: Guns against infantry
      source: book
      text: >-
        A gun needs no roll to hit infantry, and every barrel draws. A HEL draws 2 chits out to 36". Out to medium range
        an RFAC, HVC or MDC draws 2, and a DFFG 3. A SLAM draws its class at close range, and beyond that reaches
        infantry only by spill-over.
    - id: DS-INF-5
      title: Details of infantry fire
      source: ruling
      text: >-
        Targets are named before the effectiveness roll, and a team that fires an IAVR counts among those that it lets
        draw. A vehicle is unarmoured if its front armour is 0, and small arms scoring under 5 do not damage it. An APFC
        belt is off while friendly teams are on foot within 2", and fires once at a team in any activation, whichever of
        the two is moving. It is also off in the air and while systems are down. Infantry fire as well after moving as
        before, and cavalry as well as their troops on foot.
    - id: DS-CA-1
      title: The assault
      source: book
      text: >-
        Infantry that has not yet moved can assault one enemy unit, which uses up that unit's activation too. The
        attacker needs a reaction test: +0 if confident, +1 if steady, +3 if shaken. If it fails it can move but not
        fight. If it passes it charges with twice its factors to within 2". The defender then gives way by choice, or
        by failing a confidence test at +2 (+3 against powered troops), and the attacker takes its place. Otherwise
        every element strikes one enemy, all at once: 3 chits for powered, APSW and assault teams, and 2 for the rest.
        All colours count in the open, red and yellow in soft cover, and only red against troops dug in. Rifle teams
        can use IAVRs on vehicles; a vehicle uses its APSW on teams, and strikes another vehicle like an IAVR. After a
        round the defender tests confidence at +1, or +3 once it has lost half in this assault. If it holds, the
        attacker tests likewise. Whoever fails goes back 2" or half a move, whichever is further, and is under fire.
        If both hold they fight again, and cover no longer counts.
      ruling: >-
        The assault is the first order of an activation. Its test also covers moving under fire, at the higher threat.
        The defender's activation goes as soon as an attacker passes, and it chooses before it would test. The umpire
        pairs the elements off, each against the enemy that it is likeliest to hurt, spreading the blows. Half means
        half of the elements that the unit had when the fighting began. Nobody tests for panic, and a unit already in
        a panic draws no chits. A unit with nobody left in the fight has lost it, and the winner takes no further
        test. Falling back and occupying are moves by distance, and draw no opportunity fire.
    - id: DS-CA-2
      title: Combined assaults and following through
      source: book
      text: >-
        Several units can activate at once to assault the same defender. Each takes its own tests, and once one has
        fallen back the others test at a further +1. An attacker that wins can follow through: a reaction test, at +1
        if the defender was wiped out and +2 if it got away, earns another whole activation straight away, heading for
        the nearest objective. Inside an urban area, close assault is the only way to fight.
      ruling: >-
        The +1 is added once, however many fall back. The test to follow through is always taken, since it risks
        nothing. Moves in the extra activation must end no further from the nearest objective that the side does not
        hold.
    - id: DS-CA-3
      title: Who fights, and where
      source: ruling
      text: >-
        An assault can be declared only if some element can reach to within 2" of a defender, and get into any wood or
        town that the defender is deep inside. A vehicle can be that element only when both stand in an urban area.
        Every element on the ground within 4" of an enemy in the assault fights. A charge gains nothing from easy going,
        and any unit but the defender can take opportunity fire at it. Attackers have no cover, and defenders in a town
        count as dug in. Elements fall back straight away from the nearest enemy, stopping early if barred, and one in
        the fight that cannot make 2" is lost. The assault's tests stand in for those for casualties, but a dead leader
        is still replaced. A unit follows through once a turn at most.
    - id: DS-TRN-1
      title: Loading and unloading
      source: book
      text: >-
        Getting in or out takes half the factors of the carrier and of each passenger, however many there are. An
        aircraft has to be on the ground, except that a VTOL in low mode can drop one team for each half of its move.
        Troops inside an APC can shoot, but only to put their target under fire. Those in a truck or a VTOL cannot.
      ruling: >-
        Passengers ride in carriers of their own unit, so regroup first to use another's. Cavalry does not ride. One
        that has not moved can walk up to its carrier and board, if it has the factors for both. Both orders count as
        moving for reaction tests, and those who get out can draw opportunity fire. An immobilised carrier can still
        unload. A boat that cannot beach needs a dock, a town or a road. Fire from inside needs infantry on foot in
        sight and range, and no roll.
    - id: DS-TRN-2
      title: Passengers in a carrier that is hit
      source: book
      text: >-
        Each team aboard rolls a D6. It is lost on a 6 if the carrier was damaged, and on 3 or more if it was knocked
        out. Nobody survives a BOOM or a crash. Mobility and systems chits leave passengers unhurt.
    - id: DS-TRN-3
      title: Where passengers stand
      source: ruling
      text: >-
        Teams board from within 1" of the carrier and get out within 1" of it. So do the survivors of a wreck, who are
        then under fire. A VTOL that is knocked out in the air crashes.

- title: Confidence
  rules:
    - id: DS-CONF-1
      title: Confidence and reaction tests
      source: book
      text: >-
        Roll the unit's quality die, to beat its leadership plus the threat level. Failing a confidence test costs a
        level, or two if the roll is no more than half that number. Failing a reaction test costs no confidence, but the
        unit does not do what it was told. A unit tests whenever there is cause, at the highest threat that applies.
    - id: DS-CONF-2
      title: Threat levels
      source: book
      text: >-
        An element that is damaged or destroyed is a casualty. A unit tests its confidence at +0 for infantry on foot
        under artillery or air attack; at +1 for its first casualty, or for losing a quarter in one attack; at +2 once
        half are casualties; and at +3 for its leader's destruction. To move under fire takes a reaction test at +1 on
        foot and +0 in vehicles. Shaken infantry test at +1 to advance or leave cover, and a green unit at +2 when it is
        first attacked.
    - id: DS-CONF-3
      title: Effects of confidence
      source: book
      text: >-
        Shaken infantry must pass a reaction test to advance or leave cover. A broken unit in the open withdraws to the
        nearest cover. Broken armour cannot advance; broken infantry cannot assault, and rout if assaulted. A routed
        unit withdraws towards its baseline: infantry do not fire, and armour only fires back. Troops count as infantry
        in unarmoured trucks, and as armour in armoured carriers.
      ruling: >-
        A unit is in cover if at least half its elements are dug in, in a wood or a town, or against a building or a
        ruin. A unit withdraws before it fires. One that breaks in its own activation withdraws in its next.
    - id: DS-CONF-4
      title: Attacks, advances and withdrawals
      source: ruling
      text: >-
        A volley, a fire mission, an air pass or a move through mines is one attack, and brings one test if it caused a
        casualty or shelled infantry. Shares are of the unit's starting elements, passengers included. A move is an
        advance if it ends closer to the nearest known enemy, and no broken unit makes one. A withdrawal cannot be put
        off, needs no test, and goes as far as it can towards the nearest cover that is no advance, or else the
        baseline. A routed unit that cannot go surrenders. Firing back means at a unit that attacked it this turn or
        last. One reaction test serves for all of a unit's moves in an activation.
    - id: DS-CONF-5
      title: Under fire
      source: book
      text: >-
        Any attack on infantry puts them under fire. A vehicle unit is put under fire by a casualty or by artillery. A
        unit that fails its test to move has still been activated. The marker comes off when the unit's own activation
        ends.
    - id: DS-CONF-6
      title: Panic
      source: book
      text: >-
        A green unit panics if it fails the test for its first attack, and is helpless until it has given a whole
        activation to recovering. The test is taken once in a battle.
    - id: DS-CONF-7
      title: Losing a leader
      source: book
      text: >-
        When its leader is destroyed a unit tests at +3 and secretly names another. On a D6 roll of 1 to 3 its
        leadership is one worse, and on a 6 one better, keeping between 1 and 3. When a force loses its command element
        or unit, all its units fall a level of confidence, none starts an advance for the rest of that turn, and none
        can rally again.
    - id: DS-CONF-8
      title: Rallying
      source: book
      text: >-
        A unit can give up its activation to roll its quality die. It recovers a level of confidence by beating the sum
        of its own leadership and the command unit's. This costs the command unit nothing, however many units try.
    - id: DS-CONF-9
      title: Details of confidence
      source: ruling
      text: >-
        A unit can rally at any distance from the command unit, and in place of a withdrawal. The command unit can rally
        too. The test for a lost leader is on the old leadership, and a test for panic comes before any for confidence.
        A unit that refuses to move can still fire. It has one under-fire marker at most, and one that it gets during
        its own activation stays until the end of its next. A unit that advanced in its last activation is not starting
        an advance. To be immobilised or have systems down is not to be a casualty.

- title: Artillery and smoke
  rules:
    - id: DS-ART-1
      title: Batteries
      source: book
      text: >-
        A battery is a unit of light, medium or heavy guns, usually two to four, and nothing on the table is out of
        its range. One that stands off the table cannot be shot at directly, and in an activation it chooses between
        firing and relocating. One on the table can move once it has fired.
      ruling: >-
        A gun on the table fires only at a point in its front half. All the guns of a battery are of one weight.
    - id: DS-ART-2
      title: Calling a fire mission
      source: book
      text: >-
        An observer or a unit's leader who can see the point uses a combat action to call. An observer rolls a D12,
        and a leader a D10, D8 or D6 for leadership 1, 2 or 3. A battery on the table answers on 4 or more, and one
        off it on 6 or more. The impact markers then go down for all to see, and the round is chosen in secret. The
        enemy has one activation, after which the caller must activate the battery. It fires, unless a second
        successful call stops it; either way its activation is used.
      ruling: >-
        Cancelling uses the die of the first call, and the caller must still be alive. A cancelled round is kept, and
        stays secret. With several missions waiting, their batteries activate one after another in any order.
    - id: DS-ART-3
      title: The beaten zone
      source: book
      text: >-
        A converged sheaf covers everything up to 2" from its one marker. An open sheaf has two markers, 4" apart for
        each gun after the first, and covers everything up to 2" from the line that joins them. That line runs along
        the line of fire or across it.
      ruling: >-
        An open sheaf is centred on the point that the spotter sees. Smoke and mines always have a single marker.
    - id: DS-ART-4
      title: Harassing and effective fire
      source: book
      text: >-
        Harassing fire is free, always falls in an open sheaf and hurts nobody, but it puts each unit that it touches
        under fire, and troops on foot test their confidence. Effective fire does the same, costs a marker, and draws
        against each element in the zone: 1, 2 or 3 chits against a vehicle for light, medium or heavy guns, and one
        more against a team. An open sheaf makes one such draw, and a converged sheaf one for every gun. Vehicles use
        their top armour, and soft cover counts for nothing.
    - id: DS-ART-5
      title: HEF and MAK
      source: book
      text: >-
        HEF scores red and yellow against infantry, or red if it is dug in; against a vehicle it scores yellow, and
        cannot hurt one that is dug in. MAK scores red and yellow against a vehicle, or red if it is dug in; against
        infantry it scores yellow, and cannot hurt a team that is dug in.
    - id: DS-ART-6
      title: Ammunition
      source: book
      text: >-
        A battery has three markers at hand. Further ones travel as cargo, a load for each gun. Refilling costs the
        battery its activation and the carrier its combat action. Mines cannot be fired by light guns.
      ruling: >-
        The carriers are part of the battery's own unit. If some are lost, so are the last spares, for which there is
        then no room. At deployment a player can secretly exchange the ready markers for others, but cannot add mines.
    - id: DS-ART-7
      title: Counter-battery fire
      source: book
      text: >-
        A battery with radar can use its activation on an enemy battery that has fired in this turn and stayed put.
        Basic, enhanced and superior radar roll a D6, D8 and D10, or the next die up if the enemy has fired more than
        once from that position. On 6 or more the fire falls at once.
      ruling: >-
        The point of aim is the middle of the guns that still stand where they fired. A failed roll uses no
        ammunition.
    - id: DS-ART-8
      title: Further rulings on artillery
      source: ruling
      text: >-
        Fire lands exactly where it was called, on friend and foe. Only a battery that has not activated and has no
        mission can be called, and a failed call does not tie it up. If the enemy passes or has finished, the battery
        fires straight away. Guns that cannot act do not count. Fire from off the table comes straight out from its
        baseline, and its guns stand in a row at 2" intervals. No chits are drawn against something that is immune,
        and harassed vehicles take no test. Guns can spot for themselves without a roll: that takes their side's go,
        and they fire in its next. A hidden battery is revealed when it takes a mission. A mission lapses, and its
        round is kept, if the battery loses its guns or its activation, panics, or has to withdraw. A side with anything
        hidden rolls its calls in private, since the score needed tells whether the battery is on the table.
    - id: DS-SMK-1
      title: Smoke missions and the wind
      source: book
      text: >-
        One roll of a D12, read as a clock, sets the wind for the battle. A smoke mission costs a marker. Its cloud
        starts at the impact and stretches downwind, 2" for each gun, and nothing can be seen through it. Starting
        with the turn after it lands, it loses 2" of its upwind end as each turn ends.
      ruling: >-
        The roll is the hour that the wind blows towards, with 12 to the north. It is made after deployment if there
        is a battery in sight or any hidden unit, unless the scenario sets it.
    - id: DS-SMK-2
      title: Smoke dischargers
      source: book
      text: >-
        For its combat action a vehicle can put a puff of smoke in front of itself, which lasts until it moves or its
        next activation ends. HELs and missiles cannot fire through it, and other guns count the range as one band
        longer.
      ruling: >-
        The puff covers 45 degrees each side of the vehicle's facing.
    - id: DS-SMK-3
      title: The size of smoke
      source: ruling
      text: >-
        A cloud is 1" across. A puff screens the front arc of its vehicle, against shots going in and coming out.

- title: Aircraft
  rules:
    - id: DS-AIR-1
      title: A pass
      source: book
      text: >-
        An aerospace craft is a unit by itself, and never tests confidence. It activates by flying once across the
        table. Zone defence fires first, then the local defence of the unit that it attacks. It then makes one attack
        and leaves, when any ADS that waited can fire. Guns need a target on the flight line and missiles one within
        15 degrees of it; or it can make one drop of ordnance.
      ruling: >-
        It fires from 4" short of its target unless the player picks another point, and a gun's target can be 0.5" off
        the line. Like any element it turns up the face-down markers that it can see, which is all of them.
    - id: DS-AIR-2
      title: Deadfall ordnance
      source: book
      text: >-
        Ordnance falls on the flight line, 4" to 8" ahead of the craft. Everything up to 2" from that point takes 2
        chits for each load, with the colours of HEF or MAK artillery.
      ruling: >-
        One drop is of six loads at most. Every enemy unit under it can use its local defence.
    - id: DS-AIR-3
      title: Air defence
      source: book
      text: >-
        Air defence is free, but an ADS fires at any one unit only once a turn. An active ADS up to 36" from the path
        first forces a reaction test at +1, and a pilot who fails turns back unhurt. LADs of the unit under attack
        fire from up to 12", with no such test. An ADS rolls a D6, D8 or D10 by its level; LADs roll a D6, and the
        next die up for each after the first. The pilot takes the better of the ECM die, if there is one, and the
        quality die, which is one up for leadership 1 and one down for 3. If the defender rolls lower nothing happens,
        and a tie aborts the pass. A higher roll draws 2, 3 or 4 chits for an ADS or 2 for LADs, of any colour and
        ignoring specials: less than the armour aborts the pass, equal sends the craft home for good, and more
        destroys it. A craft that aborts can try again next turn. VTOLs in high mode test as one unit, and where a
        craft would abort they drop to low mode and lose a level of confidence.
      ruling: >-
        Each ADS forces its own test, except one that fires as the craft leaves. The LAD's range is measured to the
        flight line. VTOLs are engaged in their own activation: just before they fire, or else after the order that
        they fly high for. The nearest of them is shot at. If they are forced low, they take any shots that they still
        have from there.
    - id: DS-AIR-4
      title: Further rulings on aircraft
      source: ruling
      text: >-
        A pass is a straight line that begins at the owner's baseline or at a side of the table. Air defence strikes
        the front armour. A craft's guns always suffer the penalty for moving. The loads of one drop are alike, and
        make a single draw. A total that equals a VTOL's armour damages it. VTOLs that have been forced low cannot
        climb with an active enemy ADS within 36".

- title: Mines and engineering
  rules:
    - id: DS-MINE-1
      title: Minefields
      source: book
      text: >-
        A field reaches 2" from its marker. One that was laid before the battle lies face down, and may be a dummy,
        until something enters it. An element takes 2 chits as it enters, and again in any later activation in which
        it moves or acts inside. Infantry counts them as HEF. Any vehicle on or skimming the ground counts red, yellow
        and specials against its belly, and is immobilised where it would be damaged. Jumping mines, which have to be
        laid beforehand, also reach VTOLs in low mode, against their front armour.
      ruling: >-
        The scenario gives the fields and dummies, and their owner can move them within the deployment zone. A VTOL
        turns up only jumping mines. An element that acts inside a field draws after its action. A hidden element that
        enters a field is revealed.
    - id: DS-MINE-2
      title: Laying mines in battle
      source: book
      text: >-
        A mine round leaves a face-up field at its impact. Whatever is already there is safe until it moves or acts. A
        minelayer has one load, which it drops behind itself as a combat action; that field is harmless until the
        layer is more than 2" from it.
    - id: DS-MINE-3
      title: Clearing mines
      source: book
      text: >-
        Engineers up to 2" from a marker are safe from it, and can pool their combat actions for one roll: a D6, and
        the next die up for each after the first. On 6 or more the field is gone. Effective HEF or MAK fire also
        removes every marker in its zone.
      ruling: >-
        A face-down marker that is shelled away is not turned up.
    - id: DS-MINE-4
      title: Further rulings on mines
      source: ruling
      text: >-
        Mines do not know whose they are. A face-down field attacks engineers like anyone else. An element that
        survives can stop or go on, and when a field is first found the elements that have yet to set off can be held
        back too. Engineer teams, and vehicles with the general engineering package, count as engineers.
    - id: DS-ENG-1
      title: Bridgelayers
      source: book
      text: >-
        A bridgelayer (AVLB) spends its whole activation to put its bridge over a stream or a narrow gap, and another to
        take it up. The bridge bears vehicles whose size is no more than its class.
      ruling: >-
        The bridge runs straight out from the layer. Any empty bridgelayer of the same class can lift it, whoever laid
        it, once nobody is crossing. The rest of the layer's unit acts as usual.
    - id: DS-ENG-2
      title: Demolition
      source: book
      text: >-
        With its combat action and no roll, an engineer element destroys a building, bridge or vehicle that it touches.
        Engineers on foot cannot do so while under fire.
      ruling: >-
        A vehicle is touched from within 1", since no move may end in contact with an enemy. Its passengers roll as for
        a knock-out. Troops in a demolished building are unhurt, and have its ruin as cover.
    - id: DS-ENG-3
      title: Repair and digging
      source: book
      text: >-
        An engineering vehicle that spends its activation beside another vehicle rolls a D6, and on 4 or more clears its
        damaged, immobilised and systems-down markers. An engineering unit with suitable vehicles can spend its whole
        activation to make one dug-in position.
      ruling: >-
        Beside is within 1", and a vehicle cannot repair itself. A position is centred on the digging vehicles, on dry
        ground and at least 3" from the centre of another. The diggers occupy it until they move.
    - id: DS-ENG-4
      title: Fire at buildings
      source: book
      text: >-
        A lone building has armour 3 as a house, 5 as industry, and 6 or 7 if military. Any shot in range rolls its
        close-range die against a single D4. A total above the armour, or a BOOM, leaves a ruin, which is cover but does
        not block sight. Other special chits are blanks.
      ruling: >-
        Range is to the nearest wall, and decides the valid colours as usual. A missile rolls its guidance die and an
        IAVR needs no roll; rifles and APSWs do nothing. A gun that fires first keeps to half its BMF.
    - id: DS-ENG-5
      title: Bridges and engineers' gear
      source: ruling
      text: >-
        A layer must be within 0.5" of the bank. Its bridge spans up to 1", and is normal going for both sides at once.
        A permanent bridge is a road of class 6 unless the scenario gives a lower one. A vehicle that is too large for a
        bridge takes the ground below as it finds it. Whatever is on a bridge when it is destroyed is lost, except
        boats, grav vehicles and aircraft. A vehicle needs the repair package to repair, and the general package to dig
        or demolish. Of vehicles, only immobilised ones can be demolished.
