# The rules in our own words. `source` says whose rule it is: the book's, or our ruling where it was silent.

- title: Dice
  rules:
    - id: SG-DICE-1
      title: The dice ladder
      source: book
      text: >-
        Five dice make a ladder: D4, D6, D8, D10 and D12. Shifting a die up or down swaps it for its neighbour. For a
        die such as D12x3, roll once and multiply the score.
    - id: SG-DICE-2
      title: Closed shifts
      source: book
      text: >-
        No die goes below D4 or above D12. Unless a rule calls the shift open, any steps left over are wasted.
    - id: SG-DICE-3
      title: Open shifts
      source: book
      text: >-
        In an open shift, steps that run off the ladder are not wasted. Each one moves the opposing die a step in the
        opposite direction.
    - id: SG-DICE-4
      title: Beating a score
      source: book
      text: >-
        To beat a number, or an opponent's die, you have to roll higher. An equal score is not enough.
    - id: SG-DICE-5
      title: Several dice against one
      source: book
      text: >-
        When you roll several dice against one, count how many of yours beat it. None is a failure, one is a minor
        success, and two or more is a major success.
    - id: SG-DICE-6
      title: Directions and electronics
      source: book
      text: >-
        For a random direction, take a D12 as the hour on a clock. Basic electronics use a D6, enhanced a D8 and
        superior a D10.
    - id: SG-DICE-7
      title: Adding shifts and measuring
      source: ruling
      text: >-
        Net all the shifts on a die first, then move it once. Steps passed on to the opposing die stop at the end of the
        ladder. Twelve o'clock is directly away from the roller's own table edge. You can measure whenever you like, and
        distances are never rounded.

- title: Units and set-up
  rules:
    - id: SG-UNIT-1
      title: Units and their quality
      source: book
      text: >-
        A unit is one vehicle with its crew, or a leader and his troops, usually 4 to 10 figures. Each has a quality, a
        confidence level and a leadership value from 1 (best) to 3 (worst). The quality die is D4 for Untrained, D6 for
        Green, D8 for Regular, D10 for Veteran and D12 for Elite. A small-arms range band is as many inches as that die
        has faces.
    - id: SG-UNIT-2
      title: The chain of command
      source: book
      text: >-
        Command rises from squad through platoon, company and battalion to regiment. Anyone who commands more than a
        squad has a small unit of his own, which moves and fights like any other.
    - id: SG-UNIT-3
      title: Motivation
      source: book
      text: >-
        A side's motivation for the mission is low, medium or high; medium is usual. All it changes is how threatening
        each event is (SG-MOR-3).
    - id: SG-UNIT-4
      title: Fatigue
      source: book
      text: >-
        Fresh troops begin Confident, tired troops Steady and exhausted troops Shaken. No rally lifts a unit above the
        level at which its fatigue starts it.
    - id: SG-UNIT-5
      title: Forces
      source: book
      text: >-
        Forces are not bought with points. A typical platoon is its command unit plus three 8-man squads, each with a
        leader, a machine-gunner, a special-weapon trooper and 5 riflemen. If you agree to thin the ranks before play, a
        figure is missing on a roll of 1, using D10 when fresh, D8 when tired and D6 when exhausted.
      ruling: >-
        Only squads roll to thin their ranks. A squad always keeps at least one figure, and always has a leader.
    - id: SG-UNIT-6
      title: Kinds of battle
      source: book
      text: >-
        In an encounter, both sides come on from their own edges in turn 1, and nobody is hidden or dug in. In an
        attack, only the attacker does so: the defender sets up in his half of the table and can hide and use prepared
        defences. A unit can leave by its own edge only. The scenario sets the objectives.
      ruling: >-
        Both sides deploy at the same time. A move on to the table is measured from the baseline. A unit can choose to
        leave if one normal move straight back would reach its own edge. That takes an action and the same tests as any
        move. Passengers go too, and nobody comes back.
    - id: SG-UNIT-7
      title: Defaults and victory
      source: ruling
      text: >-
        Unless the scenario differs, the table is 72 by 48 inches and each side owns a long edge. Troops are fresh
        Regulars with leadership 2, advanced assault rifles, partial light armour and D6 sensors. You lose once you have
        nothing but Routed units, on the table or waiting to enter. Otherwise whoever holds more objectives after turn
        12 wins, and a tie is a draw. You hold an objective if you alone have a unit within 6 inches of it that is
        Shaken or better.
    - id: SG-UNIT-8
      title: Figures
      source: ruling
      text: >-
        Each figure stands on a base 1 inch across. It is fit, wounded, stabilised, stuck in a disabled suit, captured
        or dead. Only the fit can act, and only they count for strength, odds, integrity, cover and survivors. When none
        is fit, the unit is eliminated.

- title: The turn
  rules:
    - id: SG-TURN-1
      title: Taking turns
      source: book
      text: >-
        Each turn, whoever has fewer units on the table chooses which side starts. The sides then take it in turns to
        activate one unit that has not yet acted.
    - id: SG-TURN-2
      title: Two actions
      source: book
      text: >-
        An activated unit has two actions, to use in either order. Something done by only a few of its figures still
        takes a whole action.
    - id: SG-TURN-3
      title: Passing
      source: book
      text: >-
        You can pass only if your opponent has more units left to activate than you do. A unit need not act unless its
        confidence compels it. When one side is done, the other carries on with the units it has left.
    - id: SG-TURN-4
      title: The end of a turn
      source: book
      text: >-
        Every unit is made ready to act again, artillery on its way comes one turn nearer, and laid smoke clears. Units
        stay suppressed, panicked or in position.
    - id: SG-TURN-5
      title: Counting units and finishing early
      source: ruling
      text: >-
        With equal numbers, the higher D12 chooses who starts; roll again on a tie. Count units that are hidden, aboard
        vehicles or still to enter, and independent figures. Do not count detachments or dummies. You can finish your
        turn early unless you owe a compulsory move or an artillery mission. You cannot then change your mind or use
        reaction fire.

