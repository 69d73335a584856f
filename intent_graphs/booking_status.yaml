name: BookingStatus
description: Check on your visits
locale: en-CA
timezone: America/Toronto
examples:
  - When is my appointment?
  - What's the status of my booking?
  - What time is the technician arriving?
  - Is my visit still on?
  - Show me what I have booked
  - Who is coming to do the job?
  - Did my booking go through?
  - Where is the technician?
  - Are you still coming today?
  - Any news on TASK-0012?
boundaries:
  allowed_topics: [home repairs, gardening, appointments]
  forbidden_topics: [weather, news, sports, jokes]

fields:
  booking_number: {type: text, pattern: 'TASK-\d{4,}', optional: true}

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
        save: {bookings: result.bookings}
    validate:
      - check: bookings or not booking_number
        otherwise: I can't find {{ booking_number }} among your visits.
    next:
      - {when: bookings, to: report}
      - {to: nothing_booked}

  report:
    actions:
      - say: |-
          {% for visit in bookings -%}
          {{ visit.code }}: {{ visit.category }} on {{ visit.date }} at {{ visit.time }}
          {%- if visit.status == 'booked' %}. {{ visit.technician }} will come to {{ visit.address }}.
          {% elif visit.status == 'cancelled' %} was cancelled.
          {% else %} was booked with {{ visit.technician }}.
          {% endif %}{% endfor %}
    outcome: reported

  nothing_booked:
    actions:
      - say: You have no visits booked.
    outcome: nothing_booked
