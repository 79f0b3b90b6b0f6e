# SR-GEAR-7. Speeds are metres a turn. `glass` is the barrier round the occupants; a vehicle with none is ridden.
rapier:
  {name: Yamaha Rapier, skill: bike, handling: 3, cruising: 65, top: 195, body: 1, signature: 1, autopilot: 1, seats: 2}
americar:
  {name: Ford Americar, skill: car, handling: 4, cruising: 35, top: 105, body: 2, signature: 2, autopilot: 2, seats: 4,
   glass: 2}
