name: Order
description: Order a cake
examples: [I want a cake]
fields:
  size:
    type: choice
    choices: [small, large]
  day:
    type: date
    ask: For which day?
    validate:
      - check: day >= today
        otherwise: That day has passed.
start: ask
nodes:
  ask:
    actions:
      - collect: [size, day]
      - call: stock
        effect: read
        with: {size: size}
        save: {cakes: result.cakes}
    next:
      - when: cakes
        to: order
      - to: sorry
  order:
    actions:
      - choose: cake
        from: cakes
      - confirm: A {{ cake }} on {{ day }}?
      - call: order
        timeout: 5
        with:
          cake: cake
        save: {number: result.id}
      - say: Your number is {{ number }}.
  sorry:
    actions:
      - say: Sold out.
