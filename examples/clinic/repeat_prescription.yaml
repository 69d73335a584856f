name: RepeatPrescription
description: Order a repeat prescription
locale: en-GB
timezone: Europe/London
examples:
  - I need a repeat prescription
  - Can I get a refill?
  - I'm running out of my tablets
  - Please renew my medication
  - I'd like to order more of my medicine

fields:
  patient: {type: text, from_token: sub}
  code:
    type: text
    pattern: '\d{6}'
    secret: true
    ask: What is the six-digit code?
    help: It shows that you have the phone on your record, before I say anything about your medicines.
  may_share:
    type: boolean
    label: consent to share
    only_when_asked: true
    ask: May we share this prescription with {{ pharmacy }}, so that you can collect it there?
    help: Without your consent, you collect it from our reception.

start: verify
nodes:
  verify:
    actions:
      - call: code_send
        needs_confirmation: false
        repeatable: 3
        status: Sending you a code...
        with: {patient: patient}
        save: {phone_ending: result.phone_ending}
        on_error:
          - {when: "'not registered' in error", to: unregistered}
          - {when: "'too many' in error", to: locked}
      - say: I've sent a code to your phone ending in {{ phone_ending }}.
      - collect: [code]
      - call: code_check
        effect: read
        with: {patient: patient, code: code}
        save: {grant: result.grant, valid: result.valid}
    validate:
      - check: valid and grant
        otherwise: That code is wrong or has expired. You can ask me to send a new one.
        attempts: 3
        exhausted: locked
    next: find_medicines

  find_medicines:
    actions:
      - call: medicine_list
        effect: read
        with: {patient: patient, grant: grant}
        save: {medicines: result.medicines, pharmacy: result.pharmacy}
        on_error: {when: "'expired' in error", to: expired}
    next:
      - {when: medicines, to: order}
      - {to: nothing_to_order}

  order:
    actions:
      - choose: medicine
        from: medicines
        ask: Which medicine do you need?
      - collect: [may_share]
      - confirm: >-
          Shall I order {{ medicine }}, to collect from {% if may_share %}{{ pharmacy }}{% else %}our
          reception{% endif %}?
      - call: prescription_request
        effect: idempotent
        with: {patient: patient, grant: grant, medicine: medicine, may_share: may_share}
        save: {reference: result.reference}
        on_error: {when: "'expired' in error", to: expired}
      - say: It's ordered. Your reference is {{ reference }}.
    outcome: ordered

  nothing_to_order:
    actions:
      - say: You have no repeat medicine that isn't already on order.
    outcome: nothing_to_order

  expired:
    actions:
      - say: Too much time has passed since your code, so nothing was ordered. Please ask again.
    outcome: expired

  locked:
    actions:
      - say: That's too many tries. Please try again in an hour, or ring reception.
    outcome: locked

  unregistered:
    actions:
      - handover: unregistered
        say: I can't find your record, so I've asked reception to help.
