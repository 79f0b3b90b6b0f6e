# The rules in our own words. `source` says whose rule it is, and `ruling` is what we settled where it was silent.

- title: The board, facing and sight
  rules:
    - id: PW-GR-1
      title: The board
      source: book
      text: >-
        The board is a grid of at least 8 by 8. Each square is all one kind of terrain. If you choose your own army, it
        can have up to 3 units for every 2 squares of its own board edge: 12 units on a board 8 wide.
      ruling: >-
        Commanders and transports count toward that limit. An army taken from a real battle is not held to it.
    - id: PW-GR-2
      title: Counting distance
      source: book
      text: >-
        Moves and ranges are counted from square to square across edges, never across corners. A diagonal neighbour is 2
        away, and only squares that share an edge are adjacent.
    - id: PW-GR-3
      title: Front, flanks and rear
      source: ruling
      text: >-
        Every unit looks toward one of its square's four edges. The square beyond that edge is its front, the one behind
        it is its rear, and the two at its sides are its flanks.
    - id: PW-GR-4
      title: Arc of fire
      source: book
      text: >-
        A unit fires into the 90-degree wedge ahead of it, both diagonals included. So a target must be at least 1
        square ahead, and no farther to the side than it is ahead.
    - id: PW-GR-5
      title: One unit to a square
      source: book
      text: >-
        Two units cannot end a move in the same square. Commanders and transports are the exception: they can join a
        friend.
    - id: PW-GR-6
      title: Who is struck in a shared square
      source: ruling
      text: >-
        A fighting unit, a transport and a commander can share a square, but no two of a kind. Only one of them can be
        shot at or attacked: the fighting unit first, and failing that the transport. A commander is a target only when
        he is alone.
    - id: PW-GR-7
      title: What blocks sight
      source: book
      text: >-
        Nobody sees through a wood, a built-up area, a hill or another unit, friend or enemy. A unit on a hill looks
        over the heads of units below it.
    - id: PW-GR-8
      title: Tracing a line of sight
      source: ruling
      text: >-
        Sight runs from the centre of one square to the centre of the other, and those two squares never block it. Any
        square that the line cuts through can, and a fortification blocks as a wood does. Where the line passes exactly
        through a corner, or along the edge of a hex, it is blocked only if the squares on both sides block. With either
        end on a hill, ignore units that are not on hills. With both ends on hills, ignore the hills between too.
    - id: PW-GR-9
      title: Playing on hexes
      source: ruling
      text: >-
        On a hex board, read hex wherever the rules say square. A unit faces one side of its hex. That side and the two
        next to it are its front, and the other three are its flank and rear. It fires into the 120-degree wedge between
        the rows of hexes that run out through its two outer front sides, those rows included.

