# How people point at one of several options. "One" has become 1.
nouns: ["1", option, choice, slot, time, available, item]
all: all both everything
places:
  top: first
  former: first
  last: last
  final: last
  bottom: last
  latter: last
  middle: middle
  earliest: earliest
  earlier: earliest
  early: earliest
  soonest: earliest
  latest: latest
  later: latest
  late: latest
parts_of_day:
  morning: ["00:00", "12:00"]
  afternoon: ["12:00", "17:00"]
  evening: ["17:00", "24:00"]
forms:
  named:
    - "[the] ({nth}|{place}) {noun}"
    - "(option|number|choice|#) [number|#] {number}"
  bare:
    - "[the] ({nth}|{place})"
    - "{number}"
