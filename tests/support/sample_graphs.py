"""Small graphs of different shapes, with the results of their look-ups."""

from tests.support.dialogue import Talk, graph

VISIT = graph(
    "visit",
    """
    fields:
      name: {type: name, ask: "Your name?", help: It goes on the booking.}
      day:
        type: date
        ask: Which day?
        validate: {check: day >= today, otherwise: That day has passed.}
      note: {type: text, optional: true, ask: "Any note?"}
    start: account
    nodes:
      account:
        actions:
          - collect: name
          - call: open_account
            needs_confirmation: false
            with: {name: name}
            save: {account: result.id}
            undo: {call: close_account, with: {id: account}}
        next: find
      find:
        actions:
          - collect: [day, note]
          - {call: slots, effect: read, with: {day: day}, save: {slots: result}}
          - {choose: slot, from: slots, label: "{{ option.time }}"}
        next: book
      book:
        actions:
          - confirm: Book {{ slot.time }} for {{ name }}?
          - call: reserve
            with: {slot: slot.id, note: note}
            save: {booking: result.id}
            undo: {call: release, with: {id: booking}}
          - {call: link, effect: idempotent, with: {account: account, booking: booking}}
          - say: Booked as {{ booking }}.
    """,
)

BASKET = graph(
    "basket",
    """
    fields:
      shop: {type: text}
      item: {type: text}
      more: {type: boolean}
    start: open
    nodes:
      open: {actions: {collect: shop}, next: add}
      add:
        actions:
          - collect: item
          - call: add
            needs_confirmation: false
            with: {shop: shop, item: item}
            save: {line: result.id}
            undo: {call: remove, with: {id: line}}
          - collect: more
        next: [{when: more, to: add}, pay]
      pay:
        actions:
          - confirm: Pay {{ shop }}?
          - {call: pay, with: {shop: shop}}
    """,
)

PARCEL = graph(
    "parcel",
    """
    fields:
      city: {type: city}
      express: {type: boolean}
    start: ask
    nodes:
      ask:
        actions: {collect: [city, express]}
        next: [{when: express, to: air}, road]
      air:
        actions:
          - call: hold_plane
            needs_confirmation: false
            with: {city: city}
            save: {hold: result.id}
            undo: {call: free_plane, with: {id: hold}}
          - {call: flights, effect: read, with: {city: city}, save: {times: result}}
        next: send
      road:
        actions: {call: trucks, effect: read, with: {city: city}, save: {times: result}}
        next: send
      send:
        actions:
          - {choose: pickup, from: times}
          - confirm: Send it to {{ city }}?
          - {call: quote, effect: read, with: {city: city}, save: {price: result}}
          - {call: ship, with: {city: city, pickup: pickup, price: price}}
    """,
)

TRIP = graph(
    "trip",
    """
    fields:
      city: {type: city}
      nights: {type: integer}
      email: {type: email}
    start: flight
    nodes:
      flight:
        actions:
          - collect: city
          - confirm: Fly to {{ city }}?
          - {call: fly, with: {city: city}, save: {ticket: result.id}, undo: {call: refund, with: {id: ticket}}}
        next: hotel
      hotel:
        actions:
          - collect: nights
          - confirm: Stay {{ nights }} nights?
          - {call: stay, with: {nights: nights}, save: {room: result.id}, undo: {call: vacate, with: {id: room}}}
          - collect: email
        next: mail
      mail:
        actions:
          - confirm: Mail {{ email }}?
          - {call: mail, with: {email: email}}
    """,
)

TRANSFER = graph(
    "transfer",
    """
    fields:
      amount: {type: integer}
      memo: {type: text, optional: true}
    start: debit
    nodes:
      debit:
        actions:
          - collect: amount
          - confirm: Move {{ amount }}?
          - {call: debit, with: {amount: amount}, save: {entry: result.id}, undo: {call: credit, with: {id: entry}}}
          - {call: stamp, with: {entry: entry}}
          - {call: deposit, effect: idempotent, with: {amount: amount}}
        next: tell
      tell:
        actions: {call: notify, with: {memo: memo}}
    """,
)

RESULTS = {
    "slots": lambda day: [{"id": f"{day}/{time}", "time": time} for time in ("09:00", "14:00")],
    "flights": ["morning", "noon"],
    "trucks": ["morning", "evening"],
    "quote": 12,
}
DAY, OTHER_DAY, PAST_DAY = "2027-01-12", "2027-01-13", "2026-12-01"


def talk_about(*graphs, **options):
    return Talk(*graphs, results=RESULTS, **options)


def visit_at_choice(*others):
    talk = talk_about(VISIT, *others)
    talk.send(name="Ada", day=DAY, note="Ring twice")
    return talk


def visit_at_confirmation(*others):
    talk = visit_at_choice(*others)
    talk.pick(1)
    return talk


RETURN = graph(
    "Return",
    """
    fields:
      reason: {type: text, ask: "Why the {{ item.name }}?", validate: {check: reason != 'x', otherwise: Say more.}}
    start: a
    nodes:
      a:
        actions:
          - {call: order, effect: read, save: {lines: result}}
          - {choose: things, from: lines, multiple: true, label: "{{ option.name }}"}
          - {collect: reason, for_each: things}
          - confirm: "Return {% for item in things %}{{ item.name }} ({{ reason[item] }}) {% endfor %}?"
          - call: start_return
            for_each: things
            with: {sku: item.sku, reason: reason}
            save: {label: result.id}
            undo: {call: stop_return, with: {id: label}}
          - say: "Labels: {{ label }}"
    """,
)

PAY = graph(
    "Pay",
    """
    fields: {card: {type: text}, note: {type: text}}
    start: pay
    nodes:
      pay:
        actions:
          - collect: card
          - {confirm: "Pay with {{ card }}?", declined: why}
          - {call: hold, save: {hold: result.id}, undo: {call: release, with: {id: hold}}}
          - call: charge
            with: {card: card}
            on_error:
              - {when: "'declined' in error", say: That card was declined., ask_again: card}
              - {when: "'stolen' in error", to: staff}
              - {when: "'limit' in error", to: why}
        outcome: paid
      why: {actions: [{collect: note}, {say: Noted.}], outcome: unpaid}
      staff: {actions: [{handover: fraud, say: Someone will call you.}]}
    """,
)

IDENTIFY = graph(
    "Identify",
    """
    internal: true
    inputs: [purpose]
    returns: [customer, name]
    remember: [customer, name]
    fields: {name: {type: name, ask: "Your name, to {{ purpose }}?"}}
    start: known
    nodes:
      known: {next: [{when: customer, to: done}, ask]}
      ask:
        actions:
          - collect: name
          - call: add
            needs_confirmation: false
            with: {name: name}
            save: {customer: result.id}
            undo: {call: remove, with: {id: customer}}
        next: done
      done: {outcome: identified}
    """,
)

CALLER = """
    fields: {day: {type: text}}
    start: a
    nodes:
      a:
        actions:
          - {run: Identify, with: {purpose: '"go on"'}, save: {who: result.customer, called: result.name, how: outcome}}
          - collect: day
          - confirm: "On {{ day }}?"
          - {call: book, with: {who: who, name: called, how: how, day: day}}
"""