- title: Actions
  rules:
    - id: SG-ACT-1
      title: What a unit can do
      source: book
      text: >-
        A close assault takes both actions, and so does recovering from panic. Everything else takes one. A unit can
        repeat moving, boarding or leaving a vehicle, removing suppression, communicating, transferring an action,
        calling for support, observing and detaching. It can fire twice only with different weapons. Going into or out
        of position, reorganising and rallying are each allowed once in an activation. While suppressed it can only
        remove suppression, communicate, transfer an action, call for support, observe or, if in cover, reorganise.
    - id: SG-ACT-2
      title: Going in position
      source: book
      text: >-
        To settle into firing positions, pass a reaction test at threat 0 in cover or threat 2 in the open. The unit is
        then in position until it moves. If it reorganises it must pass the test again to stay in position, but it
        reorganises either way.
    - id: SG-ACT-3
      title: Moving out of position
      source: book
      text: >-
        A unit in position can spend an action getting up. Or it can try to move at once with a reaction test at threat
        2; if that fails, the action is gone and it stays put.
    - id: SG-ACT-4
      title: Reorganising
      source: book
      text: >-
        Reorganising rearranges a unit's figures where it stands and brings it back into integrity. The same action
        treats all its wounded (SG-CAS-5).
    - id: SG-ACT-5
      title: How far figures shuffle
      source: ruling
      text: >-
        When a unit reorganises, stragglers come back from any distance. The others move up to 3 inches each, and their
        centre shifts by no more than 1 inch. A fit figure can pick up a casualty's support weapon. Weapons are picked
        up after the wounded have been treated.
    - id: SG-ACT-6
      title: Communicating
      source: book
      text: >-
        A message gets through if the sender's quality die beats the worse of the two leadership values. Shift the die
        down once for each level of command that is bypassed. No roll is needed within 6 inches.
    - id: SG-ACT-7
      title: Transferring an action
      source: book
      text: >-
        For one action, a commander can try to communicate with a unit under him. If he gets through, it has an extra
        activation of two actions straight away, even if it has already acted this turn. A junior commander can pass
        those actions on down in the same way.
    - id: SG-ACT-8
      title: Limits on transfers
      source: book
      text: >-
        A commander transfers only to units in his own chain of command. A squad can activate once a turn for each level
        of command on the table: twice with a platoon commander, three times with a company commander too.
    - id: SG-ACT-9
      title: Rallying
      source: book
      text: >-
        A superior spends an action and communicates with the unit. If the unit's quality die then beats their two
        leadership values added together, its confidence rises one level, as far as fatigue allows (SG-UNIT-4).
    - id: SG-ACT-10
      title: More on command
      source: ruling
      text: >-
        An extra activation neither uses up nor restores the unit's own. Finish it before the commander does anything
        else. No unit can rally itself or transfer to itself, but a Routed unit can be rallied. A bare message has no
        effect unless the scenario gives it one. When a command unit is lost, others lose only its transfers and
        rallies.
    - id: SG-ACT-11
      title: Detachments
      source: book
      text: >-
        For one action, a unit sends off some figures without its leader. They never activate by themselves: the leader
        gives up one action to give them two. Beyond 6 inches that needs his quality die to beat his leadership value.
        They rejoin when they are back in integrity with the unit.
    - id: SG-ACT-12
      title: More on detachments
      source: ruling
      text: >-
        A detachment has its parent's quality, leadership and confidence, but is shot at separately. It starts with the
        parent's suppression and position, and then keeps its own. It acts no more than once in each of the parent's
        activations and rejoins only as a move ends. The joined unit takes the greater suppression, and is in position
        only if both parts were. If the parent is wiped out, the detachment becomes a unit and rolls for a leader
        (SG-CAS-7).
    - id: SG-ACT-13
      title: Regrouping
      source: book
      text: >-
        Two units become one when the first moves into integrity with a second that has not yet acted this turn. That
        uses both activations. The new unit has the better leadership, the bigger unit's quality, and the average of
        their confidence, rounded up.
    - id: SG-ACT-14
      title: More on regrouping
      source: ruling
      text: >-
        Round confidence toward Confident. The unit that stood still supplies the motivation, the chain of command and,
        if the two are the same size, the quality. Take the worse fatigue and the greater suppression. The new unit is
        not in position. Its confidence can stand above the limit that its fatigue sets.

- title: Movement
  rules:
    - id: SG-MOVE-1
      title: Base moves
      source: book
      text: >-
        One action moves ordinary infantry and slow power armour 6 inches, very light infantry 8, and fast power armour
        and vehicles 12. The die for a combat move has that many faces. Carrying casualties or packed heavy equipment
        encumbers troops: 2 inches less, and the next die down.
    - id: SG-MOVE-2
      title: Normal and combat moves
      source: book
      text: >-
        A normal move goes any distance up to the base move. For a combat move, choose where you are running to, then
        roll the movement die and double it. The unit stops on arrival, or goes the full distance rolled if that falls
        short. Each action has its own roll.
    - id: SG-MOVE-3
      title: Travel mode
      source: book
      text: >-
        A unit reorganises to form a close column, one or two abreast, and again to leave it. The column moves double
        its base move and can do nothing else. Fire at it shifts the range die down one, and suppresses it even on a
        miss.
    - id: SG-MOVE-4
      title: Terrain
      source: book
      text: >-
        Each inch uses 1 of the move in clear going, 2 in poor going and 3 in difficult going, and some ground cannot be
        entered. The terrain table gives the going for each way of moving, and for amphibious units on water. A unit can
        cross a river but not travel along it.
    - id: SG-MOVE-5
      title: Carrying casualties
      source: book
      text: >-
        It takes one fit figure to carry each living casualty. With too few carriers, the unit must leave the rest or
        stay where it is. Carrying does not hinder firing.
    - id: SG-MOVE-6
      title: Paths
      source: ruling
      text: >-
        You move a unit by its centre, and pay for the ground that the centre crosses. Its figures keep formation or are
        set out again around it, in integrity and on ground they can enter. Where terrain overlaps, pay for the worst,
        unless you are on a road. A wall or hedge costs an extra inch for troops on foot and for tracked, grav and
        walking vehicles, and stops all others. Indoors, infantry pay 2 an inch and vehicles cannot go. In a river, a
        unit must keep to a line that runs from bank to bank in no more than three times the river's width. It can halt
        in midstream. Grav and amphibious units can follow a river, and so can anyone on a road or ford.
    - id: SG-MOVE-7
      title: More on moving
      source: ruling
      text: >-
        Two burdens encumber no more than one. Units can move through friends, but only an assault brings a figure
        within 1 inch of an enemy. A unit can arrive on the table in travel mode, and can shake off suppression or panic
        while in it. The suppression that a column always takes replaces the one that the fire would have caused.

