# The post's rules in our own words. `ruling` is what we settled where it was silent.

- title: Detection
  rules:
    - id: UW-1
      title: Detection ranges
      source: post
      text: >-
        An element detects out to 60" with superior fire control, 40" with enhanced and 20" with basic. With none it
        detects at 4", or at 1" in turbid water.
      ruling: >-
        Coastal water gives 4", as clear does. Every element on the table listens, ashore or afloat. Ranges are checked
        all along each move, for the mover and for those it passes.
    - id: UW-2
      title: Hidden in the water
      source: post
      text: >-
        An element in the water needs no cover to be hidden, so long as it is beyond every enemy's detection range. What
        one unit detects, its whole side sees, and a detected element is never wholly hidden again.
      ruling: >-
        Elements are found one by one. A combat action, a casualty or coming ashore also reveals one. A move that would
        run into an enemy found on the way stops short of it. An undetected unit takes opportunity fire by its standing
        order. Both sides know how many units are still undetected, and when the last element has been found.
    - id: UW-3
      title: Going silent
      source: post
      text: >-
        An element that has moved less than half its BMF and used no weapon or sensor goes silent if its unit passes a
        reaction test. The threat is +1 for a boat or an amphibious walker in deep water, and otherwise +2. Wheeled
        vehicles, and walkers that are not amphibious, cannot.
      ruling: >-
        That means every wheeled vehicle. The unit takes one test, at its highest threat, and this ends its activation.
        A scooter tests at +2. In a partly detected unit, only the detected elements go silent.
    - id: UW-4
      title: Silent targets and active sweeps
      source: post
      text: >-
        A silent target rolls a D6 besides its other dice, cover included, until it fires, uses active sensors or is
        detected again.
      ruling: >-
        It is detected again by an active sweep, a combat action within detection range. The sweeper's fire-control die
        (D6, D8 or D10, and D4 for none) must beat both the target's signature die and a D6. A team has signature 1.
        Each sweeper tries the nearest element of the target unit that is still silent. The extra die counts against
        missiles too. Coming ashore ends silence.

- title: Weapons
  rules:
    - id: UW-5
      title: Ranges under water
      source: post
      text: >-
        Close, medium and long. RFAC/1 2, 3, 4; /2 3, 4, 5. HVC/3 4, 6, 8; /4 5, 8, 11; /5 6, 10, 14. HKP/3 5, 10, 15;
        /4 8, 13, 18; /5 11, 16, 21. MDC/1 4, 8, 12; /2 6, 10, 14; /3 12, 18, 24; /4 15, 21, 27; /5 18, 24, 30. A DFFG
        has half its land ranges. An HEL reaches 30" in clear water, 10" in coastal and 5" in turbid. SLAM, GMS and IAVR
        are as on land. An APSW reaches 4", and rifles 1" for militia, 2" for line and 3" for powered armour.
      ruling: >-
        They apply when the firer or the target is below the surface, and limit guns against infantry too (DS-INF-4).
    - id: UW-6
      title: Divided ranges
      source: post
      text: >-
        As an option, land ranges are divided instead: by 4 for rifles, APSW, RFAC and HVC, by 3 for HKP, and by 2 for
        MDC and DFFG. Missiles keep theirs.
      ruling: Nothing is rounded. SLAM and IAVR count as missiles, and an HEL keeps the ranges of UW-5.
    - id: UW-11
      title: Shock waves
      source: post
      text: >-
        A hit by a missile or by explosive artillery, or a vehicle lost to a BOOM chit, makes every element within 3",
        of either side, roll a D6. On a 6 it draws 2 chits. Against a vehicle every special counts except the F chit.
      ruling: >-
        All colours count, against side armour. The element first struck does not roll. A BOOM from a wave starts a new
        one, but a missile that draws a BOOM makes only one, and a voided draw none. SLAM and IAVR are missiles.
        Artillery makes one wave for each impact marker. Waves start in the water and reach only what is in it.
    - id: UW-12
      title: Close assaults
      source: post
      text: In a close assault, infantry without powered armour add 1 to every threat level.
      ruling: It applies to a unit that has such a team in the water.
    - id: UW-13
      title: Depth charges
      source: post
      text: >-
        Depth charges are deadfall ordnance that a vessel at the surface can drop too, at any point of the path that it
        has just moved. Everything within 3" is at risk, surface ships and the dropper included.
      ruling: >-
        Within 2" elements draw as under DS-AIR-2, and the rest roll for the shock wave (UW-11). The drop is the
        vessel's combat action. A vessel that has not moved drops them where it lies. An aircraft's ordnance that falls
        in the sea is a depth charge too.
    - id: UW-14
      title: Ink
      source: post
      text: In the water, ink takes the place of smoke and follows all its rules.

