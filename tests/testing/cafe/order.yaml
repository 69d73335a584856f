name: Order
description: Order coffee
examples: [I'd like to order coffee, Can I get some coffees?, Coffee to take away please]
permissions: [order:write]
fields:
  cups: {type: integer, ask: How many cups?}
  day: {type: date, ask: For which day?}
start: price
nodes:
  price:
    actions:
      - collect: [cups, day]
      - call: price_get
        effect: read
        with: {cups: cups}
        save: {price: result.price, open: result.open}
    next:
      - {when: open, to: pay}
      - to: closed
  closed:
    actions:
      - say: We are closed.
  pay:
    actions:
      - confirm: "{{ cups }} cups on {{ day }} for {{ price }}?"
      - call: order_create
        effect: idempotent
        with: {cups: cups, day: day, customer: user.sub}
        save: {code: result.code}
      - say: Your code is {{ code }}.