- title: Integrity, sight and cover
  rules:
    - id: SG-COV-1
      title: Unit integrity
      source: book
      text: >-
        A unit holds together if a circle 6 inches across takes in all its figures, or if each figure is within 2 inches
        of the next, centre to centre. If not, it is disorganised and must reorganise before anything else, though it
        still fights when assaulted.
    - id: SG-COV-2
      title: Checking integrity
      source: ruling
      text: >-
        The 2-inch gaps must join the whole unit in a single chain. Integrity is checked as the unit activates. It can
        deal with panic or suppression before it reorganises.
    - id: SG-COV-3
      title: Range and sight
      source: book
      text: >-
        Range runs between the centres of units. Sight reaches any distance until higher ground, a building, a wood or
        smoke gets in the way. You see a unit if you see half its figures or more, and a vehicle if you see its centre.
        You can fire directly only at what you see.
    - id: SG-COV-4
      title: Soft and hard cover
      source: book
      text: >-
        Bushes, the edge of a wood and a hull-down position are soft cover, worth one shift. Walls, rocks, crests,
        trenches and other works are hard cover, worth two; nobody digs in during a battle. A figure has to touch its
        cover. A line, such as a wall, helps only if the shot crosses it. An area helps those inside it from every side.
    - id: SG-COV-5
      title: A unit partly in cover
      source: book
      text: >-
        The whole unit counts as being in the cover that most of its figures have. If they are split evenly, use the
        poorer cover.
    - id: SG-COV-6
      title: Woods
      source: book
      text: >-
        At the edge of a wood a unit has soft cover and can fire out. Deeper in, it can neither fire nor be fired at.
        There it can be harmed only by artillery, or by infantry assaulting from inside the same wood.
    - id: SG-COV-7
      title: What cover does
      source: book
      text: >-
        Cover raises the target's range die and its armour die. The armour shift is open, so any excess lowers the
        impact die. Being in position raises the range die by one more against direct fire, and the armour die by one
        against indirect fire only.
    - id: SG-COV-8
      title: Tracing a line of sight
      source: ruling
      text: >-
        A unit's centre is the average position of its fit figures. Look from the firer's centre to each figure of the
        target. Ground rises in whole levels, and a wood or building is one level taller than the ground under it.
        Something in between blocks the view if it is higher than the lower end and at least as high as the higher end.
        A hill or building does not block for someone on or in it. Walls, hedges, bushes and units never block. If a
        unit's centre is deep in a wood but at least half its figures line the edge, look from the one of those who is
        nearest the centre.
    - id: SG-COV-9
      title: Judging cover
      source: ruling
      text: >-
        A figure touches anything within 1 inch. The edge of a wood is its outermost inch, and a figure there sees and
        is seen through it. Where figures have three grades of cover, take the best grade that more than half of them
        have or better. Rough ground is soft cover and the inside of a building is hard. Scrub and crops are soft cover
        only when the scenario makes them so. When nobody is firing, as for going in position, morale or reorganising,
        any cover that is touched will do.
    - id: SG-COV-10
      title: Smoke
      source: book
      text: >-
        Smoke dischargers lay a row of three clouds, each 2 inches across, 6 inches ahead of the unit. They clear when
        the turn ends.
    - id: SG-COV-11
      title: Laying smoke and choosing targets
      source: ruling
      text: >-
        It takes an action to lay smoke, and a suppressed unit cannot do it. You are free to choose your targets:
        nothing makes you fire at the most dangerous one.

- title: Confidence, reaction and panic
  rules:
    - id: SG-MOR-1
      title: Confidence levels
      source: book
      text: >-
        A unit's confidence falls from Confident through Steady, Shaken and Broken to Routed.
    - id: SG-MOR-2
      title: The confidence test
      source: book
      text: >-
        Test at once. Add the threat level to the leadership value and roll the quality die. Beat that total and the
        unit holds. Otherwise it drops one level, or two if the roll is no more than half the total. A unit that cannot
        pass still rolls, to see how far it drops.
    - id: SG-MOR-3
      title: Threat levels
      source: book
      text: >-
        Use the worst of these that applies; the numbers are for low, medium and high motivation. Being suppressed by
        fire for the first time, or taking casualties from fire: 2, 1, no test. Losing more figures to one attack than
        are left: 4, 3, 1. Losing the leader: 4, 3, 2. If there is a test, add 2, 1, 0 under artillery or air attack; 1,
        0, 0 for each untreated casualty; and 3, 2, 1 for having abandoned wounded.
    - id: SG-MOR-4
      title: Abandoning the wounded
      source: book
      text: >-
        A unit abandons its wounded, even treated ones, if it falls back from an enemy in sight and they are left closer
        to that enemy than it is. Leaving the dead carries no penalty.
    - id: SG-MOR-5
      title: When to test
      source: ruling
      text: >-
        A unit tests once for each attack at most, after its losses are known and any new leader has taken over. Those
        who have just been wounded are untreated. The penalty for abandoned wounded ends when the unit returns to within
        2 inches of them or they die. Add nothing to a test that names its own threat level, as in an assault or an
        immobilised vehicle.
    - id: SG-MOR-6
      title: Shaken, Broken and Routed
      source: book
      text: >-
        Confident and Steady units act freely, and each level below them adds limits. A Shaken unit needs a reaction
        test at threat 2 before it breaks cover or closes on a located enemy. A Broken unit in the open must make for
        the closest cover that is no nearer such an enemy, and quits cover only to get farther from them all. It only
        returns fire, never assaults, and routs when assaulted. A Routed unit does not fire and must head for its own
        edge. If that would take it toward a located enemy, it surrenders to one within 12 inches, or else is removed.
    - id: SG-MOR-7
      title: The reaction test
      source: book
      text: >-
        The quality die has to beat the leadership value plus the threat level. Motivation does not matter, and
        confidence is not at stake. A unit that fails loses the action and cannot try the same thing again this turn,
        but can use its other action for something else.
    - id: SG-MOR-8
      title: Compulsory moves
      source: ruling
      text: >-
        An enemy is located once its figures are on the table. To advance is to finish nearer the closest such enemy. A
        Shaken unit that passes its test need not test again in that activation. A unit that has to move first clears
        any panic and suppression, then makes normal moves with both actions if it needs them. It takes no test and is
        no longer in position. With no cover to go to, a Broken unit heads for its own edge. Units that surrender or
        leave the table are out of the game.
    - id: SG-MOR-9
      title: Panic
      source: book
      text: >-
        A unit tests for panic once in a battle, with a reaction test at threat 0. Untrained troops test on first seeing
        any enemy. Green troops test when first shot at, or on first seeing enemy armoured vehicles or power armour.
        Regulars test when a terror unit first attacks them, and better troops never do. A panicked unit can only try to
        recover, which takes both actions and the same test. Failing that with a 1 costs a level of confidence as well.
    - id: SG-MOR-10
      title: More on panic
      source: ruling
      text: >-
        Test for panic when the action that brought it on is over; in an assault, just before the test to stand. Panic
        during a unit's own activation ends that activation. Recover from panic first and suppression second. Panicked
        troops still test confidence and fight hand to hand, but do not fire on a charge.

