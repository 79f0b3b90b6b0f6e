# An obstacle counts on a road too. Grav vehicles go by the module's option (EN-7).
wire:
  name: Wire
  looks: wire
  text: Bars infantry and wheels, and is difficult for tracks, hovercraft and walkers. Any element can breach it.
  going: {tracked: D, gev: D, walker: D, grav: E}
  traits: [obstacle]
  module: engineering
crater:
  name: Crater
  looks: crater
  text: Difficult for infantry, and bars every vehicle but grav. A bridgelayer can span it.
  going: {infantry: D, grav: E}
  traits: [obstacle, gap]
  module: engineering
expedient-ditch:
  name: Expedient ditch
  looks: ditch
  text: Bars wheels, tracks and hovercraft. A bridgelayer can span it, and a tracked vehicle of size 3 or more breach it.
  going: {infantry: D, walker: D, grav: E}
  traits: [obstacle, gap]
  module: engineering
deliberate-ditch:
  name: Deliberate ditch
  looks: deep-ditch
  text: Bars wheels, tracks and hovercraft. A bridgelayer can span it. Except in clay, an engineering vehicle can breach it.
  going: {infantry: D, walker: D, grav: E}
  traits: [obstacle, gap]
  module: engineering
lane:
  name: Breached lane
  looks: lane
  text: A way through wire or a ditch, with the going of the ground that it lies on.
  module: engineering
