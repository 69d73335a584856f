name: Visit
description: Book a visit from a technician
locale: en-CA
timezone: America/Toronto
examples:
  - I need someone to come out
  - Please send a technician
  - Our boiler has broken down
  - There is a leak in the bathroom
  - Make an appointment with an electrician
  - I'd like the garden tidied
boundaries: {allowed_topics: [home repairs], forbidden_topics: [weather, politics]}
fields:
  name: {type: name, ask: What's your name?}
  phone: {type: phone, label: phone number, ask: What's your phone number?}
  address: {type: address, ask: What's the street address?}
  city: {type: city, ask: Which city is that in?}
  service:
    type: choice
    ask: Which service do you need?
    choices:
      HVAC: [heating, furnace, air conditioning]
      Plumbing: [plumber, leak, drain]
      Electrical: [electrician, wiring, outlet]
      Landscaping: [garden, lawn]
  job: {type: text, verbatim: true, label: job description, ask: What needs doing?}
  date: {type: date, ask: When would you like us to come?}
start: book
nodes:
  book:
    actions:
      - {collect: [name, phone], ask: Can I have your name and number?}
      - {collect: [address, city], ask: Where should we come?}
      - collect: [service, job, date]
      - {call: openings, effect: read, with: {date: date}, save: {openings: result}}
      - {choose: opening, from: openings, label: "{{ option.time }} with {{ option.technician }}", ask: Which time suits you?}
      - confirm: "{{ service }} on {{ date }} at {{ opening.time }}. Shall I book it?"
