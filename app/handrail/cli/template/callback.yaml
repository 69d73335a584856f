# yaml-language-server: $schema=graph.schema.json
name: Callback
description: Ask us to call you back
examples:
  - Please call me back
  - Can somebody phone me?
  - I'd rather talk on the phone

fields:
  phone:
    type: phone
    ask: Which number should we call?
  day:
    type: date
    ask: On which day?
    validate:
      - check: day >= today
        otherwise: That day has passed.

start: request
nodes:
  request:
    actions:
      - collect: [phone, day]
      - confirm: Shall we call {{ phone }} on {{ day }}?
      - call: callback_create
        with: {phone: phone, day: day}
        save: {reference: result.reference}
      - say: We'll call you on {{ day }}. Your reference is {{ reference }}.
