tools:
  returnable_items:
    - with: {order: SO-10482}
      result: {items: [{line: 1, name: desk lamp}, {line: 2, name: blue mug}, {line: 3, name: wool jumper}]}
    - with: {order: SO-10001}
      result: {items: []}
    - error: no such order
  refund_quote:
    - {with: {line: 1}, result: {amount: 34.99}}
    - {with: {line: 2, reason: unwanted}, result: {amount: 7.65}}
    - {with: {line: 2}, result: {amount: 8.5}}
    - {with: {line: 3}, result: {amount: 60}}
  return_open: {result: {number: 1}}
  return_withdraw: {result: null}
  return_add_item: {result: null}
  return_remove_item: {result: null}

tests:
  - name: One item is changed, one removed, and one yes covers the rest
    turns:
      - user: I'd like a refund for SO-10482
      - user: all of them
      - user: it's broken
      - user: I changed my mind
      - user: too small
      - user: December 28
      - user: £4.50
        expect:
          reply_has: ["blue mug, unwanted: £7.65", a refund of £107.14]
      - user: actually the mug is chipped
        expect:
          reply_has: ["desk lamp, damaged", "blue mug, damaged: £8.50", "wool jumper, wrong size"]
          calls: [{call: refund_quote, with: {line: 2}}]
      - user: remove the lamp
        expect:
          reply_has: a refund of £73.00
          reply_lacks: lamp
      - user: only £73.00
        expect:
          reply_has: a refund of £73.00
      - user: yes
        expect:
          calls:
            - {call: return_open, with: {posted: 2026-12-28, postage: 4.5}}
            - {call: return_add_item, with: {line: 2, reason: damaged}}
            - {call: return_add_item, with: {line: 3, reason: wrong size}}
          outcome: recorded

  - name: If one item cannot be returned, the rest is taken back
    tools:
      return_add_item:
        - {with: {line: 2}, error: already returned}
        - result: null
    turns:
      - user: I sent back SO-10482 last Friday, and paid £3.20 postage
      - user: 1 and 2
      - user: the lamp is broken and the mug is cracked
      - user: yes
        expect:
          reply_has: The blue mug is already in another return
          calls: [return_open, return_add_item, return_add_item, return_remove_item, return_withdraw, returnable_items]
          awaiting: {fields: [goods]}

  - name: An unknown order is asked for again
    turns:
      - user: I'd like a refund
      - user: so 99999
        expect:
          reply_has: I can't find SO-99999
      - user: SO-10001
        expect: {outcome: nothing_left}

  - name: A reason said twice stands, and a field's name is no yes
    turns:
      - user: I'd like a refund for SO-10482
      - user: all of them
      - user: they're all broken
      - user: damaged
      - user: December 28
      - user: £4.50
      - user: postage
        expect:
          calls: []
          awaiting: {fields: [postage]}

  - name: What is wrong with an item does not take it off the list
    turns:
      - user: I'd like a refund for SO-10482
      - user: mug arrived cracked, jumper is too small
      - user: too small
      - user: December 28
      - user: £4.50
        expect:
          reply_has: ["blue mug, damaged", "wool jumper, wrong size"]