- title: Suppression
  rules:
    - id: SG-SUP-1
      title: Being suppressed
      source: book
      text: >-
        One fire action puts no more than one suppression marker on its target, or two if the leader falls. Three is the
        most that a unit can have. They stay until they are removed.
    - id: SG-SUP-2
      title: What suppression stops
      source: book
      text: >-
        Even one marker limits infantry to the few actions that SG-ACT-1 allows under suppression. They still fight back
        when assaulted.
    - id: SG-SUP-3
      title: Removing suppression
      source: book
      text: >-
        Spend an action and roll the quality die. If it beats the leadership value, take off one marker.
    - id: SG-SUP-4
      title: Suppressed vehicles
      source: book
      text: >-
        Suppression does not stop a vehicle from moving, or from firing weapons that are served under armour. It does
        keep everyone inside and away from outside mounts. The commander removes markers in the usual way (SG-SUP-3).

- title: Infantry fire
  rules:
    - id: SG-FIRE-1
      title: Small arms
      source: book
      text: >-
        The small-arms table gives each weapon a firepower for every figure that fires it, and an impact die. A grenade
        launcher on a rifle is worth 1 more firepower. A close-range weapon cannot reach past the first range band.
    - id: SG-FIRE-2
      title: Support weapons
      source: book
      text: >-
        The support-weapon table gives each weapon a firepower die and an impact die. Plasma guns, automatic grenade
        launchers, launcher packs and anti-vehicle rockets attack a vehicle as heavy weapons do (SG-HVY-3). Machine guns
        attack it as small arms do (SG-HVY-8), and guided missiles have their own rule (SG-HVY-7).
    - id: SG-FIRE-3
      title: Armour
      source: book
      text: >-
        A figure's armour die is D4 in battledress or less, D6 in partial light armour, D8 in a full light suit, D10 in
        light power armour and D12 in heavy power armour.
    - id: SG-FIRE-4
      title: How often a weapon fires
      source: book
      text: >-
        A weapon has one shot in each activation, so an extra activation gives it another. A unit fires just as well
        after moving.
    - id: SG-FIRE-5
      title: The range die
      source: book
      text: >-
        The target rolls a D4 in the firer's first range band, and one die higher for each further band or part of one,
        up to D12 in the fifth. Shift up one for soft cover or two for hard, one for being in position and one for a
        lone independent figure. Shift down one for travel mode. Beyond D12, the target cannot be harmed.
    - id: SG-FIRE-6
      title: The firer's dice
      source: book
      text: >-
        Roll the quality die, a firepower die for the small arms, and the die of each support weapon that takes part.
        Add up the firepower of the figures using small arms, and take the first die from D4 to D12 with that many faces
        or more, stopping at D12. Those who fire support weapons are left out of the sum.
    - id: SG-FIRE-7
      title: Fire at infantry
      source: book
      text: >-
        Roll the firer's dice against the range die. If one beats it, the target is suppressed. If two or more do, it is
        suppressed and may be hit. Add up all the firer's dice and divide by the size of the range die to get the hits.
        For any remainder, roll the range die again: the remainder or less is one more hit. Each hit picks a figure
        (SG-CAS-1) and rolls impact against its armour, shifted for cover. Beating the armour wounds, and more than
        double kills. When support weapons join in with small arms, all hits use the small arms' impact.
    - id: SG-FIRE-8
      title: A support weapon by itself
      source: book
      text: >-
        For an action, a support weapon can fire on its own. Roll the quality die and its firepower die, with the unit's
        normal range bands. Its hits use its own impact die (SG-FIRE-7).
    - id: SG-FIRE-9
      title: Ammunition
      source: book
      text: >-
        Only rockets and missiles run out: after 1 shot from a throwaway launcher, or 3 from one with a magazine. An
        anti-vehicle rocket can add to a squad's fire, but a guided missile cannot.
    - id: SG-FIRE-10
      title: Splitting fire
      source: book
      text: >-
        Some of a squad's rifles can fire with one action and the rest with the other. Work out a firepower die for each
        group.
    - id: SG-FIRE-11
      title: Mixed weapons
      source: ruling
      text: >-
        Each figure uses one weapon in an activation, but power armour can fire its launcher pack as well as its small
        arm. The leader fires with his squad even if he spends the other action leading. Mixed small arms pool their
        firepower and take the impact of the type that gives the most, or the weaker on a tie. Close-range weapons are
        left out past the first band. Support weapons firing together without small arms roll the quality die and all
        their own dice, and use the weakest impact. A shot that would need more than a D12 is refused, and no action is
        spent.