- title: Movement
  rules:
    - id: UW-7
      title: Air for chemical engines
      source: post
      text: A vehicle with a CFE can run submerged for 8 turns, and must then come up for air.
      ruling: >-
        After that it must be activated, and may only rise or move nearer to the shore. A turn ended at the surface or
        ashore resets the count.
    - id: UW-8
      title: Moving in the water
      source: post
      text: >-
        BMF in the water is 2 for unsuited infantry, 6 for powered armour and scooters, 8 for cavalry, 4 or 6 for low-
        or high-mobility amphibious wheels, 6 or 9 for slow or fast tracks, 10 for walkers, and as on land for grav,
        GEVs and boats. Each seabed and each state of the water has its own going for each of them. A GEV finds the
        surface easy and cannot go under it. A boat that is not amphibious cannot enter the shallows or the wave zone.
        For infantry, cavalry, scooters and walkers, deep water affects only a change of depth, and a marine animal
        without its rider descends there as in normal going.
      ruling: >-
        The worst of the seabed and the water counts. A strong current within 45 degrees of astern makes normal going
        easy for swimmers and walkers, and one as near to ahead is against. Infantry, cavalry, scooters and walkers that
        swim level find any seabed normal. A step between bottom, swimming and surface costs as 1" of travel, and draws
        opportunity fire. Walkers and tracks that are not amphibious keep to the bottom, and such wheels stay out of
        the water. Amphibious boats, and those that can beach, find the shallows normal. An abyss bars a walker that is
        not pressurised. A move across the shore uses the BMF of the place where it began. Passengers board and get
        out at their carrier's depth.
    - id: UW-9
      title: Popping up, sight and cover
      source: post
      text: >-
        Grav vehicles, submersible boats, infantry, cavalry, scooters, powered armour and amphibious walkers can pop up
        as VTOLs do.
      ruling: >-
        An element on the bottom counts as in low mode. For sight and cover, reef and kelp forest are woods, rough
        seabed is a hill and mountainous seabed a mountain. They give no cover to an element that is off the bottom, and
        block sight only between two that are on it, though one deep in kelp or reef is out of everyone's sight.
        Detection needs no line of sight; fire does.
    - id: UW-10
      title: Scooters and submersibles
      source: post
      text: A scooter is a size 1 vehicle. Unlike other riverine craft of its size, it can have class 1 armour.
      ruling: It is priced as a boat. Making any other boat submersible adds 20% of its BVP.

- title: Wildlife
  rules:
    - id: UW-15
      title: Large predators
      source: post
      text: >-
        A large predator can be of any size, with armour of 2 at most. It attacks in contact with 5 chits, and is the
        only creature that threatens a vehicle other than a scooter.
      ruling: Its BMF is 8.
    - id: UW-16
      title: Small predators
      source: post
      text: >-
        A small predator has a BMF of 8 to 10, and attacks unsuited infantry, cavalry or scooters in contact: with 3
        chits alone, or 4 as a pack. For any predator only numbered chits count: all colours against unsuited infantry,
        and red against vehicles and powered armour.
      ruling: >-
        Cavalry counts as unsuited. A creature is shot at as a vehicle of its size and armour, and cannot be assaulted.
        One whose systems are down is stunned, and misses its next move and attack.
    - id: UW-17
      title: Blood and noise
      source: post
      text: Kills by direct fire draw predators, and explosions drive them away and leave the water thick with dead fauna.
      ruling: >-
        With wildlife attracted, a D6 is rolled at the end of the turn. If it is no more than that turn's direct-fire
        kills in the water less its explosions, a pack enters 12" from the latest kill, or on a 1 a large predator.
        Predators belong to no side. At the end of a turn each attacks the nearest prey that it can reach, which reveals
        it, or else swims towards the nearest that has been detected. One leaves after a turn with 3 or more explosions
        within 12". Such a cluster leaves dead fauna, a cloud of ink 2" long for each explosion and 6" at most. A
        referee calls a creature by putting its marker on a unit, and it enters 12" from there at the end of the turn.
    - id: UW-18
      title: Stinging swarms
      source: post
      text: >-
        A swarm drifts with the current and smothers a unit that it ends on. Each unsuited team draws 2 chits, with all
        colours valid. Vehicles and powered armour are unhurt, but spend their next activation only moving slowly.
      ruling: >-
        It drifts 2" a turn, 4" in a strong current and 6" in a very strong one; outside any current it follows the
        nearest. It ends on a unit that has an element within 1". Moving slowly is half BMF at most.
