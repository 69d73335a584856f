name: ComplaintHandling
description: Make a complaint
permissions: [complaint:write]
locale: en-CA
timezone: America/Toronto
examples:
  - I want to make a complaint
  - I'm not happy with the work you did
  - Your technician never showed up
  - The man you sent was rude to me
  - You charged me too much
  - Your plumber damaged my floor
  - The repair you made didn't last
  - The service I got was terrible
  - I waited all day and no one turned up
  - They left my kitchen in a mess
boundaries:
  allowed_topics: [home repairs, gardening, appointments]
  forbidden_topics: [weather, news, sports, jokes]

fields:
  subject:
    type: choice
    ask: I'm sorry to hear that. Is it about poor work, lateness, the bill, conduct, damage or safety, or something else?
    choices:
      poor work: [the work, bad job, quality, workmanship, not fixed, mess]
      lateness: [late, no show, never showed up, never came]
      the bill: [bill, invoice, price, overcharged, charged]
      conduct: [rude, behaviour, behavior, attitude]
      damage or safety: [damage, damaged, safety, unsafe, dangerous, injured]
      something else: [other]
  details:
    type: text
    verbatim: true
    ask: Please tell me what happened.
    help: It goes on record in your own words.

start: find_bookings
nodes:
  find_bookings:
    actions:
      - run: IdentifyCustomer
        save: {customer_id: result.customer.id}
      - call: task_list
        effect: read
        status: Looking for your bookings...
        with: {customer_id: customer_id}
        save: {bookings: result.bookings}
    next:
      - {when: bookings | length > 1, to: pick_booking}
      - {to: record_complaint}

  pick_booking:
    actions:
      - choose: visit
        from: bookings
        label: "{{ option.category }} on {{ option.date }} at {{ option.time }}"
        ask: Which visit is it about?
    next: record_complaint

  record_complaint:
    actions:
      - set: {booking: "visit if bookings | length > 1 else bookings[0]"}
      - collect: [subject, details]
      - confirm: |-
          Here's your complaint about {{ subject }}{% if booking %}, for the visit on {{ booking.date }}{% endif %}:
          {{ details }}
          Shall I file it?
      - call: complaint_create
        effect: idempotent
        status: Filing your complaint...
        with: {customer_id: customer_id, booking_id: booking.id, subject: subject, details: details}
        save: {case_number: result.code}
    next:
      - {when: subject == 'damage or safety', to: escalate}
      - {to: acknowledge}

  escalate:
    actions:
      - handover: damage_or_safety
        say: Your complaint is filed as {{ case_number }}. This shouldn't wait, so I've asked a person to take over.
    outcome: escalated

  acknowledge:
    actions:
      - say: Thank you for telling us. Your complaint is filed as {{ case_number }}.
    outcome: filed
