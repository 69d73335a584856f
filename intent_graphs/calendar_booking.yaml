name: CalendarBooking
description: Book a technician's visit
permissions: [customer:write, booking:write]
locale: en-CA
timezone: America/Toronto
examples:
  - I need service
  - Please send a technician
  - I want to make an appointment
  - Could somebody come out to my house?
  - There's water coming from under the sink
  - Our heating has stopped working
  - Half the lights in the house are out
  - I'm looking for someone to do the garden
  - Book me a plumber
  - Something at home needs repairing
  - Schedule a service visit
  - Can I book an appointment for Tuesday?
  - I'd like to make a new booking
  - The toilet is blocked
# It asks for these itself, and does not run IdentifyCustomer, so that they can be corrected at the confirmation.
remember: [customer_name, customer_phone]
boundaries:
  allowed_topics: [home repairs, gardening, appointments]
  forbidden_topics: [weather, news, sports, jokes]

fields:
  customer_name:
    type: name
    label: name
    ask: And your name?
  customer_phone:
    type: phone
    label: phone number
    ask: What's the best phone number to reach you on?
    help: The technician calls when they're on the way.
  customer_address:
    type: address
    label: address
    ask: What's the street address?
  customer_city:
    type: city
    label: city
    ask: And in which city?
  service_category:
    type: choice
    label: service
    ask: Is this for plumbing, electrical, heating and cooling, or landscaping?
    choices:
      Plumbing: [plumber, pipe, leak, drain, sink, toilet, tap, faucet, water heater]
      Electrical: [electrician, wiring, outlet, breaker, lights]
      HVAC: [heating, cooling, heating and cooling, furnace, air conditioning, air conditioner, AC, thermostat]
      Landscaping: [landscaper, gardener, garden, lawn, yard, hedge]
  job_description:
    type: text
    verbatim: true
    label: job
    ask: Tell me briefly what needs doing.
    help: It tells the technician which tools and parts to bring.
  desired_date:
    type: date
    label: date
    ask: When would you like us to come?
    validate:
      - check: desired_date >= today
        otherwise: That day has already passed.
      - check: desired_date <= today + days(180)
        otherwise: We only book six months ahead.

start: identify_customer
nodes:
  identify_customer:
    actions:
      - collect: [customer_name, customer_phone]
        ask: Can I get your name and phone number?
      - call: customer_list
        effect: read
        status: Looking for your account...
        with: {phone: customer_phone}
        save: {known_customer: "result.customers[0]"}
    next:
      - {when: known_customer, to: welcome_back}
      - {to: create_customer}

  welcome_back:
    actions:
      - say: Welcome back, {{ customer_name }}!
    next: gather_booking_requirements

  create_customer:
    actions:
      - collect: [customer_address, customer_city]
        ask: Thanks {{ customer_name }}! What's your service address?
      - call: customer_create
        effect: idempotent
        needs_confirmation: false
        status: Setting up your account...
        with: {name: customer_name, phone: customer_phone, address: customer_address, city: customer_city}
        save: {customer_id: result.id}
        undo:
          call: customer_delete
          effect: idempotent
          with: {id: customer_id}
    next: gather_booking_requirements

  gather_booking_requirements:
    actions:
      - collect: [service_category, job_description, desired_date]
    next:
      # A returning customer who names another street or city wants the visit there.
      - when: >-
          known_customer and (
            (customer_address or known_customer.address) | lower != known_customer.address | lower
            or (customer_city or known_customer.city) | lower != known_customer.city | lower
          )
        to: complete_other_address
      - to: find_available_slots

  complete_other_address:
    actions:
      - collect: [customer_address, customer_city]
    next: find_available_slots

  find_available_slots:
    actions:
      - call: availability_list
        effect: read
        status: Checking technician availability...
        with: {category: service_category, date: desired_date}
        save: {openings: result.openings}
    validate:
      - check: openings
        otherwise: Nobody is free on {{ desired_date }}. We work from Monday to Saturday.
        ask_again: [desired_date]
    next: propose_options

  propose_options:
    actions:
      - choose: opening
        from: openings
        label: "{{ option.time }} with {{ option.technician }}"
        ask: Which time suits you on {{ desired_date }}?
    next: create_booking

  create_booking:
    actions:
      - confirm: |-
          Here's your visit:
          {{ service_category }}: {{ job_description }}
          {{ desired_date }} at {{ opening.time }}, with {{ opening.technician }}
          {% if customer_address %}{{ customer_address }}{% else %}{{ known_customer.address }}{% endif -%}
          , {% if customer_city %}{{ customer_city }}{% else %}{{ known_customer.city }}{% endif %}
          {{ customer_name }}, {{ customer_phone }}
          Shall I book it?
      - call: task_create
        effect: idempotent
        status: Booking your visit...
        with:
          customer_id: customer_id or known_customer.id
          contact: customer_name
          address: customer_address or known_customer.address
          city: customer_city or known_customer.city
          category: service_category
          description: job_description
          date: desired_date
          time: opening.time
          technician: opening.technician
        save: {task_id: result.id, booking_number: result.code}
        on_error:
          - when: "'slot is taken' in error"
            say: Sorry, that time has just been taken, so nothing has been booked.
            ask_again: [opening]
        undo:
          call: task_cancel
          effect: idempotent
          with: {id: task_id}
    next: confirm_and_summarize

  confirm_and_summarize:
    actions:
      - say: >-
          You're all set, {{ customer_name }}! {{ opening.technician }} will come at {{ opening.time }} on
          {{ desired_date }}. Your booking number is {{ booking_number }}.
    outcome: booked