- title: Casualties and leaders
  rules:
    - id: SG-CAS-1
      title: Who is hit
      source: book
      text: >-
        Take the first die that is big enough for the number of figures, roll it, and count that far through the unit,
        starting over if you run out. The same figure can be picked again, and dies if one attack wounds it twice.
    - id: SG-CAS-2
      title: Hits on the wounded
      source: book
      text: >-
        Living casualties who are with the unit can be hit like anyone else; the dead cannot. A wound from an earlier
        attack does not make a new one fatal.
    - id: SG-CAS-3
      title: Counting figures
      source: ruling
      text: >-
        Count down the roster, from the riflemen to the leader, using the same list for every hit of the attack. In a
        unit of more than 12, each figure has an equal chance. A new wound undoes a figure's treatment. The casualties
        of an attack are only those who were fit before it. Whoever leads the unit now is counted last, wherever he
        stands on the roster.
    - id: SG-CAS-4
      title: After an attack
      source: ruling
      text: >-
        Settle things in this order: casualties, rolls for wounded power armour, a new leader, suppression, confidence
        and panic. A trooper in power armour who rolls a 6 does not count as a casualty at all.
    - id: SG-CAS-5
      title: Treating the wounded
      source: book
      text: >-
        When a unit reorganises, roll a D6 for each untreated figure. Add 1 for its own medic, or 2 for a medical unit.
        On 2 or less he dies. On 3 to 5 he is stabilised, but has to be carried and takes no further part. On 6 or more
        he is back on his feet.
    - id: SG-CAS-6
      title: Wounds in power armour
      source: book
      text: >-
        The suit treats its wearer straight away. On a D6, he dies on 1, is stabilised on 2 to 4 and fights on with a 6.
        On a 5 he is unharmed but the suit is dead; reorganising gets him out, with a pistol and no armour.
    - id: SG-CAS-7
      title: Losing the leader
      source: book
      text: >-
        A unit whose leader is killed or wounded always takes a suppression marker, and tests confidence. Another figure
        leads from that moment. On a D6, his leadership is one worse on 1 or 2, unchanged on 3 to 5, and one better on
        6. It is never outside 1 to 3.
    - id: SG-CAS-8
      title: New leaders and medics
      source: ruling
      text: >-
        The first fit figure on the roster takes over, and the confidence test uses his leadership. The old leader does
        not get his job back if he recovers. A medic helps only while fit, and a medical unit only within 6 inches. Use
        one bonus or the other, not both.

- title: Independent figures and snipers
  rules:
    - id: SG-IND-1
      title: Independent figures
      source: book
      text: >-
        A sniper or special character activates alone, with two actions and his own quality and leadership. He has no
        confidence level. He is part of a squad from when he moves into its integrity until he moves off. While with it
        he can act with it or separately, and takes his chance of being hit with the rest. A scenario can let him
        command.
      ruling: >-
        An attached figure who falls counts as a casualty of the squad. While suppressed or panicked he cannot share its
        actions. If the squad is assaulted, he fights and withdraws with it.
    - id: SG-IND-2
      title: Firing at a lone figure
      source: book
      text: >-
        An independent figure on his own raises the range die by one against direct fire, as well as any shifts for
        cover and position. He takes all the hits. Being alone is no help against a burst.
    - id: SG-IND-3
      title: An independent figure's nerve
      source: book
      text: >-
        He takes confidence tests, but is suppressed where a unit would drop one level and panics where it would drop
        two. His panic limits him as suppression does and is removed in the same way, except that on a 1 he quits the
        battle.
    - id: SG-IND-4
      title: The last figure standing
      source: ruling
      text: >-
        The one fit figure left of a squad or detachment is as hard to hit as an independent (SG-IND-2), if he has no
        casualties with him. He still has a confidence level. An independent who is wounded while alone is out of the
        game. Independents never take the panic test of SG-MOR-9.
    - id: SG-SNP-1
      title: Sniper rifles
      source: book
      text: >-
        Each kind of sniper rifle has a firepower die and an impact die, shown in the weapon table. If the sniper adds
        his fire to a squad's, it counts as an ordinary support weapon.
    - id: SG-SNP-2
      title: Sniping
      source: book
      text: >-
        A sniper's range bands are doubled. He rolls his quality die and his rifle's die against the range die, and
        suppresses the target even if he misses. One success hits a figure at random; two hit the figure that he picks.
        Roll impact against armour as usual. If his quality die shows 1, he is no longer hidden.
    - id: SG-SNP-3
      title: A sniper's hiding places
      source: book
      text: >-
        A hidden sniper has two false positions, in cover and within 6 inches. With an action he can slip to one of
        them, or only seem to. Unless his quality die beats his leadership value, any enemy with a line of sight spots
        him. Once seen, he can spend an action in cover to hide again by beating his leadership value plus 2. He then
        puts three markers in cover within 6 inches.
    - id: SG-SNP-4
      title: More on snipers
      source: ruling
      text: >-
        A sniper's shot always causes one suppression marker. A hidden sniper stays hidden when he snipes, observes,
        removes suppression or changes position; any other action reveals him. The enemy does not learn which marker
        shot or observed, and only the sniper's own side sees those dice. Against a vehicle, an anti-materiel rifle
        follows SG-HVY-3 but keeps the sniper's range bands, and gives him away.

- title: Reaction fire
  rules:
    - id: SG-RF-1
      title: Firing at a moving unit
      source: book
      text: >-
        A unit that moves with both its actions can be caught between the two. One enemy unit that has not yet acted and
        can see it there takes one fire action at it. The result is immediate, and can cost the mover its second move.
        This is the only kind of reaction fire.
    - id: SG-RF-2
      title: What reaction fire costs
      source: book
      text: >-
        The shot is all that the firer does this turn, and it takes the place of its side's next activation. So the side
        that was moving goes again.
    - id: SG-RF-3
      title: When the chance comes
      source: ruling
      text: >-
        The chance comes as the second move is ordered, before anything is rolled for it, if there is a unit that could
        fire. Any face-down marker with a line of sight is treated as one, so that the pause betrays nothing. Boarding
        or leaving a vehicle is a move for this rule; charging and following through are not. A hidden unit that fires
        is revealed. However many reaction shots one commander's activation draws, the firing side misses only one
        activation.

