# The post's rules in our own words. `ruling` is what we settled where it was silent.

- title: Breaching
  rules:
    - id: EN-1
      title: Making a breach
      source: post
      text: >-
        To breach an obstacle, an element spends a whole activation beside it, and does not move or fire.
      ruling: >-
        Beside is within 1". The lane is 1" wide and opens when the activation ends, in front of the breaching element
        that is nearest to the middle of those still at work.
    - id: EN-2
      title: Fire at a breach
      source: post
      text: >-
        A breach can draw opportunity fire, although nothing moves. It fails only if that fire stops every breaching
        element. Of six engineers, one that breaches alone and is destroyed makes no lane; if three breach and two are
        destroyed, the third makes it.
      ruling: >-
        An element is stopped when that fire damages or destroys it, however many are breaching. Damage from before does
        not stop it.
    - id: EN-3
      title: Who breaches and who fires
      source: post
      text: >-
        Some of a unit's elements can fire while others breach. The unit says which do which before any of them acts.
      ruling: >-
        The breach is the first order of the activation, and its volley comes before any opportunity fire. Elements that
        are not breaching can move afterwards, but no more of them fire.
    - id: EN-4
      title: Breaching without engineers
      source: post
      text: >-
        Troops that are not engineers take a confidence test before they breach, at threat +1, or +2 under fire. It is
        a confidence test and not a reaction test.
      ruling: >-
        The unit tests once if any breaching element is not an engineer. A failure costs confidence as usual, and those
        elements lose their activation with no breach made. The declared volley is still fired.
    - id: EN-5
      title: Breaching in the open
      source: post
      text: >-
        A breaching element counts as in the open, and rolls no secondary die.
      ruling: >-
        In a firefight it takes the colours of a target in the open, wherever it stands.

- title: Obstacles
  rules:
    - id: EN-6
      title: The obstacle plan
      source: post
      text: >-
        Obstacles other than mines and wire cost no points, since the scenario decides them. Except for expedient ones,
        they need ground that the side fully controls. An umpire should look the plan over, and whoever attacks a dug-in
        force is advised to have 3 to 1.
      ruling: >-
        Plans come before deployment, or when the module is switched on. A defender fully controls its deployment zone,
        and nobody else controls any ground. Wire is free, and it and expedient ditches go wherever a side can deploy.
        What the scenario suggests is always allowed. Unless the scenario sets other limits, a side has 36" of wire, 18"
        of each kind of ditch, 4 craters and 4 rigged bridges. Nothing is dug in open water, a bridge or a building. The
        referee approves a plan or sends it back; with no referee, or an unclaimed seat, it stands. The odds of the
        attack are counted in units, and noted after deployment.
    - id: EN-7
      title: Grav vehicles
      source: post
      text: >-
        Grav vehicles hop over obstacles up to 3 m high. Players who prefer can treat them as tracked vehicles at an
        obstacle, or make obstacles difficult going for them.
      ruling: >-
        The option “Grav vehicles at obstacles” picks one. A hop clears all wire, craters and ditches at no cost.
    - id: EN-13
      title: Craters
      source: post
      text: >-
        A crater takes up the width of its road, or elsewhere that of a chit. Infantry finds it difficult, and of
        vehicles only grav can pass. A bridgelayer can span it.
      ruling: >-
        A chit is 1" across. A crater cannot be breached, and a laid bridge spans one of any width.
    - id: EN-14
      title: Anti-tank ditches
      source: post
      text: >-
        A ditch is expedient or deliberate. Either kind bars wheels, tracks and GEVs, is difficult for infantry, and can
        be spanned by a bridgelayer.
      ruling: >-
        A ditch is 0.5" wide, cuts any road that it crosses, and is difficult for walkers too.
    - id: EN-15
      title: Breaching a ditch
      source: post
      text: >-
        A tracked vehicle of size 3 or more can breach an expedient ditch. A deliberate ditch in hard clay cannot be
        breached at all.
      ruling: >-
        An engineering vehicle, which is one with the general package, can breach an expedient ditch, and a deliberate
        one unless the scenario's soil is clay.
    - id: EN-16
      title: Wire
      source: ruling
      text: >-
        The post breaches wire in its example, and leaves its rules to another part. Here wire bars infantry and wheeled
        vehicles, on a road too, and is difficult for tracks, GEVs and walkers. Any element can breach it. Mines are
        those of the base game.

- title: Blowing bridges
  rules:
    - id: EN-8
      title: Rigged bridges
      source: post
      text: >-
        A bridge can be rigged before the game, and fired at any time as the activation of one engineer element. It
        drops with no roll if neither that element nor the bridge is under fire.
      ruling: >-
        The enemy is not told which bridges are rigged. The engineer can be anywhere on the table, and the rest of its
        unit acts as usual.
    - id: EN-9
      title: Demolition under fire
      source: post
      text: >-
        If the engineer is under fire, or the bridge has had effective or harassing artillery fire, roll a D6 for green
        troops, a D8 for regulars or a D10 for veterans. The bridge drops on 4 or more.
      ruling: >-
        A beaten zone that touches the bridge counts for the rest of the battle. Direct fire at a bridge does no damage
        and needs no roll, but forces this one for the rest of the turn. The charges fire once.
    - id: EN-10
      title: A weakened bridge
      source: post
      text: >-
        When the demolition fails, roll a D4. A class 6 bridge now bears vehicles up to that class. A smaller one loses
        that many classes, and at 0 or less takes only infantry and cavalry.
      ruling: >-
        The scenario gives each bridge a class from 1 to 6. A vehicle that is on it already, and is now too heavy,
        brings it down at once.
    - id: EN-11
      title: How long it lasts
      source: post
      text: >-
        Also roll a D6. On 1 nothing more happens. It collapses on 2 once 2D6 vehicles have crossed, and on 3 once 3D6
        have. On 4 it collapses in 2D12 hours, on 5 in D6 days, and on 6 in 2D4 days.
      ruling: >-
        A turn is 15 minutes, and a timed collapse comes at the end of a turn. A vehicle counts as it drives off the
        bridge, so the last one gets across. Grav vehicles and boats put no load on it. Time that is still to run when
        the battle ends is given in the result, and in a campaign it goes on running between battles and in the next one
        on that table. Only vehicles that cross in a battle count. If charges fail on it again, it loses D4 classes from
        what it bore, and whichever collapse is due first comes.
    - id: EN-12
      title: Nobody knows
      source: post
      text: >-
        The umpire makes those rolls, or else the demolishing player, but it is better if neither side knows them.
      ruling: >-
        Only the referee sees them, or with the option “A failed demolition is known to” the side that fired the charges
        too. The server rolls them even in a game with real dice, and everyone is told when the battle ends. So a move
        onto a weakened bridge is never refused for its new class: a vehicle that is too heavy brings it down and is lost.
