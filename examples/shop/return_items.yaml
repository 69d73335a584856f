name: ReturnItems
description: Get a refund for items that you have sent back
locale: en-GB
timezone: Europe/London
examples:
  - I want to return some items
  - I've sent part of my order back
  - Can I get a refund?
  - I posted a return and want my money back
  - Some things in my order arrived broken
  - I'm returning two things from order SO-12345

fields:
  order_number:
    type: text
    pattern: 'SO-\d{5}'
    ask: What's the order number?
    help: It's on the delivery note, and looks like SO-12345.
  reason:
    type: choice
    ask: Why are you returning the {{ item.name }}?
    help: We keep a tenth of the price of an item that is just unwanted.
    choices:
      damaged: [broken, cracked, chipped, faulty]
      wrong size: [too small, too big, doesn't fit]
      unwanted: [changed my mind, don't like it, don't want it]
  posted:
    type: date
    prefer: past
    label: posting date
    ask: When did you post the parcel?
    validate:
      - check: today - days(30) <= posted <= today
        otherwise: I can refund a parcel that was posted in the last 30 days.
  postage:
    type: money
    ask: How much was the postage?
    validate:
      - check: postage <= 15
        otherwise: We refund postage of up to £15.

start: find_order
nodes:
  find_order:
    actions:
      - collect: [order_number]
      - call: returnable_items
        effect: read
        with: {order: order_number}
        save: {returnable: result.items}
        on_error:
          - when: "'no such order' in error"
            say: I can't find {{ order_number }} among your orders.
            ask_again: [order_number]
    next:
      - {when: returnable, to: describe_return}
      - {to: nothing_left}

  describe_return:
    actions:
      - choose: goods
        from: returnable
        multiple: true
        label: "{{ option.name }}"
        ask: Which items are you returning?
      - collect: [reason]
        for_each: goods
      - call: refund_quote
        for_each: goods
        effect: read
        with: {line: item.line, reason: reason}
        save: {refund: result.amount}
      - collect: [posted, postage]
      - set: {total: (refund | sum + postage) | round(2)}
    next: record_return

  record_return:
    actions:
      - confirm: |-
          Here's your return from {{ order_number }}, posted on {{ posted }}:
          {% for item in goods -%}
          {{ item.name }}, {{ reason[item] }}: {{ refund[item] | money }}
          {% endfor -%}
          Postage: {{ postage }}
          Shall I record a refund of {{ total | money }}?
      - call: return_open
        effect: idempotent
        with: {order: order_number, posted: posted, postage: postage}
        save: {return_number: result.number}
        undo: {call: return_withdraw, effect: idempotent, with: {number: return_number}}
      - call: return_add_item
        for_each: goods
        effect: idempotent
        with: {number: return_number, line: item.line, reason: reason}
        undo: {call: return_remove_item, effect: idempotent, with: {number: return_number, line: item.line}}
        on_error:
          - when: "'already returned' in error"
            say: The {{ item.name }} is already in another return, so I've recorded nothing yet.
            ask_again: [goods]
      - say: That's return {{ return_number }}. You'll get {{ total | money }} when the parcel reaches us.
    outcome: recorded

  nothing_left:
    actions:
      - say: Everything in {{ order_number }} has already been returned.
    outcome: nothing_left