- title: Close assault
  rules:
    - id: SG-CA-1
      title: Launching an assault
      source: book
      text: >-
        Name one enemy unit before moving; the assault takes both actions. To charge, pass a reaction test at threat 0
        if Confident, 1 if Steady or 3 if Shaken. A unit that fails still has one action, for anything but an assault.
    - id: SG-CA-2
      title: Standing to meet it
      source: book
      text: >-
        The defender takes a confidence test. The threat is the number of attackers divided by the number of defenders,
        rounded down but never below 1. Each figure in power armour counts as two. Flamers, and whatever else the
        scenario says causes terror, double the threat. A Broken defender routs and withdraws without a roll.
    - id: SG-CA-3
      title: Giving ground
      source: book
      text: >-
        A defender that fails loses confidence and must withdraw. One that passes can withdraw if it wishes. It falls
        back 6 inches, or as far as its base move takes it over that ground if that is more. The attacker takes its
        place without rolling to move. The defender tests only once for a charge.
      ruling: >-
        An attacker who wins a melee takes the position in the same way. When several units assault, the first takes it
        and the others halt 3 inches short.
    - id: SG-CA-4
      title: The charge and defensive fire
      source: book
      text: >-
        Against a defender who stands, the attacker makes a combat move, and the fight begins if he reaches the enemy or
        their cover. If he falls short, the defender has a free shot even if it has acted. A suppressed defender first
        needs a reaction test, with its number of markers as the threat. The shot does not suppress, but any casualties
        make the attacker take a reaction test with their number as the threat. If he fails, he takes a suppression
        marker and runs back to where he began or to the nearest cover, as he prefers. If not, he makes a second combat
        move. Still short, he can run back in the same way, or stay there and try again next turn.
      ruling: >-
        The nearest cover counts only if it is within one best combat move, and is no nearer the defender.
    - id: SG-CA-5
      title: Pairing off
      source: book
      text: >-
        The side with more figures sets one against each enemy, and the other player decides where the rest of them go.
        If the sides are equal, the attacker makes the pairs.
    - id: SG-CA-6
      title: Hand to hand
      source: book
      text: >-
        Each figure rolls its quality die once a round. A pistol, submachine gun or blade shifts it up one, and a
        shotgun or flamer two; the shift is open, against all his opponents. In the first round, defenders in cover, in
        position or in defences shift up one. Power armour doubles the score. In each pair the lower score falls, and
        nobody does on a tie. An outnumbered figure can bring one enemy down in the same round that another fells him.
    - id: SG-CA-7
      title: Who breaks first
      source: book
      text: >-
        After a round, the side that has had more figures fall tests confidence; on a tie the defender does. The threat
        is the number it has had fall in this assault. If it holds, the other side tests in the same way. The first to
        fail loses confidence and the fight, and withdraws (SG-CA-3). If both hold, they fight on unless one chooses to
        withdraw. The fight is settled within the activation.
      ruling: >-
        If both sides choose to withdraw, only the one that tested first goes.
    - id: SG-CA-8
      title: The fallen
      source: book
      text: >-
        After the fight, each fallen figure rolls a D6. He is dead on 1 or 2, wounded on 3 or 4, and only stunned on 5
        or 6. The winning side's stunned get up again. The losing side's stunned and wounded become prisoners.
      ruling: >-
        Casualties that the loser was already carrying become prisoners too.
    - id: SG-CA-9
      title: Assaulting together
      source: book
      text: >-
        Two or more units can activate at once to assault the same enemy, and each tests for itself. If one will not
        charge or is driven back, the attacker can give up, or press on with 1 more threat on the others' remaining
        tests.
      ruling: >-
        The extra threat is added once, however many units drop out. Giving up before anyone has moved leaves each unit
        one action. Giving up later sends them back to where they began, with no suppression marker. Up to five units
        can join the first. They must have yet to activate, and cannot be hidden or be detachments.
    - id: SG-CA-10
      title: Following through
      source: book
      text: >-
        A winning attacker can try a reaction test, at threat 1 if the defender was wiped out or 2 if it withdrew. If he
        passes, he makes a free combat move on through the position. Catching the retreating unit starts another
        assault.
      ruling: >-
        If the defender was wiped out, the attacker goes straight on along the line of his charge for the whole roll.
    - id: SG-CA-11
      title: Who can be assaulted
      source: ruling
      text: >-
        The attacker must see the target or share a wood with it, and have a path that two of his best combat moves
        could cover. Vehicles take no part in assaults on either side. A Shaken unit takes only the test to charge, but
        a unit in position must first pass the test to leave it (SG-ACT-3). Casualties are left where the charge began
        and do not slow it. The charge arrives when the unit's centre is within 1 inch of a defender or his cover, and
        then every fit figure fights. Only cover within 4 inches of a defending figure counts as his, and none that the
        attacker starts in.
    - id: SG-CA-12
      title: Withdrawing
      source: ruling
      text: >-
        A unit withdraws directly away from the enemy's centre, or as near to that as the ground allows. It does so even
        if suppressed or panicked, without using its activation, and is no longer in position. If it goes before
        contact, its casualties go too. With nowhere to go, it surrenders. A Routed defender withdraws with no test. A
        defender that wins and stays put is still in position. A withdrawal turns aside by 90 degrees at most and never
        leaves the table; a unit with no such way out has nowhere to go. A crew-served gun that is set up, or has too
        few to carry it, is lost.
    - id: SG-CA-13
      title: More on defensive fire
      source: ruling
      text: >-
        Defensive fire does not bring on the confidence test of SG-MOR-3, and does not use up the defender's shots
        (SG-FIRE-4). Against several attackers there is still just one shot, at any of them that did not arrive. A
        leader who falls to it or in the fight is replaced at once, but the suppression for his loss waits until the
        assault is over. That marker lands after any follow-through.
    - id: SG-CA-14
      title: More on hand to hand
      source: ruling
      text: >-
        A figure uses only his best weapon, and a flamer is of no use at a distance. The shift for cover is added into
        the same open shift. Find every figure's excess first; each then suffers the largest excess among his opponents.
        Pair off afresh each round, in roster order if nobody chooses. A side with no figure on its feet loses without a
        test, and if neither has one the defender wins. Prisoners are removed, and then wounded in power armour roll by
        SG-CAS-6.
    - id: SG-CA-15
      title: More on following through
      source: ruling
      text: >-
        A unit follows through only once in an activation. If it catches the enemy there is no test to charge and no
        defensive fire, but the defender tests to stand again. If it does not, it just halts. When several units
        assault, all that charged count toward the odds, but each tests on its own losses. An assault carried over to
        the next turn begins again from SG-CA-1.