- title: Units
  rules:
    - id: PW-UN-1
      title: Civil War troops
      source: book
      text: >-
        These come from the English Civil War sheet. Each type has strength points (SP), a move and two safe numbers:
        the lowest close-combat roll that saves it from a hit with the enemy in front, and with the enemy on its flank
        or rear. Pike have 4 SP, move 2 and are safe on 3 and 5. Shot (musketeers) have 3 SP, move 2, range 2 and are
        safe on 4 and 6. Clubmen have 4 SP, move 2 and are safe on 5 and 6. Dragoons have 3 SP: mounted, they move 3,
        cannot fire and are safe only on 6; on foot they move 2, have range 2 and are safe on 5 and 6. Horse have 3 SP,
        move 4 and are safe on 4 and 5. Lobsters (cuirassiers) have 3 SP, move 3 and are safe on 3 and 5. Every gun has
        2 SP, fires grapeshot up to range 2 and is safe on 5 and 6. A culverin moves 1 and has range 6, a saker moves 1
        and has range 4, and a falconet moves 2 and has range 3.
      ruling: >-
        These strengths are 1 higher than the sheet's (PW-UN-2). Our copy of the sheet does not make clear who has its
        two ranges of 2; we give them to shot and to dragoons on foot.
    - id: PW-UN-2
      title: Civil War strengths
      source: ruling
      text: >-
        The Civil War sheet gives horse 2 SP, but the post on trotters and gallopers has them start with 3. We add 1 SP
        to every type on the sheet, which also gives the game's usual 4 for infantry, 3 for cavalry and 2 for guns. An
        option restores the sheet's figures (PW-OP-1).
    - id: PW-UN-3
      title: Foot
      source: ruling
      text: >-
        Foot are pike and shot in one body. They have 4 SP, move 2 and range 2, and are safe on 4 to the front and 5 to
        the flank or rear.
    - id: PW-UN-4
      title: Mounting and dismounting
      source: ruling
      text: >-
        Dragoons take a whole activation to get off their horses, or back on. They keep their SP and can end up facing
        any way.
    - id: PW-UN-5
      title: Commanders and transports
      source: book
      text: >-
        In either period a commander has 1 SP, moves 3 and does not fire. A transport has 1 SP and moves 2.
    - id: PW-UN-6
      title: 19th-century troops
      source: book
      text: >-
        Infantry with muskets have 4 SP, move 2 and range 2. Cavalry have 3 SP, move 3 and range 2. Artillery has 2 SP
        and moves only when towed. Its range is 12 if heavy, 10 if medium, 8 for field guns and 6 for mountain guns.
    - id: PW-UN-7
      title: More 19th-century troops
      source: book
      text: >-
        These figures are from memory of the book. Infantry have range 3 with rifles, and cannot fire if they have only
        hand weapons. Dismounted cavalry have 2 SP, move 2 and range 2, and stay on foot all battle. A machine gun has 2
        SP, move 1 and range 3, and fires with 3 dice.
    - id: PW-UN-8
      title: Safe numbers of other troops
      source: ruling
      text: >-
        Types that are not on the Civil War sheet need safe numbers too, to the front and then to the flank or rear.
        Infantry are safe on 3 and 5, cavalry on 4 and 5, and dismounted cavalry on 4 and 6. Machine guns, artillery and
        lone commanders are safe on 5 and 6. A transport is safe only on 6, and never fires.
    - id: PW-UN-9
      title: Quality and strength
      source: book
      text: >-
        A unit is elite, average or poor. The better it is, the more often it gets out of a hit by giving ground
        (PW-RH-1). A unit leaves the board the moment it loses its last SP.
    - id: PW-UN-10
      title: Losses
      source: ruling
      text: >-
        Lost SP never come back, but a battered unit rolls just as a fresh one does. A unit is average unless the
        scenario says otherwise.

- title: The turn
  rules:
    - id: PW-TS-1
      title: Order of a turn
      source: book
      text: >-
        A turn has five steps. The guns of both sides fire. The sides roll for the initiative. The winner activates
        units, one at a time. The other side does the same. Last, both sides check for exhaustion.
    - id: PW-TS-2
      title: Initiative
      source: book
      text: >-
        Each side rolls one die, and the side with the higher score acts first this turn.
      ruling: >-
        A scenario can name the side that goes first on turn 1, with no roll.
    - id: PW-TS-3
      title: Activating units
      source: ruling
      text: >-
        Order your units in any sequence, each at most once a turn. A unit's activation is over as soon as you order
        another. You can end your turn with units unused. A tied initiative roll is rolled again.
    - id: PW-TS-4
      title: What a unit can do
      source: book
      text: >-
        An activated unit can move, fire or do both. If it starts a close combat, that is the last thing it does.
    - id: PW-TS-5
      title: Moving and firing
      source: ruling
      text: >-
        A unit fires before its move or after it, never halfway. If it fires first, say whether it will move: a unit
        that takes the +1 for standing still cannot then move or turn.
    - id: PW-TS-6
      title: Standing answers
      source: ruling
      text: >-
        Unless a player's standing orders say otherwise, out-of-turn questions get these answers. A unit that can
        retreat does, straight away from the enemy if possible and otherwise to the first legal square clockwise from
        north. No unit advances or fights on, and nobody gambles on hitting a commander.

