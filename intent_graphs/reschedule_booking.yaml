name: RescheduleBooking
description: Move a visit to another time
permissions: [booking:write]
locale: en-CA
timezone: America/Toronto
examples:
  - I need to reschedule
  - Can I move my appointment to another day?
  - Change the time of my booking
  - I won't be home for the visit, can we do it later?
  - Could the technician come earlier than we arranged?
  - Please postpone my visit until next week
  - The day I booked no longer works for me
  - I need to change my appointment
  - Can you rebook me?
boundaries:
  allowed_topics: [home repairs, gardening, appointments]
  forbidden_topics: [weather, news, sports, jokes]

fields:
  booking_number: {type: text, pattern: 'TASK-\d{4,}', optional: true}
  desired_date:
    type: date
    label: new date
    ask: Which day would you like to move it to?
    validate:
      - check: today <= desired_date <= today + days(180)
        otherwise: I can move it to a day in the next six months.

start: find_bookings
nodes:
  find_bookings:
    actions:
      - run: IdentifyCustomer
        save: {customer_id: result.customer.id}
      - call: task_list
        effect: read
        status: Looking for your bookings...
        with: {customer_id: customer_id, code: booking_number}
        save: {ahead: "result.bookings | selectattr('status', 'eq', 'booked') | list"}
    validate:
      - check: ahead or not booking_number
        otherwise: I can't find {{ booking_number }} among your upcoming visits.
    next:
      - {when: not ahead, to: nothing_booked}
      - {when: ahead | length > 1, to: pick_booking}
      - {to: find_available_slots}

  pick_booking:
    actions:
      - choose: visit
        from: ahead
        label: "{{ option.category }} on {{ option.date }} at {{ option.time }}"
        ask: Which visit would you like to move?
    next: find_available_slots

  find_available_slots:
    actions:
      - set: {booking: "visit if ahead | length > 1 else ahead[0]"}
      - say: Your {{ booking.category }} visit is on {{ booking.date }} at {{ booking.time }}.
      - collect: [desired_date]
      - call: availability_list
        effect: read
        status: Checking technician availability...
        with: {category: booking.category, date: desired_date}
        save: {openings: result.openings}
    validate:
      - check: openings
        otherwise: Nobody is free on {{ desired_date }}. We work from Monday to Saturday.
        ask_again: [desired_date]
    next: move_booking

  move_booking:
    actions:
      - choose: opening
        from: openings
        label: "{{ option.time }} with {{ option.technician }}"
        ask: Which time suits you on {{ desired_date }}?
      - confirm: >-
          Shall I move {{ booking.code }} from {{ booking.date }} at {{ booking.time }} to {{ desired_date }} at
          {{ opening.time }}, with {{ opening.technician }}?
      - call: task_move
        effect: idempotent
        status: Moving your visit...
        with: {id: booking.id, date: desired_date, time: opening.time, technician: opening.technician}
        on_error:
          - when: "'slot is taken' in error"
            say: Sorry, that time has just been taken. You still have your old one.
            ask_again: [opening]
      - say: Done. {{ opening.technician }} will come at {{ opening.time }} on {{ desired_date }}.
    outcome: moved

  nothing_booked:
    actions:
      - say: You have no upcoming visit to move.
    outcome: nothing_booked

wording:
  cancelled: Okay, I've stopped here. Your visit stays as it is.
