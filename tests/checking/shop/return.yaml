name: Return
description: Send items back
permissions: [orders:write]
examples:
  - I want to send something back
  - These shoes don't fit
fields:
  order_number: {type: text, pattern: 'A\d{5}'}
  reason:
    type: choice
    choices: [damaged, unwanted]
  day:
    type: date
    validate:
      - check: day >= today
        otherwise: That day has passed.
  parcels: {type: integer}
start: find
nodes:
  find:
    actions:
      - run: Identify
        save: {customer: result.customer}
      - collect: order_number
      - call: order_get
        effect: read
        with:
          number: order_number
        save:
          lines: result.lines
          city: result.address.city
    next:
      - when: not lines
        to: end
      - to: arrange
  arrange:
    actions:
      - choose: line
        from: lines
        label: "{{ option.title }}"
      - collect: [reason, day, parcels]
      - set:
          heavy: parcels > 3
      - confirm: Collect "{{ line.title }}" [{{ reason }}] in {{ city }} on {{ day }}?
        declined: end
      - call: return_create
        with:
          sku: line.sku
          reason: reason
          pickup: {day: day, parcels: parcels}
          priority: 2
          channel: "'chat'"
        save:
          return_id: result.id
        on_error:
          - when: "'late' in error"
            to: person
        undo:
          call: return_cancel
          with: {id: return_id}
      - say: It is booked.
    outcome: booked
  person:
    actions:
      - handover: too_late
  end:
    actions:
      - say: Nothing goes back.
