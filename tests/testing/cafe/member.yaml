name: Member
description: Find out who is asking
internal: true
returns: [member]
remember: [member]
fields:
  member: {type: email, ask: What is your email address?}
start: open
nodes:
  open:
    actions:
      - collect: [member]