- title: Movement
  rules:
    - id: PW-MV-1
      title: Moving
      source: book
      text: >-
        A unit moves any number of squares up to its move, and turns as often as it likes on the way. If it fires in the
        same turn, its move is 1 shorter. A gun that has fired this turn cannot move at all.
      ruling: >-
        A path never enters the same square twice.
    - id: PW-MV-2
      title: Meeting the enemy
      source: book
      text: >-
        A move ends as soon as the unit enters a square adjacent to an enemy, and the unit turns to face that enemy.
      ruling: >-
        On hexes it turns squarely to that enemy. A unit that has just moved can still settle its facing, within this
        rule, until it fires or another unit is ordered.
    - id: PW-MV-3
      title: Pinned by the enemy
      source: book
      text: >-
        A unit that begins its move in front of an adjacent enemy is pinned. It can move away, but no square that it
        enters may be adjacent to any enemy.
      ruling: >-
        On hexes an enemy pins all three hexes of its front. Where enemies share a square, the facing that counts is
        that of the unit that would be struck (PW-GR-6).
    - id: PW-MV-4
      title: Turning
      source: ruling
      text: >-
        A unit that stops beside several enemies picks which one to face. Every enemy unit can stop and pin, even a lone
        commander or transport. A unit can turn on the spot even in contact, and this counts as its move. A gun with no
        tow can turn too, if it has not fired this turn.
    - id: PW-MV-5
      title: Passing through
      source: ruling
      text: >-
        A unit can pass through friends, unless terrain or an enemy would halt it in a square that has no room for it.
        It must stay on the board, and out of squares that the enemy holds.
    - id: PW-MV-6
      title: Limbering
      source: book
      text: >-
        This is from the Civil War sheet. A gun and a transport in the same square take a whole turn to limber up, or to
        unlimber. Once limbered, the gun goes at the transport's pace, and a hit on the transport is a hit on the gun
        too.
    - id: PW-MV-7
      title: A limbered gun
      source: ruling
      text: >-
        A limbered gun and its transport act as one unit: give the order to the gun. They cannot fire, and they use the
        transport's safe numbers. When they are hit, one Resolving Hits roll at the gun's quality decides for both.

- title: Terrain
  rules:
    - id: PW-TE-1
      title: Roads
      source: book
      text: >-
        A unit that keeps to a road for its whole move can go 1 square farther. A road gives no cover.
    - id: PW-TE-2
      title: Woods
      source: book
      text: >-
        A move ends in each wood square that it enters. A wood gives cover. From one wood square to another, fire has a
        range of only 1.
    - id: PW-TE-3
      title: Rivers
      source: book
      text: >-
        A move ends on entering a river, and the unit's next move is 1 square. A river gives no cover, and nobody can
        fire from it.
      ruling: >-
        The move out is capped at 1 square whether or not the unit fires: firing does not cut it to 0.
    - id: PW-TE-4
      title: Buildings and fortifications
      source: book
      text: >-
        Built-up areas and fortifications give cover and do not slow a move.
    - id: PW-TE-5
      title: Hills
      source: book
      text: >-
        A hill does not slow a move or give cover, but a unit that attacks up it is at −1 (PW-CC-4).
    - id: PW-TE-6
      title: Ditches and hedges
      source: ruling
      text: >-
        A move ends in each square of ditch or hedged field that it enters. Such a square gives cover and does not block
        sight.
    - id: PW-TE-7
      title: Impassable ground
      source: ruling
      text: >-
        No unit can enter impassable ground. It does not block sight.
    - id: PW-TE-8
      title: Roads over terrain
      source: ruling
      text: >-
        A road lies on top of other terrain, and a step from one road square to the next is never stopped by that
        terrain. A road over a river is a bridge, which counts as open ground. The road's extra square needs the
        starting square and every square entered to be road. All hills are the same height.