- title: Hidden units and spotting
  rules:
    - id: SG-HID-1
      title: Starting hidden
      source: book
      text: >-
        If the scenario permits, a unit in terrain that conceals it begins as a face-down marker. Dummies are mixed in,
        roughly a D6 of them for every 3 or 4 real units. Once play starts, only a sniper can hide.
    - id: SG-HID-2
      title: Being revealed
      source: book
      text: >-
        A marker is revealed if it activates, if it is spotted, or if an enemy can see it in the open. A real unit's
        figures are set out around it in integrity, and a dummy is taken away.
      ruling: >-
        Calling a hidden unit, to pass a message, transfer an action or rally it, reveals it even if the call fails.
    - id: SG-HID-3
      title: Observing
      source: book
      text: >-
        A leader who can see a marker rolls his quality die and a sensor die: D4 for the naked eye, D6 for optics or
        basic sensors, D8 for enhanced and D10 for superior. The marker's die starts at D4. It goes up one for every
        full 12 inches, one for soft cover or two for hard, and one for being in position. One success turns a unit's
        marker face up but shows no figures, and tells nothing of a sniper or dummy. Two successes put a unit or sniper
        on the table, or remove a dummy.
    - id: SG-HID-4
      title: Firing at a marker
      source: book
      text: >-
        You can fire at a marker that you can see, with the normal dice, but you cannot cause casualties. A major
        success against a real unit suppresses it and turns its marker face up, with no figures shown. Anything else has
        no effect.
      ruling: A unit that is suppressed under its marker takes no confidence test for it.
    - id: SG-HID-5
      title: More on hiding
      source: ruling
      text: >-
        A marker's die against spotting is never more than D12. A face-up marker is still fired at as a marker
        (SG-HID-4), but any success at spotting now shows its figures. So does an enemy within 2 inches of any marker,
        or a burst over it. A scenario can start hidden units in position, and their dummies then count as in position
        too. Nothing that a unit sees makes it test for panic while it is hidden.

- title: Vehicles
  rules:
    - id: SG-VEH-1
      title: Size and capacity
      source: book
      text: >-
        Vehicles run from size 1, a jeep, to size 5; most tanks and troop carriers are 3. Each size gives 5 points of
        room. The first turret weapon takes 3 points for each class, and any other turret or fixed weapon 2 for each
        class. A light missile system takes 2 and a heavy one 4, a support weapon 1, a passenger 1 (2 in power armour)
        and a command suite 8. The crew, fire control, countermeasures, smoke and one outside machine gun take none.
    - id: SG-VEH-2
      title: Vehicle armour
      source: book
      text: >-
        Armour has a class from 1 to 5, never above the vehicle's size, and rolls a D12 times that class. Every face but
        the front is a class weaker, though not below 1. A vehicle with no armour rolls a D6, and so does one with an
        open top under indirect fire. Lines through opposite corners of the hull divide its faces. Indirect fire strikes
        the top.
      ruling: >-
        A hit on the top meets the same armour as one on the side.
    - id: SG-VEH-3
      title: Arcs of fire
      source: book
      text: >-
        A turret fires all round. A fixed weapon fires up to 15 degrees either side of straight ahead, and a fixed
        missile launcher up to 90. It takes a move action to turn the vehicle.
    - id: SG-VEH-4
      title: Boarding and leaving
      source: book
      text: >-
        A squad gets in or out with one of its own move actions, while the vehicle stays idle. All its figures must be
        within 6 inches to board, and are placed within 6 inches when they leave. Its other action is free for anything
        else.
      ruling: >-
        The 6 inches are measured from the hull. Getting in or out needs the same tests as a move, for a unit that is in
        position or Shaken. A Broken unit cannot get in or out nearer to an enemy.
    - id: SG-VEH-5
      title: Carriers and their crews
      source: book
      text: >-
        A carrier that has a crew is a unit in its own right. One that the squad drives does nothing while they are all
        outside. If some stay in it, the part without the leader is a detachment, however close it is.
      ruling: >-
        A vehicle that a squad drives carries nobody else. While it stands empty it cannot be fired at. The squad takes
        on the vehicle's suppression when it gets back in, and keeps its own weapons if it bails out.
    - id: SG-VEH-6
      title: More on vehicles
      source: ruling
      text: >-
        Unless stated, a hull is its size plus 1 inches long and half that wide. It has 2 crew with D4 armour, and one
        of them is enough to work it. It ends a move facing as you like, fires one weapon for each action, and cannot go
        in position. A crewed carrier spends nothing to load. Passengers cannot shoot, be shot at or be suppressed, but
        can communicate, transfer actions, rally and reorganise. They get out only onto ground that they could walk to.
        Passengers test confidence for their own losses. A wreck blocks neither sight nor movement. It is hard cover for
        a figure beside it, against fire from up to 60 degrees either side of it.
    - id: SG-VEH-7
      title: Crew-served weapons
      source: book
      text: >-
        A team of 2 to 4 can man a class 1 heavy weapon as a unit of its own. Setting it up or packing it is one action,
        or two for a team under strength. It encumbers them, and half a team or fewer cannot move it. Suppression stops
        it firing. Hits can fall on the weapon as on one more figure, with D8 armour, and a kill puts it out of action.
      ruling: >-
        Firing the gun uses the shot of one of its crew. The team can abandon it for good without spending an action,
        and loses it if forced to move while unable to carry it. A team with a gun cannot detach figures or regroup.

