# How people write a time of day.
halves:
  am: [am, a m, morning, in the morning, in morning, of the morning]
  pm: [pm, p m, afternoon, in the afternoon, in afternoon, after noon, evening, in the evening, in evening, night, at night, in the night]
# Anywhere in the message, these say which half of the day a bare hour is in.
hints:
  am: morning breakfast
  pm: afternoon evening night tonight lunch dinner supper
named: {noon: "12:00", midday: "12:00", mid day: "12:00", 12 noon: "12:00", midnight: "00:00", 12 midnight: "00:00"}
parts: {half: "30", quarter: "15", a quarter: "15", half an hour: "30"}
lead_ins: at @ around about by before after until till
forms:
  clock:
    - "{clock} [oclock] [[,] {half}] [{again}]"
    - "{hour} [: |oh|o] {minute} [oclock] {half} [{again}]"
    - '{hour} [oclock|o clock|o " clock] {half} [{again}]'
    - '{hour} (oclock|o clock|o " clock|ish)'
    - "{digits} (hours|hrs|h|{half})"
    - "{hour} (h|hr|hrs) [{minute}]"
  past:
    - "({part}|{count} [minutes|mins|min]) (past|after) {hour} [oclock] [{half}]"
  to:
    - "{part} (to|till|before|of) {hour} [oclock] [{half}]"
    - "{count} (minutes|mins|min) (to|till|before) {hour} [oclock] [{half}]"
  named:
    - "{named}"
  soon:
    - "in {count} (minutes|mins|min)"
    - "in a couple [of] hours"
    - "in {hours} (hour|hours|hrs)"
    - "in {part} [of] [an hour]"
  spoken:
    - "{hour} [oh|o] {minute}"
    - "half {hour}"
  bare:
    - "{hour}"
    - "{digits}"
  vague:
    - "[in] [the] (morning|afternoon|evening)"