- title: Artillery
  rules:
    - id: PW-AR-1
      title: The artillery phase
      source: book
      text: >-
        At the start of a turn each gun can fire once at an enemy in its range and arc. This takes no activation. Every
        gun fires before any hit is resolved.
    - id: PW-AR-2
      title: Direct and indirect fire
      source: book
      text: >-
        A Civil War gun must be able to see its target. A 19th-century gun need not: it can fire over units and terrain.
    - id: PW-AR-3
      title: Firing into and out of cover
      source: book
      text: >-
        A gun can fire at a unit in a wood, a built-up area or a fortification. To fire out of such a place a unit must
        be at its edge, with no more of that cover directly ahead.
    - id: PW-AR-4
      title: A gun's roll to hit
      source: book
      text: >-
        Roll one die, and 5 or more is a hit. Add 2 if the gun can see the target, 1 if it fired at that target last
        turn, and 1 for a commander (PW-CM-1). Take off 1 if the target is in cover.
      ruling: >-
        These are the book's numbers. We use them for Civil War guns too.
    - id: PW-AR-5
      title: Grapeshot and close fire
      source: ruling
      text: >-
        A Civil War gun adds 1 more at range 1 or 2, for grapeshot. The same target means the same unit, even if it has
        moved. A unit deep in cover can always fire at an adjacent enemy. Being next to an enemy stops nobody from
        firing, and nor does having friends next to the target.
    - id: PW-AR-6
      title: Resolving the guns' hits
      source: ruling
      text: >-
        Each side picks its targets in secret. The hits are then resolved one by one, starting with those on the side
        that the scenario lists first, in the order that the units' owner picks. A unit pushed back by one hit still
        takes the next.

- title: Small arms
  rules:
    - id: PW-FI-1
      title: Who can fire
      source: book
      text: >-
        Any unit with a range, other than a gun, can fire once in its activation at one enemy that is in range, in its
        arc and in sight. It can hit a unit at the edge of a wood, a built-up area or a fortification, but none deeper
        in. It fires out of one as a gun does (PW-AR-3).
    - id: PW-FI-2
      title: The roll to hit
      source: book
      text: >-
        Roll one die, and 5 or more is a hit. Add 1 if the unit does not move this turn, and 1 for a commander
        (PW-CM-1). Take off 1 if the target is in cover.
    - id: PW-FI-3
      title: After the shot
      source: ruling
      text: >-
        A hit is resolved straight away, and the target does not fire back. A machine gun rolls all 3 dice at one
        target, and each can hit. A retreat or an advance does not count as moving, so it does not cost the +1.

- title: Close combat
  rules:
    - id: PW-CC-1
      title: Attacking
      source: book
      text: >-
        As the last thing it does, an activated unit can attack a single enemy that is adjacent and in front of it. It
        does not have to move first, and it never has to attack.
      ruling: >-
        On hexes a unit faces any enemy in its three front hexes.
    - id: PW-CC-2
      title: Attackers and defenders
      source: ruling
      text: >-
        Guns, machine guns, transports and commanders defend themselves but never attack. A defender does not turn to
        meet an attack. Several units can attack it in one turn, each in a combat of its own.
    - id: PW-CC-3
      title: A round of combat
      source: book
      text: >-
        This is the Civil War sheet's way of fighting. Each unit rolls one die for itself, and is hit if its score, with
        modifiers, is below its safe number. It uses its front number if the opponent is in front of it, and otherwise
        its flank and rear number. One unit, both or neither can be hit.
    - id: PW-CC-4
      title: Combat modifiers
      source: book
      text: >-
        A unit adds 1 to its own roll for a commander (PW-CM-1), and 1 if it is in a wood. It takes off 1 if it is in a
        river. An attacker also takes off 1 for attacking a unit on a hill from below, and 1 for attacking a unit in
        cover.
      ruling: >-
        Only the hill's −1 comes from the Civil War sheet. The others are the book's modifiers to a roll to hit the
        enemy, which we apply to a unit's roll for itself.
    - id: PW-CC-5
      title: Order of the dice
      source: ruling
      text: >-
        The attacker rolls, then the defender. A hit on the defender is resolved first, then a hit on the attacker,
        which stands even if the defender has been destroyed. There is no −1 for attacking into a wood, since its
        defender already has +1. A flank attack has no modifier: the defender's higher safe number does that job.
    - id: PW-CC-6
      title: Advancing
      source: book
      text: >-
        When one of the two units retreats or is destroyed, the other can step into the square that it left.
    - id: PW-CC-7
      title: Who can advance
      source: ruling
      text: >-
        Only a unit that held its ground can advance, and only into an empty square. Guns, machine guns, transports and
        commanders cannot. The advance is free, is not hindered by nearby enemies, and a commander with the unit goes
        too. If it arrives next to enemies, pick one for it to face. Otherwise it does not turn.
    - id: PW-CC-8
      title: Following up
      source: book
      text: >-
        An attacker that advances after a retreating enemy can fight it again at once. If nobody gives ground in a
        round, the combat is over, whatever SP were lost. This is how players of the 2017 book report it.
    - id: PW-CC-9
      title: Pressing on
      source: ruling
      text: >-
        An attacker can follow up and fight again for as long as the defender keeps retreating, but only against that
        defender, and not once it has reached the shelter of another unit (PW-GR-6). A defender that advances gets no
        extra round. Facing and modifiers are worked out afresh each round.
    - id: PW-CC-10
      title: Fighting again later
      source: ruling
      text: >-
        Units left next to each other fight again only when one of them attacks in a later activation. That round, like
        a follow-up, counts as a second round for trotters and gallopers. There are no other extra rounds unless you
        fight to a finish (PW-OP-5).

