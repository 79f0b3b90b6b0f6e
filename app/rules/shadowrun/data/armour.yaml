# SR-GEAR-4. Prices are in nuyen.
armour-jacket: {name: armour jacket, ballistic: 5, impact: 3, price: 900}
lined-coat: {name: lined coat, ballistic: 4, impact: 2, price: 700}
long-coat: {name: Secure long coat, ballistic: 4, impact: 2, price: 650}
armour-vest: {name: armour vest, ballistic: 2, impact: 1, price: 200}
helmet: {name: helmet, ballistic: 1, impact: 1, adds: true, price: 200}
partial-heavy: {name: partial heavy armour, ballistic: 6, impact: 4, heavy: true, price: 10000}
full-heavy: {name: full heavy armour, ballistic: 8, impact: 6, heavy: true, price: 20000}
tir-plate: {name: Tir plate mail, ballistic: 10, impact: 7}
riot-shield: {name: small riot shield, ballistic: 1, impact: 2, adds: true, hands: 1, melee: 2}
unicorn-barding: {name: unicorn barding, ballistic: 5, impact: 3, barding: true}
kevlar-tack: {name: Kevlar saddle and tack, ballistic: 5, impact: 3, barding: true}
