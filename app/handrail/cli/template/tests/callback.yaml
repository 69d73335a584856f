now: 2027-01-06T10:00:00Z  # a Wednesday
tools:
  callback_create:
    result: {reference: CB-1}

tests:
  - name: A callback is arranged only after a yes
    turns:
      - user: Please call me back
        expect:
          awaiting: {fields: [phone]}
      - user: 416-555-0142, on Friday
        expect:
          awaiting: confirmation
          calls: []
      - user: yes
        expect:
          reply_has: Your reference is CB-1.
          calls:
            - call: callback_create
              with: {phone: "+14165550142", day: 2027-01-08}
          end_reason: completed

  - name: A day in the past is asked for again
    turns:
      - user: Call me back on 416-555-0142
      - user: yesterday
        expect:
          reply_has: That day has passed.
          awaiting: {fields: [day]}