- title: Resolving hits
  rules:
    - id: PW-RH-1
      title: Resolving Hits
      source: book
      text: >-
        For each hit that a unit takes, whatever the cause, it rolls one die with no modifiers. An elite unit retreats
        one square on 3 or more, an average unit on 4 or more, and a poor unit on 5 or more. On a lower roll it stays
        where it is and loses 1 SP. The procedure is the Civil War sheet's, and the numbers are the book's.
    - id: PW-RH-2
      title: Standing firm
      source: book
      text: >-
        A unit that is told to retreat loses 1 SP instead if it has nowhere to go, or if its owner would rather hold the
        square.
    - id: PW-RH-3
      title: Where to retreat
      source: ruling
      text: >-
        The owner picks an adjacent square that is farther from where the hit came from. It must be on the board,
        passable, have room for the unit and not be adjacent to any enemy. If there is no such square, the retreat is
        blocked. Friends do not make way.
    - id: PW-RH-4
      title: What a retreat does
      source: ruling
      text: >-
        A retreating unit keeps its facing and takes an attached commander along. A retreat does not use up its
        activation, though an attacker that retreats is done for the turn. A gun that needs a tow can retreat only if it
        is limbered.

- title: Commanders
  rules:
    - id: PW-CM-1
      title: A commander's bonus
      source: book
      text: >-
        A unit adds 1 to its fire and close-combat rolls if a friendly commander is in its square or adjacent to it. The
        book counts only the same square; the adjacent ones come from the author's drafts of 2011 and 2012. Commanders
        do not restore SP.
    - id: PW-CM-2
      title: Riding with a unit
      source: ruling
      text: >-
        A roll gets +1 at most, however many commanders are near, and a commander's own roll gets none. A commander who
        shares a unit's square is attached to it. He can ride along when it moves, which uses his activation but does
        not count against a limit on activations. On his own he is hit like any other unit.
    - id: PW-CM-3
      title: Risk to a commander
      source: book
      text: >-
        Leading from the front is dangerous. Each time the unit that a commander is with would lose 1 SP, the other
        player can take that loss or gamble it on one die. On a 6 the commander is killed and the SP is lost as well. On
        1 to 5 he is unhurt and the unit loses nothing.
    - id: PW-CM-4
      title: A commander's escape
      source: ruling
      text: >-
        If his unit is destroyed, a commander retreats one square (PW-RH-3), and dies if he cannot. His death costs his
        side his 1 SP and nothing else.

- title: Exhaustion and victory
  rules:
    - id: PW-EX-1
      title: Exhaustion
      source: book
      text: >-
        At the end of each turn, a side that has lost a third of the SP that it began with becomes exhausted, and can no
        longer go on the attack. Once both sides are exhausted the battle is over.
    - id: PW-EX-2
      title: The exhaustion point
      source: book
      text: >-
        This is from memory of the book. Add up the SP of the whole army, commanders and transports included, divide by
        3 and round up. An exhausted side can still fire and defend itself.
    - id: PW-EX-3
      title: An exhausted side
      source: ruling
      text: >-
        An exhausted side cannot attack or advance after a combat. None of its units can take a step that brings it
        closer to its nearest enemy.
    - id: PW-EX-4
      title: The end of the battle
      source: ruling
      text: >-
        The battle also ends after the scenario's last turn (turn 15 unless it says otherwise), when a side concedes, or
        when a side has nothing left but commanders and transports. A side that concedes or is reduced to that loses. If
        both are reduced together, it is a draw.
    - id: PW-EX-5
      title: Who wins
      source: ruling
      text: >-
        A side loses if it alone is exhausted, or if it became exhausted in an earlier turn than its opponent. If that
        does not decide, the scenario's tie-break does: it may favour one side, or whoever has fighting units in more of
        its objective squares. Failing that, the side that lost the smaller share of its SP wins. Equal shares are a
        draw.

