name: Stay
description: Reserve a hotel room
locale: en-GB
timezone: Europe/London
examples: [I need a room for the night, Book me a hotel, Do you have any rooms free?, We're looking for somewhere to stay, I'd like to make a room reservation]
fields:
  hotel: {type: text, label: hotel name, ask: Which hotel?}
  check_in: {type: date, label: check-in date, ask: When do you arrive?}
  check_out: {type: date, label: check-out date, ask: When do you leave?}
  guests: {type: integer, label: number of guests, ask: For how many people?}
  rooms: {type: integer, label: number of rooms, ask: How many rooms?}
  breakfast: {type: boolean, ask: Would you like breakfast?}
  arrival: {type: time, label: arrival time, ask: At what time will you get there?}
  email: {type: email, optional: true, ask: What's your email address?}
start: book
nodes:
  book:
    actions:
      - collect: [hotel, check_in, check_out, guests, rooms, breakfast, arrival, email]
      - confirm: "{{ hotel }}, {{ check_in }} to {{ check_out }}. Shall I reserve it?"
