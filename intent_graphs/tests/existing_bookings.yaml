tools:
  customer_list:
    - with: {phone: "+14165551234"}
      result: {customers: [{id: c1, name: Sarah, address: 123 Main St, city: Toronto}]}
    - result: {customers: []}
  task_list:
    - with: {date: 2027-01-08}
      result: &one
        bookings:
          - &friday {id: t1, code: TASK-0001, category: Plumbing, date: 2027-01-08, time: "09:00", technician: Ana,
                     address: 123 Main St, status: booked}
    - result:
        bookings:
          - *friday
          - {id: t2, code: TASK-0002, category: HVAC, date: 2027-01-11, time: "13:00", technician: Lee,
             address: 123 Main St, status: booked}
  availability_list:
    result: {openings: [{time: "09:00", technician: Ana}, {time: "11:00", technician: Tomas}]}
  task_move:
    result: null
  task_cancel:
    result: null
  complaint_create:
    result: {code: CASE-0001}

tests:
  - name: A customer is identified once in a chat
    turns:
      - user: When is the technician coming?
      - user: 416-555-1234
        expect:
          reply_has: "TASK-0001: Plumbing on Friday, January 8 at 9:00 am. Ana will come to 123 Main St."
          outcome: reported
      - user: cancel my booking for Friday
        new_session: true
        expect:
          reply_has: Shall I cancel TASK-0001
      - user: no
        expect:
          calls: []
          outcome: kept
      - user: I need service
        new_session: true
        expect:
          reply_has: Welcome back, Sarah!

  - name: Three unknown numbers lead to a person
    turns:
      - user: Check my booking
      - user: 416-555-0001
        expect:
          reply_has: I can't find an account
      - user: 416-555-0002
      - user: 416-555-0003
        expect:
          awaiting: {kind: human, reason: attempts}

  - name: One of two visits is cancelled
    turns:
      - user: I want to cancel my appointment
      - user: 416-555-1234
      - user: the Monday one
      - user: yes
        expect:
          calls: [{call: task_cancel, with: {id: t2}}]
          outcome: cancelled

  - name: In the middle of a booking, a visit is cancelled and then the request
    turns:
      - user: I need service
      - user: cancel my booking for Friday
        expect:
          intent: CancelBooking
      - user: 416-555-1234
      - user: yes
        expect:
          reply_has: is cancelled
          intent: CalendarBooking
      - user: cancel
        expect:
          end_reason: user_requested

  - name: One of two visits is moved
    turns:
      - user: Can we push my appointment to Thursday?
      - user: 416-555-1234
      - user: the plumbing one
      - user: 11 am
      - user: yes
        expect:
          calls: [{call: task_move, with: {id: t1, date: 2027-01-07, time: "11:00", technician: Tomas}}]
          outcome: moved

  - name: A move to a slot that has just gone keeps the old one
    tools:
      task_list: {result: *one}
      task_move: {error: That slot is taken}
    turns:
      - user: I want to reschedule
      - user: 416-555-1234
      - user: Tuesday
      - user: 9 am
      - user: yes
        expect:
          reply_has: You still have your old one
          calls: [task_move, task_list, availability_list]
          awaiting: {fields: [opening]}

  - name: Damage is filed and goes to a person
    turns:
      - user: Your man damaged my door
      - user: 416-555-1234
      - user: the first one
      - user: There's a deep scratch in it
      - user: yes
        expect:
          reply_has: CASE-0001
          calls: [{call: complaint_create, with: {booking_id: t1, subject: damage or safety}}]
          awaiting: {kind: human, reason: damage_or_safety}

  - name: With no bookings, there is only a complaint to make
    tools:
      task_list: {result: {bookings: []}}
    turns:
      - user: Check my booking
      - user: 416-555-1234
        expect: {intent: BookingStatus, outcome: nothing_booked}
      - user: I want to reschedule
        new_session: true
        expect: {intent: RescheduleBooking, outcome: nothing_booked}
      - user: I want to cancel my appointment
        new_session: true
        expect: {intent: CancelBooking, outcome: nothing_booked}
      - user: I have a complaint
        new_session: true
      - user: the bill
      - user: I got an invoice for a visit that never was
      - user: yes
        expect:
          calls: [{call: complaint_create, with: {subject: the bill, details: I got an invoice for a visit that never was}}]
          outcome: filed

  - name: A number in the first message is not asked for
    turns:
      - user: cancel my booking, my number is 416-555-1234
        expect:
          awaiting: {fields: [visit]}

  - name: A day that is given beside the number picks the visit
    turns:
      - user: cancel my booking
      - user: it's the one on Friday, 416-555-1234
        expect:
          reply_has: Shall I cancel TASK-0001

  - name: A booking number does not hide what is wanted
    turns:
      - user: what's the status of TASK-0002
        expect: {intent: BookingStatus}

  - name: Another new day keeps the visit that was picked
    turns:
      - user: I want to reschedule
      - user: 416-555-1234
      - user: the plumbing one
      - user: Tuesday
      - user: Monday at 11
        expect:
          reply_has: [TASK-0001, "to Monday, January 11 at 11:00 am"]
      - user: the date
        expect:
          awaiting: {fields: [desired_date]}