- title: Heavy weapons and fire at vehicles
  rules:
    - id: SG-HVY-1
      title: Heavy weapons
      source: book
      text: >-
        The heavy-weapon table gives the classes in which each weapon comes and its impact die. The score is multiplied
        by the class, and doubled again for a fusion gun. A light guided missile rolls D12x2 and a heavy one D12x4.
    - id: SG-HVY-2
      title: Range bands for heavy weapons
      source: book
      text: >-
        For a heavy weapon, a range band is 12 inches for each size of the target, and infantry count as size 1.
        Anything carried by hand, even an anti-vehicle rocket, uses the firer's usual bands whatever it fires at.
    - id: SG-HVY-3
      title: Firing at a vehicle
      source: book
      text: >-
        Roll the quality die and the fire control die (D4 without any) against the range die. A support weapon that can
        harm armour uses its firepower die in place of fire control. One success is a minor hit and two a major hit.
        Then roll impact against the armour on that face; a major hit doubles the score. Beating the armour disables the
        vehicle for good, and more than double destroys it. For any other hit, see SG-HVY-4.
    - id: SG-HVY-4
      title: Hits that do not penetrate
      source: book
      text: >-
        Roll a D6. On 3 to 5 no harm is done. On 1 or 2, roll the impact again against the running gear: D6 for civilian
        wheels, D8 for a hovercraft, D10 for military wheels or tracks. Grav vehicles and walkers are safe. If the
        impact is higher the vehicle cannot move, and everyone in it tests confidence at threat 3 and bails out on a
        failure. On 6 it cannot fire or communicate until repaired. A repair takes an action and a 5 or 6 on a D6, and
        can be tried once in an activation.
      ruling: >-
        The test for being immobilised takes the place of the test for a first suppression. If the crew bail out, so do
        all the passengers.
    - id: SG-HVY-5
      title: Crew and passengers
      source: book
      text: >-
        Everyone in a disabled vehicle rolls his armour die, and is safe if it beats the class of the weapon. In a
        destroyed vehicle it has to beat double the class. The others roll a D6, and die on 1 to 3 or are wounded on 4
        to 6.
    - id: SG-HVY-6
      title: Heavy weapons against infantry
      source: book
      text: >-
        Roll the quality and fire control dice, and work out the result as for any fire at infantry (SG-FIRE-7). Every
        heavy weapon's hits have an impact of D8.
    - id: SG-HVY-7
      title: Guided missiles
      source: book
      text: >-
        A missile takes an action to itself and reaches anything in sight. Roll the quality and guidance dice against
        the target's countermeasures die, which is D4 if it has none and one higher in any cover. One success is a minor
        hit and two a major hit. Then roll impact as in SG-HVY-3.
    - id: SG-HVY-8
      title: Small arms against vehicles
      source: book
      text: >-
        Rifles and machine guns roll against the range die as usual, and suppress the vehicle with any success. With a
        major success on armour of class 1 or none, roll one unmultiplied impact die against it. If that is higher,
        everyone inside rolls his armour die, and dies on 1 or is wounded on 2. More than double disables the vehicle
        too.
    - id: SG-HVY-9
      title: Several weapons at one vehicle
      source: book
      text: >-
        One action can fire several support weapons at the same vehicle. Name them all before rolling, then take the
        shots one at a time. They cause one suppression marker between them.
      ruling: >-
        Anti-vehicle weapons and small arms need separate actions. Once the vehicle is disabled or destroyed the
        remaining shots are not rolled, but their ammunition is spent.
    - id: SG-HVY-10
      title: More on fire at vehicles
      source: ruling
      text: >-
        A vehicle that comes through a hit takes one suppression marker. Cover helps its range or countermeasures die,
        and not its armour. For harm to those inside (SG-HVY-5), support weapons and shoulder-fired missiles count as
        class 1. Shells count as 1 to 4, from the smallest burst to the largest. A support weapon on a vehicle
        multiplies its usual range band by the target's size. Unless stated, a launcher has 3 missiles with enhanced
        guidance, and they are for use on vehicles alone. Small arms go by the armour on the face that they hit. Any
        cover counts as soft for a vehicle. A vehicle with nobody fit left in it is a wreck.
    - id: SG-HVY-11
      title: Bailing out
      source: ruling
      text: >-
        Those who get out of a stricken vehicle are placed within 2 inches of it straight away, even if suppressed, and
        have one suppression marker. If any were hurt, they test confidence (SG-MOR-3). The crew fight on as infantry
        with light pistols, keeping their quality, leadership and confidence. The empty vehicle is a wreck.

- title: Off-table artillery
  rules:
    - id: SG-ART-1
      title: Calling for fire
      source: book
      text: >-
        For an action, any leader can ask for fire on a point that he can see. He rolls a D8, shifted down for each
        level of command that he bypasses and up for each support chit that he spends. The chits are gone whatever he
        rolls. He must beat his leadership value plus 2. The battery's own forward observer bypasses nobody and has only
        to beat his leadership value. Fire from orbit needs the leadership value plus 6, or plus 3 through a liaison
        officer.
      ruling: >-
        A detachment cannot call for fire, and neither can a passenger.
    - id: SG-ART-2
      title: When it arrives
      source: book
      text: >-
        If the call is answered, choose the aim point and the kind of shell in secret; you can mark two false points as
        well. A company's guns fire this turn, a battalion's next turn, and those of any higher command the turn after
        that. At some time in that turn you must bring the fire down, instead of activating a unit.
      ruling: >-
        The caller must be able to see each false point. With no false points, the enemy is shown no point at all.
    - id: SG-ART-3
      title: Accuracy
      source: book
      text: >-
        The fire is on target if the caller's quality die beats double his leadership value. A specialist observer who
        still sees the point has only to beat the value itself. Otherwise it drifts in a random direction by a D8 times
        the failed roll, in inches. The first round falls there. Each of the other guns' rounds falls a D6 in inches
        from it, in a random direction of its own.
    - id: SG-ART-4
      title: Bursts
      source: book
      text: >-
        A burst reaches 3 inches if small, 4 if medium, 6 if large and 10 if very large. General-purpose shells, the
        usual kind, have an impact of D8 on everything. Anti-personnel shells have D12 on infantry and D8 on vehicles.
        Anti-armour shells have D6 on infantry and D12x2 on vehicles.
    - id: SG-ART-5
      title: Under the shells
      source: book
      text: >-
        Each burst rolls its impact against the armour of every figure that it covers: higher wounds, and more than
        double or a second wound kills. Being in position, and cover as seen from where the round fell, raise the armour
        die as an open shift. A figure with a building between him and the round is safe. A vehicle in the burst suffers
        a minor hit. Every unit that is caught, even in part, is suppressed.
      ruling: >-
        A burst covers a figure if it touches his base, and a vehicle if it touches the hull. A building shields only if
        neither the round nor the figure is in it. Wounded who were left behind can be hit, but that alone does not
        suppress their unit.
    - id: SG-ART-6
      title: More on artillery
      source: ruling
      text: >-
        All the rounds of a mission make one attack, so each unit under it, friend or enemy, takes one suppression
        marker and one confidence test. A battery has 3 guns and takes one mission at a time. A side has 3 support
        chits. For passing, a mission that is due counts as a unit yet to act. If the caller has been lost, use the
        quality and leadership that he last had, and not as a specialist.
