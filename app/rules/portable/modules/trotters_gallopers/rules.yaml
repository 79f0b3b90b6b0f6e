# The post's rules in our own words. `ruling` is what we settled where it was silent.

- title: Trotters and gallopers
  rules:
    - id: TG-1
      title: Two schools of horse
      source: post
      text: >-
        Every cavalry unit is named a trotter or a galloper before the battle. Trotters rely on pistol and carbine,
        gallopers on the weight of their charge.
      ruling: >-
        Horse, lobsters and 19th-century cavalry are labelled; dragoons are not. A scenario can set the labels, and the
        players label any horse that it has not. With the option “Who is which”, the players label all their horse. They
        choose in secret, and both sides' labels are shown together.
    - id: TG-2
      title: The trotters' shot
      source: post
      text: >-
        A trotter that is charged rolls one die as the charger arrives. A 6 hits, and the charger rolls on Resolving
        Hits (PW-RH-1).
      ruling: >-
        The shot is free, has no modifiers, and is taken at any charger except another trotter. A unit charges when it
        moves up to an enemy that it was not already next to, and attacks straight away. Firing between the move and the
        attack makes it no charge, and an advance after combat is never one. Trotters shoot in every direction, unless
        the option “Trotters shoot” limits them to their front.
    - id: TG-3
      title: A charge stopped short
      source: post
      text: >-
        If the shot's result is a retreat, the charge never arrives. There is no close combat, and the trotter is
        unharmed.
      ruling: >-
        The charger goes back to the last square that it came through, and cannot choose to stand instead. If that
        square is taken, it makes an ordinary retreat (PW-RH-3). If that is blocked too, it loses 1 SP and makes
        contact.
    - id: TG-4
      title: A charge that goes home
      source: post
      text: >-
        If the shot misses, or the charger loses 1 SP and still has some left, the two units meet and the trotter makes
        its close-combat roll. If the shot destroys the charger, nothing more happens.
    - id: TG-5
      title: The shock of the charge
      source: post
      text: >-
        A unit charged by gallopers takes 1 off its close-combat roll.
      ruling: >-
        This lasts for the first round only.
    - id: TG-6
      title: Gallopers' first round
      source: post
      text: >-
        Charging gallopers make no close-combat roll in the first round, so it cannot hurt them. From the second round
        on they roll like anyone else.
      ruling: >-
        A second round is a follow-up (PW-CC-8), an attack in a later activation (PW-CC-10), or the next round of a
        fight to a finish (PW-OP-5).
    - id: TG-7
      title: Like against like
      source: post
      text: >-
        When trotters charge trotters, or gallopers charge gallopers, there is no shot and no shock: it is an ordinary
        close combat.
      ruling: >-
        So is a charge by trotters on gallopers.
    - id: TG-8
      title: Gallopers against other troops
      source: ruling
      text: >-
        We read the post as being about horse against horse, so the gallopers' advantages (TG-5 and TG-6) count only
        against trotters. With the option “Gallopers shock” they count against every defender except other gallopers.
