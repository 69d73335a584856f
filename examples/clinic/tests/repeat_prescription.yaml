claims: {sub: ada}
tools:
  code_send:
    result: {phone_ending: "123"}
  code_check:
    - with: {code: "482913"}
      result: {valid: true, grant: g1}
    - result: {valid: false}
  medicine_list:
    result: {medicines: [Levothyroxine tablets, Salbutamol inhaler], pharmacy: Mill Road Pharmacy}
  prescription_request:
    result: {reference: RX-0001}

tests:
  - name: A prescription needs the code, and an answer about consent
    turns:
      - user: I need a refill, and yes you can share it
        expect:
          calls: [{call: code_send, with: {patient: ada}}]
      - user: it's 482 913
      - user: the inhaler
        expect:
          awaiting: {fields: [may_share]}
      - user: no
        expect:
          reply_has: our reception
      - user: yes
        expect:
          calls:
            - call: prescription_request
              with: {patient: ada, grant: g1, medicine: Salbutamol inhaler, may_share: false}
          outcome: ordered

  - name: Starting over gives no more tries
    turns:
      - user: I need a refill
      - user: 111111
        expect:
          reply_has: That code is wrong
          calls: [code_check]
      - user: 222222
      - user: start over
      - user: 333333
        expect: {outcome: locked}

  - name: A code is sent three times at most
    turns:
      - user: I need a refill
      - user: send it again
        expect: {calls: [code_send]}
      - user: I never got the code
        expect: {calls: [code_send]}
      - user: resend
        expect: {calls: [], reply_has: I can't send that again}

  - name: The clinic's own limit holds in a new session
    tools:
      code_send: {error: There have been too many codes}
    turns:
      - user: I need a refill
        expect: {outcome: locked}

  - name: Someone who is not registered goes to reception
    tools:
      code_send: {error: This patient is not registered}
    turns:
      - user: I need a refill
        expect:
          awaiting: {kind: human, reason: unregistered}

  - name: Nothing is left to order
    tools:
      medicine_list: {result: {medicines: [], pharmacy: Mill Road Pharmacy}}
    turns:
      - user: I need a refill
      - user: 482913
        expect: {outcome: nothing_to_order}

  - name: The code expires while a medicine is being chosen
    tools:
      medicine_list:
        - result: {medicines: [Salbutamol inhaler], pharmacy: Mill Road Pharmacy}
        - error: The grant is unknown or has expired
    turns:
      - user: I need a refill
      - user: 482913
      - user: the inhaler
        idle: true
        expect: {outcome: expired}

  - name: The code expires at the last moment
    tools:
      prescription_request: {error: The grant is unknown or has expired}
    turns:
      - user: I need a refill
      - user: 482913
      - user: the inhaler
      - user: yes
      - user: yes
        expect: {outcome: expired}

  - name: Consent is withdrawn at the last question
    turns:
      - user: I need a refill
      - user: didn't get it
        expect: {calls: [code_send]}
      - user: 482913
      - user: the inhaler
      - user: yes
      - user: no, don't share it
        expect:
          awaiting: {fields: [may_share]}
