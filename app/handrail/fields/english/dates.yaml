# How people write a day. Numbers in words have become digits before these are matched.
months:
  - january jan
  - february feb
  - march mar
  - april apr
  - may
  - june jun
  - july jul
  - august aug
  - september sep sept
  - october oct
  - november nov
  - december dec
weekdays:
  - monday mon
  - tuesday tue tues
  - wednesday wed weds
  - thursday thu thur thurs
  - friday fri
  - saturday sat
  - sunday sun
# Alone, these are more often something else.
also_words: may mar march sat sun wed mon april june august jan
days_from_today:
  "0": [today, tonight, tonite, this morning, this afternoon, this evening, this day, later today, right now, the same day]
  "1": [tomorrow, tmrw, tmr, tmw, tomoz, 2 moro]
  "-1": [yesterday, last night]
steps: {this: "0", current: "0", coming: "0", upcoming: "0", this coming: "0", next: "1", following: "1", last: "-1", past: "-1"}
units: {day: days, days: days, night: days, nights: days, week: weeks, weeks: weeks, month: months, months: months, year: years, years: years, fortnight: fortnights}
counts: {a: "1", an: "1", the: "1", a couple of: "2", a couple: "2", couple of: "2"}
# Any other word after an ordinal is what it counts: "the 2nd floor".
after_a_day: day morning afternoon evening night noon check checking available free open
forms:
  calendar:
    - "[{weekday} [,]] [on] [the] {day} [day] [of|in] {month} [[,|of] {year}]"
    - "[{weekday} [,]] [on] {month} [,] [the] {day} [[,|of] {year}]"
    - "{month} [the] {day} [[,] {year}] [,] {weekday}"
    - "[the] {day} [of] {month} [[,] {year}] [,] {weekday}"
    - "[{weekday} [,]] [the] {day} [day] (of|in) [the] {step} month"
    - "[{weekday} [,]] [the] {nth} [day] [,] {step} month"
    - "{step} month [,] [on] [the] {nth}"
    - "[{weekday} [,]] [the] {day} of the month"
    - "{weekday} [,] [the] {nth}"
    - "{weekday} the {day}"
  days:
    - "{month} {range}"
    - "{range} [of] {month}"
  nth:
    - "[the] {nth}"
  month_end:
    - "[the] (end|last day) of [the] [{step}] month"
    - "[the] (end|last day) of {month}"
  nth_weekday:
    - "[the] {nth} {weekday} (of|in) {month}"
    - "[the] {nth} {weekday} [of|in] {step} month"
  numeric:
    - "[{weekday} [,]] {numeric}"
  weekday:
    - "[{step}] {weekday}"
    - "{weekday} [,] [of|in] [the] {week} week"
    - "{week} (week|weeks) [,] [on] {weekday}"
  weekday_after_next:
    - "[the] {weekday} after next"
  named:
    - "{named}"
  ahead:
    - "in {count} [more] {unit} [time]"
    - "{count} {unit} (from now|time|out|ahead)"
  ago:
    - "{count} {unit} (ago|back)"
  vague:
    - "{step} (week|weekend|month)"
    - "(in|early|mid|late|during) {month}"
    - "[on|at|over] the weekend"
# Before another date: "two days after Friday".
shifts:
  later: ["[{count}] {unit} (from|after)", "{count} {unit} on"]
  earlier: ["[{count}] {unit} (before|prior to)"]
range_words: to until till through thru - and
