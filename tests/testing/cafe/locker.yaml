name: Locker
description: Open a locker
examples: [Open my locker, I need to get into my locker, Unlock the locker please]
fields:
  pin: {type: text, secret: true, pattern: '\d{4}', ask: What is your PIN?}
start: open
nodes:
  open:
    outcome: opened
    actions:
      - run: Member
        save: {member: result.member}
      - collect: [pin]
      - call: locker_find
        effect: read
        with: {member: member, pin: pin}
        save: {locker: result.locker}
      - say: Locker {{ locker }} is open.
