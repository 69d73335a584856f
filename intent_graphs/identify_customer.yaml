name: IdentifyCustomer
description: Find your account
internal: true
locale: en-CA
timezone: America/Toronto
returns: [customer]
remember: [customer_name, customer_phone]

fields:
  customer_phone:
    type: phone
    label: phone number
    ask: What's the phone number on your account?
    help: It's how I find your bookings.
  customer_name: {type: name, label: name, default: customer.name}

start: find_account
nodes:
  find_account:
    actions:
      - collect: [customer_phone]
      - call: customer_list
        effect: read
        status: Looking for your account...
        with: {phone: customer_phone}
        save: {customer: "result.customers[0]"}
    validate:
      - check: customer
        otherwise: I can't find an account of yours with {{ customer_phone }}.
        attempts: 3
    next: recall_name

  # CalendarBooking then has no need to ask for it.
  recall_name:
    actions:
      - collect: [customer_name]
