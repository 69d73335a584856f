tools:
  customer_list:
    result: {customers: []}
  customer_create:
    result: {id: c1}
  customer_delete:
    result: null
  availability_list:
    result: {openings: [{time: "09:00", technician: Kofi}, {time: "11:00", technician: Ines}]}
  task_create:
    result: {id: t1, code: TASK-0001}

tests:
  - name: A new customer books, with a corrected name and phone number
    turns:
      - user: I need landscaping service
        expect:
          awaiting: {fields: [customer_name, customer_phone]}
      - user: I'm Sarah, 416-555-1234
      - user: 123 Main St, Toronto
      - user: Trim the hedge
      - user: Friday
      - user: 9 am
      - user: No, my name is Sara
      - user: My number is 416-555-1235
        expect:
          reply_has: Sara, (416) 555-1235
          calls: [customer_list, customer_delete, customer_create]
      - user: yes
        expect:
          calls:
            - call: task_create
              with: {contact: Sara, date: 2027-01-08, time: "09:00"}
          outcome: booked
      - user: I need a plumber too
        new_session: true
        expect:
          state: {customer_name: Sara, customer_phone: "+14165551235"}

  - name: A returning customer books at another address, and the slot goes
    tools:
      customer_list:
        result: {customers: [{id: c1, name: Sarah, address: 123 Main St, city: Toronto}]}
      task_create:
        - error: That slot is taken
        - result: {id: t1, code: TASK-0001}
    turns:
      - user: I need landscaping service
      - user: I'm Sarah, 416-555-1234
        expect:
          reply_has: Welcome back
      - user: Trim the hedge
      - user: Friday
      - user: 9 am
      - user: Actually it's at 9 Oak Ave, Ottawa
      - user: yes
        expect:
          reply_has: just been taken
          awaiting: {fields: [opening]}
      - user: 11 am
      - user: yes
        expect:
          calls:
            - call: task_create
              with: {address: 9 Oak Ave, city: Ottawa, time: "11:00"}
