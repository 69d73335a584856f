name: CancelBooking
description: Cancel a visit
permissions: [booking:write]
locale: en-CA
timezone: America/Toronto
examples:
  - Cancel my booking
  - I need to cancel my appointment on Monday
  - Please call off the visit
  - We don't need the technician any more
  - I fixed it myself, so nobody has to come
  - Take my appointment off the calendar
  - Tell the plumber not to come
boundaries:
  allowed_topics: [home repairs, gardening, appointments]
  forbidden_topics: [weather, news, sports, jokes]

# Neither is asked for. They narrow the search when the customer mentions them.
fields:
  booking_number: {type: text, pattern: 'TASK-\d{4,}', optional: true}
  visit_date: {type: date, label: date, optional: true}

start: find_bookings
nodes:
  find_bookings:
    actions:
      - run: IdentifyCustomer
        save: {customer_id: result.customer.id}
      - call: task_list
        effect: read
        status: Looking for your bookings...
        with: {customer_id: customer_id, code: booking_number, date: visit_date}
        save: {ahead: "result.bookings | selectattr('status', 'eq', 'booked') | list"}
    validate:
      - check: ahead or not (booking_number or visit_date)
        otherwise: I can't find that among your upcoming visits.
        ask_again: [booking_number, visit_date]
    next:
      - {when: not ahead, to: nothing_booked}
      - {when: ahead | length > 1, to: pick_booking}
      - {to: cancel_booking}

  pick_booking:
    actions:
      - choose: visit
        from: ahead
        label: "{{ option.category }} on {{ option.date }} at {{ option.time }}"
        ask: Which visit would you like to cancel?
    next: cancel_booking

  cancel_booking:
    actions:
      - set: {booking: "visit if ahead | length > 1 else ahead[0]"}
      - confirm: >-
          Shall I cancel {{ booking.code }}, your {{ booking.category }} visit on {{ booking.date }} at
          {{ booking.time }}?
        declined: keep_booking
      - call: task_cancel
        effect: idempotent
        status: Cancelling your visit...
        with: {id: booking.id}
      - say: Your visit on {{ booking.date }} is cancelled.
    outcome: cancelled

  keep_booking:
    actions:
      - say: Okay, your visit on {{ booking.date }} stays as it is.
    outcome: kept

  nothing_booked:
    actions:
      - say: You have no upcoming visit to cancel.
    outcome: nothing_booked

wording:
  cancelled: Okay, I've stopped here. Your visit has not been cancelled.
