name: Identify
description: Find the customer
internal: true
returns: [customer]
fields:
  email: {type: email}
start: ask
nodes:
  ask:
    actions:
      - collect: email
      - call: customer_find
        effect: read
        with: {email: email}
        save: {customer: "result[0].id"}