- title: Options
  rules:
    - id: PW-OP-1
      title: Strengths as on the sheet
      source: book
      text: >-
        Civil War units start with the sheet's own strengths, 1 SP lower than usual: 3 for pike and clubmen, 2 for shot,
        dragoons, horse and lobsters, and 1 for guns.
      ruling: >-
        Foot then have 3 SP.
    - id: PW-OP-2
      title: Quality changes strength
      source: book
      text: >-
        Elite units start with 1 SP more and poor units with 1 SP fewer, though never fewer than 1. Commanders and
        transports are not affected.
    - id: PW-OP-5
      title: Fight to a finish
      source: ruling
      text: >-
        A close combat goes on, round after round, until one unit retreats or is destroyed, or until neither can be hit.
        We adapted this from the author's draft of 2014.
    - id: PW-OP-6
      title: The activation die
      source: book
      text: >-
        This is standard on the Civil War sheet. When its half of the turn begins, a side rolls one die and can activate
        up to that many units. Guns fire in the artillery phase as usual.
    - id: PW-OP-8
      title: Activation by cards
      source: book
      text: >-
        Halve the number of units that a side began with, rounding up. The side gets six cards: two of that number, two
        of 1 fewer and two of 1 more. Both sides' cards are shuffled with one joker and drawn one at a time. The side
        whose card comes up activates up to that many units. The joker has all 13 cards shuffled again.
    - id: PW-OP-9
      title: Turns with cards
      source: ruling
      text: >-
        With cards there is no artillery phase and no initiative, even where a scenario names who goes first. A gun
        fires as its activation, and its hit is resolved at once. It gets the +1 for the same target if it fired at that
        unit in its last activation. Each card counts as a turn for what a unit can do and for exhaustion, and four
        numbered cards make one turn of the scenario's limit.
    - id: PW-OP-12
      title: Exhaustion at one half
      source: book
      text: >-
        A side becomes exhausted on losing half its starting SP, rounded up, rather than a third: 13 for an army of 26.
        This is from the author's draft of 2014.

- title: Marston Moor
  rules:
    - id: PW-MM-2
      title: The field
      source: ruling
      text: >-
        The board is 12 squares by 10, with columns A to L from west to east and rows 1 to 10 from south to north. The
        ridge is a hill from C2 to J3. Tockwith (A5) and Long Marston (L5) are built-up areas, joined by a road from B5
        to K5. The ditch runs from B6 to C6 and from F6 to K6, and White Syke Close (I9) counts as ditch too. Wilstrop
        Wood is C10 to E10. The rest is open.
    - id: PW-MM-3
      title: The armies
      source: ruling
      text: >-
        The Allies face north with 16 units and 49 SP, and are exhausted on losing 17. They have five bodies of horse,
        all trotters, six of foot, one each of dragoons and shot, a culverin, and Cromwell and Leven in command. The
        Ironsides are elite; Lambert, Lord Fairfax and the Scots reserve are poor. The Royalists face south with 14
        units and 41 SP, and are exhausted on losing 14. They have five bodies of horse, all gallopers, three of foot,
        one of pike, two of shot, a saker, and Rupert and Goring in command. The Lifeguard, the Northern Horse and the
        Whitecoats are elite.
    - id: PW-MM-4
      title: The evening attack
      source: ruling
      text: >-
        The Allies go first on turn 1, with no initiative roll. Night ends the battle after turn 12. If neither side is
        exhausted by then, the Royalists win.
