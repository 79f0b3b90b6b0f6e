# The post's rules in our own words. `ruling` is what we settled where it was silent.

- title: Machines and riders
  rules:
    - id: MC-1
      title: One rider to a machine
      source: post
      text: >-
        These rules are for motorcycles, grav bikes and other machines that carry a single rider. With two seats it is a
        size 1 vehicle instead. Infantry walkers are not covered.
    - id: MC-2
      title: What a machine carries
      source: post
      text: >-
        A machine has room for one thing: a machine gun or an anti-vehicle rocket, fixed to point ahead or astern, or a
        forward observer's equipment.
      ruling: >-
        A rider ends a move facing as you like. A fixed weapon has an arc 30 degrees wide. The observer's equipment
        counts as enhanced sensors (SG-HID-3) and makes him a specialist at calling fire (SG-ART-3), while he
        rides or leads the machine. A fixed weapon is fired only from the saddle.
    - id: MC-3
      title: Engines
      source: post
      text: >-
        A machine with a hydromagnetic turbine or a fusion plant is about as quiet as a soldier on foot. Wheeled and
        tracked machines can burn chemical fuel instead, and are then too loud to sneak about.
      ruling: >-
        A unit with fuel-burning machines cannot begin the battle hidden, or use a sniper's hiding places (SG-SNP-3).
    - id: MC-4
      title: Small units
      source: post
      text: >-
        Riders mostly work alone, or in twos and threes.
      ruling: >-
        This is only advice. A bigger unit is pointed out, but allowed.
    - id: MC-5
      title: Mounted moves
      source: post
      text: >-
        A mounted unit has a base move of 12 inches, and rolls 2 x D12 for a combat move.
      ruling: >-
        That is a single D12 with its score doubled, like every other combat move. Casualties do not slow riders.
    - id: MC-6
      title: Terrain for riders
      source: post
      text: >-
        In the saddle, pay for terrain as a hovercraft, grav, tracked or wheeled vehicle, whichever the machine is. On
        foot, pay as infantry.
      ruling: >-
        Wheeled machines count as high-mobility wheeled.
    - id: MC-7
      title: Pushing a machine
      source: post
      text: >-
        A rider who walks his machine along is encumbered. If he leaves it behind, he moves at his usual pace.
      ruling: >-
        Letting go of a machine takes no action. It cannot be taken aboard a vehicle.
    - id: MC-8
      title: No lying low in the open
      source: post
      text: >-
        Riders in the open cannot go in position while they are on their machines or have them alongside. They can once
        they have left the machines.
    - id: MC-9
      title: Mounting
      source: post
      text: >-
        It takes a move action to mount a machine, which must be within 6 inches. Each rider gets a Mounted marker, or
        one marker serves if the whole unit is up.
      ruling: >-
        The riders go to their machines, with the tests of any other move. Those who ride together need machines that
        cross terrain alike.
    - id: MC-10
      title: Dismounting
      source: post
      text: >-
        With one move action, any or all of a unit's riders get off. Each can go up to 6 inches in doing so.
    - id: MC-11
      title: Some up, some down
      source: post
      text: >-
        If some figures are mounted and others are not, the group that the leader is not in takes a Detached marker. The
        split costs no action of its own.
      ruling: >-
        From then on it is an ordinary detachment. The two groups can rejoin only when everyone is mounted or everyone
        is on foot.
    - id: MC-12
      title: Abandoned machines
      source: post
      text: >-
        A machine takes an Abandoned marker when its rider is more than 6 inches away. He is then ordinary or light
        infantry, according to what he carries. Anyone within 6 inches of the machine can take it, though that may split
        his unit (MC-11).
      ruling: >-
        The enemy can take it as well. A fallen rider's machine stays where he fell.
    - id: MC-13
      title: Firing from the saddle
      source: post
      text: >-
        Riders who fire small arms while mounted roll a quality die two steps lower.
      ruling: >-
        The shift is closed, and applies only to firing and to hand-to-hand fighting. Range bands and tests use the
        unit's real quality.
    - id: MC-14
      title: Built-in weapons
      source: post
      text: >-
        Apart from small arms, a mounted rider can fire only a weapon that is fitted to his machine (MC-2). His quality
        die is two steps lower for that too.
    - id: MC-15
      title: Fighting on foot
      source: post
      text: >-
        Once off their machines, riders fight like any other infantry.
    - id: MC-16
      title: Riders as targets
      source: post
      text: >-
        Fire at riders is fire at infantry. One who is on his own, or detached by himself, counts as a lone figure
        (SG-IND-2).
      ruling: >-
        A machine is never fired at as a vehicle.
    - id: MC-17
      title: A mounted charge
      source: post
      text: >-
        Mounted riders assault by the infantry rules, with their quality die two steps lower. Riders who assault on foot
        leave their machines behind.
    - id: MC-18
      title: Off the machines to fight
      source: post
      text: >-
        If a hand-to-hand fight goes to a second round, every rider is on foot from then on.
      ruling: >-
        They get their full quality die back, and their machines are left at the scene of the fight.
    - id: MC-19
      title: Riding on through
      source: post
      text: >-
        When the defender chooses to withdraw, the riders can overrun the position and follow through. They cannot get
        on or off their machines before they do.
      ruling: >-
        They take the usual test (SG-CA-10). Like other infantry, they can follow through after any other win too.

- title: Under suppression
  rules:
    - id: MC-20
      title: Suppressed on foot
      source: post
      text: >-
        Suppression affects dismounted riders just as it does other infantry.
    - id: MC-21
      title: Suppressed in the saddle
      source: post
      text: >-
        Mounted riders trust to speed, and do not go to ground when suppressed. When they next activate they have to
        flee, either into cover (MC-22) or beyond the enemy's reach (MC-23).
      ruling: >-
        If both are possible, their owner chooses. They recover from panic before they flee, and flee before they
        reorganise. Broken or Routed riders make their compulsory move in spite of suppression, and are rid of it if
        they finish in cover or out of range. So every suppression marker remembers whose fire caused it. Riders
        who are suppressed by reaction fire lose their second move.
    - id: MC-22
      title: Riding for cover
      source: post
      text: >-
        The cover has to be within two base moves. If one action does not get the riders there, they must use the other
        as well. All their suppression comes off if they arrive, and none of it if they do not.
      ruling: >-
        Two base moves means 24 inches along a path that the machines can take, however slow the ground. The owner makes
        each action a normal move or a combat move. Riders who are in cover already clear their markers with one action.
        Any cover that they touch counts, so the side of a building or a wood will do.
    - id: MC-23
      title: Riding out of range
      source: post
      text: >-
        Riders can do this only if two moves could take them beyond the reach of every unit that suppressed them. They
        must ride away from those units, with both actions if one is not enough. All their suppression comes off if they
        get clear, and none of it if they do not.
      ruling: >-
        Judge what is possible by two combat moves with the best rolls. A unit's reach is the farthest that it could
        fire at a target in the open (SG-FIRE-5). Nobody outruns artillery, a guided missile or a hidden sniper.
        Ignore a marker that no firer caused, or whose firer is out of the fight.
    - id: MC-24
      title: Nowhere to ride
      source: post
      text: >-
        Suppressed riders who can neither reach cover nor get out of range have to dismount.
      ruling: >-
        That takes their first action. With the second they can do anything that suppressed infantry can.
