name: Shop
description: Send back things from a delivery
examples: [I want to send something back, Return my purchase, These goods are faulty and I want a refund]
fields:
  order: {type: text, pattern: '[A-Z]{2}-\d{5}', label: order number, ask: What's the order number?}
  bought: {type: date, prefer: past, label: delivery date, ask: When did it arrive?}
  paid: {type: money, label: price paid, ask: How much did you pay?}
  extras: {type: choice, multiple: true, choices: [box, tape, bubble wrap], ask: What packaging should we send?}
  reason:
    type: choice
    ask: What's wrong with the {{ item.name }}?
    choices: {damaged: [broken], wrong size: [too small, too big], unwanted: []}
  terms: {type: boolean, only_when_asked: true, label: terms, ask: Do you accept the terms?}
start: back
nodes:
  back:
    actions:
      - collect: [order, bought, paid, extras]
      - set: {goods: [{name: '"desk lamp"'}, {name: '"blue mug"'}, {name: '"red mug"'}]}
      - {choose: things, from: goods, multiple: true, label: "{{ option.name }}", ask: Which ones?}
      - {collect: reason, for_each: things}
      - collect: terms
      - confirm: Shall I start the return?
